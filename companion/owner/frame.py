"""What every section of /owner shares: the sign-in guard, refusals in words, jobs and restarts."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, urlencode

from flask import Blueprint, Flask, current_app, jsonify, redirect, request, url_for
from werkzeug import Response
from werkzeug.exceptions import MethodNotAllowed

from companion.admin.backups import take_news
from companion.admin.jobs import Job
from companion.admin.lock import Work
from companion.admin.messages import Message, Problem
from companion.admin.system import SystemRefused
from companion.admin.upkeep import Departure, Upkeep
from companion.server import context
from companion.server.services import under_owner
from companion.server.text.wording import language, render_page
from companion.server.uploads import View, takes_upload
from companion.store.dates import day_text
from companion.table import StorageError, log_failure

_EXTENSION = "secret_army_owner"
_STATUSES = {
    "owner.signed_out": 403,
    "owner.wrong_password": 403,
    "owner.too_many": 429,
    "owner_backup.gone": 404,
}


def install(app: Flask, upkeep: Upkeep, sections: Sequence[Blueprint]) -> None:
    app.extensions[_EXTENSION] = upkeep
    app.before_request(_guard)
    for kind in (Problem, SystemRefused, StorageError):
        app.register_error_handler(kind, _refuse)
    app.jinja_env.globals["sections"] = [section.name for section in sections]


def box() -> Upkeep:
    found: Upkeep = current_app.extensions[_EXTENSION]
    return found


def signed_in() -> bool:
    return box().owner.password.knows(context.browser() or "")


def with_session(reply: Response) -> Response:
    box().owner.password.open_session(context.named_browser())
    box().owner.ownership.cancel_power_cut()  # whoever asked, the owner knows the password
    return reply


def ask_password_again() -> None:
    """For a form with a field `password`, before what cannot simply be undone."""
    box().owner.password.check(request.form.get("password", ""), request.remote_addr or "")


def owner_upload(limit: int) -> Callable[[View], View]:
    """As `takes_upload`, for the owner alone and never during a game."""

    def admit() -> None:
        if not signed_in():
            raise Problem("owner.signed_out")
        box().require_idle()

    return takes_upload(limit, admit)


def show(template: str, status: int = 200, **values: Any) -> Response:
    """A page of web/owner. `problem` is shown at its top."""
    upkeep, lang, news = box(), language(), None
    if (inside := signed_in()) and not upkeep.leaving:  # news waits for the box to be back
        news = upkeep.owner.news or take_news(upkeep.owner.data_dir)
        upkeep.owner.news = None
    return render_page(
        f"owner/{template}.html",
        status=status,
        words_of=lambda message: message.text(lang),
        day_text=lambda day: day_text(day, lang),
        news=news,
        signed_in=inside,
        in_game=upkeep.overview.in_game,
        left_over=upkeep.game_is_left_over,
        is_box=upkeep.system.is_box,
        **values,
    )


def show_again(template: str, problem: Problem, **values: Any) -> Response:
    """A form that was refused, with the reason."""
    return show(template, _status(problem.message), problem=problem.message, **values)


def go(endpoint: str, news: Message | None = None, **arguments: Any) -> Response:
    box().owner.news = news or box().owner.news
    return redirect(url_for(endpoint, **arguments), 303)


def start_job(
    title: Message, run: Callable[[Job], str], back: str, work: Work | None = None
) -> Response:
    """`run` runs outside the request, and gives the path to open next. `work` takes the lock."""
    box().start_job(job := Job(title, back), run, work)
    return go("owner.job", ticket=job.ticket)


def require_ticket(ticket: str | None) -> None:
    """A form or link names what its page showed, which another phone may have replaced since."""
    if request.values.get("ticket", "") != ticket:
        raise Problem("owner.changed_since")


def leave(how: Departure, then: str, news: Message | None = None) -> Response:
    """The page that waits for the box to come back, and goes on to the path `then`."""
    box().leave(how, news)
    return show("away", how=how, live=url_for("owner.away", run=box().run_id, then=then))


def today() -> date:
    return box().runner.table.today()


def system_problem(refusal: SystemRefused) -> Problem:
    return Problem(f"owner_system.{refusal.reason}")


def _guard() -> Response | None:
    if not under_owner(request.path):
        return None
    if request.method == "GET" and isinstance(request.routing_exception, MethodNotAllowed):
        # A form's address, opened again by Reload, Back or the link to the other language.
        return redirect(quote(_page_above(request.path)), 303)
    if request.blueprint == "signing_in" or not request.endpoint or signed_in():
        return None
    # After an update or a reboot the password is asked, and the outcome is shown next.
    if request.endpoint == "owner.away" and (then := request.args.get("then")):
        return redirect(f"/owner?{urlencode({'then': then})}", 303)
    # Not an unsealed request: a download app would save the sign-in page as the file.
    if request.method == "GET" and context.browser():
        return redirect("/owner", 303)
    raise Problem("owner.signed_out")


def _page_above(path: str) -> str:
    routes = current_app.url_map.bind("")
    above = (str(folder) for folder in PurePosixPath(path).parents)
    return next(page for page in above if routes.test(page, "GET"))


def _refuse(error: Exception) -> Response:
    if isinstance(error, SystemRefused):
        error = system_problem(error)
    elif not isinstance(error, Problem):
        log_failure(f"the route {request.endpoint}", error)
        error = Problem("owner.cannot_write")
    message = error.message
    if request.accept_mimetypes.best != "application/json":
        return show("refused", _status(message), problem=message)
    words = {"code": message.key, "message": str(error), "words": message.text(language())}
    reply = jsonify(error=words)
    reply.status_code = _status(message)
    return reply


def _status(message: Message) -> int:
    return _STATUSES.get(message.key, 409)
