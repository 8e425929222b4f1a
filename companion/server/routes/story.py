"""The story of the game just played. Nothing of it is served at any other step."""

import threading
from functools import lru_cache

from flask import Blueprint, Response, render_template
from markupsafe import Markup

from companion.rules import Sheet, sheet_text
from companion.server import context
from companion.server.text.wording import language
from companion.table import LANGUAGES, Refused

from .review import review_part
from .side_pages import render_side_page

blueprint = Blueprint("story", __name__)

_drawing = threading.Lock()


@blueprint.get("/story")
def page() -> Response:
    sheet = context.snapshot().overview.revealed_sheet
    told = _panel(sheet) if sheet else ""
    return render_side_page("story/story.html", live=True, panel=told, chair=context.viewer("seat"))


@blueprint.get("/story/panel")
def panel() -> Response:
    return Response(_panel(_sheet_or_refusal()), mimetype="text/html")


@blueprint.get("/story/review/<part>")
def review(part: str) -> Response:
    return review_part(_sheet_or_refusal(), part)


@blueprint.get("/story/sheet.json")
def download() -> Response:
    sheet = _sheet_or_refusal()
    stamp = "".join(filter(str.isdigit, (sheet.played or "")[:16]))
    reply = Response(sheet_text(sheet), mimetype="application/json")
    name = f"secret-army-{stamp or 'game'}.json"
    reply.headers.set("Content-Disposition", "attachment", filename=name)
    return reply


def _sheet_or_refusal() -> Sheet:
    if sheet := context.snapshot().overview.revealed_sheet:
        return sheet
    raise Refused("not_now", "no game's story is being told")


def _panel(sheet: Sheet) -> Markup:
    # Every phone asks in the same instant: one of them draws it, and the rest wait for that.
    with _drawing:
        return _draw(sheet, language())


@lru_cache(maxsize=len(LANGUAGES))
def _draw(sheet: Sheet, lang: str) -> Markup:
    return draw_panel(sheet, lang)


def draw_panel(sheet: Sheet, lang: str, past_game: int | None = None) -> Markup:
    """`past_game` is its number in the league, unless it is the story on show."""
    # Not needed until a game has ended.
    from companion.server.text.story_picture import column, marks_used
    from companion.server.text.story_teller import Teller

    teller = Teller(sheet, lang)
    columns = [column(beat) for beat in teller.beats]
    return Markup(
        render_template(
            "story/panel.html",
            sheet=sheet,
            past_game=past_game,
            winner=teller.game.outcome and teller.game.outcome.winner,
            teller=teller,
            columns=columns,
            marks=marks_used(columns),
        )
    )
