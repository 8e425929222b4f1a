"""What the league's pages share: who may change it, the period asked for, and their frame."""

from collections.abc import Callable
from datetime import date
from functools import partial
from math import ceil
from typing import Any
from urllib.parse import urlencode

from flask import Response, abort, redirect, request
from msgspec import Struct
from msgspec.structs import replace
from werkzeug.wrappers import Response as AnyResponse

from companion.editions import EDITIONS, Role
from companion.league import League, Month, Reader, Scope, figure_text
from companion.rules import Side
from companion.server import context
from companion.server.context import may_manage
from companion.server.routes.side_pages import render_side_page
from companion.server.text.prose import named, sentence
from companion.server.text.wording import language, phrase, words
from companion.store.dates import believable_day, day_digits, day_text
from companion.table import Refused

PAGE_ROWS = 25
LARGEST_ID = 2**31


class Paging(Struct, frozen=True):
    page: int
    pages: int

    @classmethod
    def of(cls, rows: int) -> "Paging":
        return cls.among(max(1, ceil(rows / PAGE_ROWS)))

    @classmethod
    def among(cls, pages: int) -> "Paging":
        return cls(min(max(request.args.get("page", 1, type=int), 1), pages), pages)

    @property
    def start(self) -> int:
        return (self.page - 1) * PAGE_ROWS


def league() -> League:
    return context.services().league or abort(404)


def require_manager() -> None:
    if not may_manage():
        raise Refused("forbidden")


def require_confirmation() -> None:
    if request.form.get("confirm") != "yes":
        raise Refused("unconfirmed", "tick the box to confirm")


def today() -> date:
    return context.runner().table.today()


def table_name() -> str:
    return context.snapshot().overview.settings.table_name


def this_month() -> Month:
    return Month.of(today(), league().read(Scope(), lambda reader: reader.calendar))


def tonight() -> Scope:
    return Scope(evening=context.snapshot().overview.number)


def number_in(key: str) -> int | None:
    """A row's number, from the query or the form."""
    number = request.values.get(key, type=int)
    return number if number and 0 < number < LARGEST_ID else None


def day_in(key: str) -> date:
    if not (day := believable_day(request.form.get(key, "")[:64])):
        raise Refused("bad_date", "expected a date such as 1405/10/01 or 2026/12/22")
    return day


def past_day_in(key: str) -> date:
    if (day := day_in(key)) > today():
        raise Refused("future_date", "that day has not come yet")
    return day


def asked_scope() -> Scope:
    """With no period asked for, the first of tonight, this month and all time that has a game."""
    args, when = request.args, request.args.get("when")
    known = league().read(Scope(), Reader.all_seasons) if "season" in args else []
    if (season := number_in("season")) in [season.id for season in known]:
        scope = Scope(season=season)
    elif when == "month" or "month" in args:
        scope = Scope(month=_asked_month())
    elif when in ("tonight", "all"):
        scope = tonight() if when == "tonight" else Scope()
    else:
        periods = (tonight(), Scope(month=this_month()))
        scope = next((p for p in periods if league().read(p, Reader.game_count)), Scope())
    kind, _, key = args.get("by", "").partition("_")
    return replace(
        scope,
        edition=args.get("edition") if args.get("edition") in EDITIONS else None,
        side=key if kind == "side" and key in list(Side) else None,
        role=key if kind == "role" and key in list(Role) else None,
    )


def _asked_month() -> Month:
    try:
        return Month.read(request.args.get("month", ""))
    except ValueError:
        return this_month()


def query_of(scope: Scope) -> dict[str, Any]:
    """The query that asks for this scope again."""
    period: dict[str, object] = {"season": scope.season, "month": scope.month and str(scope.month)}
    if not any(period.values()):
        period = {"when": "tonight" if scope.evening else "all"}
    by = (scope.side and f"side_{scope.side}") or (scope.role and f"role_{scope.role}")
    query = period | {"edition": scope.edition, "by": by}
    return {key: value for key, value in query.items() if value}


def title_of(scope: Scope, reader: Reader) -> str:
    say = partial(phrase, language())
    if reader.season:
        period = reader.season.name
    elif scope.month:
        period = scope.month.text(language())
    else:
        period = say("league.when_tonight" if scope.evening else "league.when_all")
    parts = [period, scope.edition and say(f"game.edition_{scope.edition}")]
    parts += [say(f"game.{by}") for key, by in query_of(scope).items() if key == "by"]
    return " · ".join(filter(None, parts))


def figure(value: float, decimals: int = 0) -> str:
    """With its minus sign kept on the left in either direction of writing."""
    return figure_text(language(), value, decimals).replace("-", "\u200e−")


def change_then(page: str, done: str, change: Callable[[], object], *keys: str) -> AnyResponse:
    """Make a change, and go to `page` to say how it went. A refusal keeps these typed fields."""
    try:
        change()
    except Refused as refusal:
        typed = {key: request.form.get(key, "")[:100] for key in keys}
        return redirect(f"{page}?{urlencode({'refusal': refusal.code} | typed)}", 303)
    return redirect(f"{page}?done={done}", 303)


def render(template: str, refusal: str = "", **values: Any) -> Response:
    lang = language()

    def news(kind: str, key: str) -> str | None:
        named_phrase = f"{kind}_{request.args.get(key)}"
        return f"league.{named_phrase}" if named_phrase in words("league", lang) else None

    return render_side_page(
        template,
        say=partial(sentence, lang),
        named=named,
        figure=figure,
        day_text=partial(day_text, lang=lang),
        day_digits=partial(day_digits, lang=lang),
        manager=may_manage(),
        done=news("done", "done"),
        refusal=f"league.trouble_{refusal}" if refusal else news("trouble", "refusal"),
        **values,
    )
