"""Carrying games between boxes with a phone: a file to download, one to upload, and the undo."""

import io
from datetime import date
from pathlib import Path

from flask import Blueprint, Response, current_app, redirect, request, send_file, url_for
from werkzeug.wrappers import Response as AnyResponse

from companion.league import LARGEST_ARCHIVE, Choices, Effect, Newcomer, write_archive
from companion.league.import_job import ImportJob
from companion.server.text.wording import language
from companion.server.uploads import takes_upload
from companion.store.dates import calendar_parts

from .common import (
    change_then,
    league,
    number_in,
    render,
    require_confirmation,
    require_manager,
    table_name,
    today,
)

blueprint = Blueprint("transfer", __name__)
blueprint.before_request(require_manager)

_JOB = "secret_army_import"
_NEW = "new"  # the answer that someone is none of the regulars


@blueprint.get("/games.zip")
def download() -> Response:
    archive = io.BytesIO()
    write_archive(league(), archive)
    day = "{}-{:02}-{:02}".format(*calendar_parts(today(), language()))
    table = "".join(char if char.isalnum() else "-" for char in table_name())
    archive.seek(0)
    return send_file(
        archive,
        "application/zip",
        as_attachment=True,
        download_name="-".join(filter(None, ("secret-army", table, day))) + ".zip",
    )


@blueprint.get("/import")
def page() -> Response:
    state = _job().state
    return render(
        "league/import.html",
        state=state,
        effects=Effect,
        limit=LARGEST_ARCHIVE,
        today=today(),
        day_of=date.fromisoformat,
    )


@blueprint.post("/import")
@takes_upload(LARGEST_ARCHIVE, require_manager)
def upload(file: Path) -> AnyResponse:
    _job().preview(file, today())
    return redirect(url_for(".page"), 303)


@blueprint.post("/import/confirm")
def confirm() -> AnyResponse:
    """Nobody is taken for a regular but by an answer."""
    state, token = _job().state, request.form.get("token", "")
    newcomers = state.report.newcomers if state.report and state.token == token else []
    same_as = {}
    for number, newcomer in enumerate(newcomers):
        if (answer := _answer(newcomer, request.form.get(f"n{number}"))) is None:
            return redirect(url_for(".page", refusal="unanswered"), 303)
        same_as[newcomer.key] = answer
    _job().confirm(token, Choices(same_as, tuple(request.form.getlist("theirs"))), today())
    return redirect(url_for(".page"), 303)


@blueprint.post("/import/cancel")
def cancel() -> AnyResponse:
    _job().cancel()
    return redirect(url_for(".page"), 303)


@blueprint.get("/imports")
def history() -> Response:
    return render("league/imports.html", imports=league().imports())


@blueprint.post("/imports")
def undo() -> AnyResponse:
    def change() -> None:
        require_confirmation()
        league().undo_import(number_in("number") or 0)
        _job().cancel()  # its report or preview is of the league as it was

    return change_then(url_for(".history"), "import_undone", change)


def _answer(newcomer: Newcomer, sent: str | None) -> str | None:
    """A regular's name, or "" for a new player. None if a known name has no answer."""
    options = {str(number): name for number, name in enumerate(newcomer.regulars)} | {_NEW: ""}
    return options.get(sent or "", None if newcomer.same_name else "")


def _job() -> ImportJob:
    job: ImportJob = current_app.extensions.setdefault(_JOB, ImportJob(league()))
    return job
