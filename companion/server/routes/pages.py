"""The pages that players, the moderator and the table screen open. A GET changes nothing."""

from flask import Blueprint, redirect
from msgspec import to_builtins
from werkzeug import Response

from companion.editions import EDITIONS, measured_balance
from companion.rules import FEWEST_PLAYERS, MOST_PLAYERS
from companion.server import context
from companion.server.links import token_for
from companion.server.text.setting_words import panel_fields
from companion.server.text.wording import render_page
from companion.table import LONGEST_NAME, PRESETS, Input, measured_minutes, name_key

blueprint = Blueprint("pages", __name__)

MOST_REGULARS = 200

_LIMITS = {
    "players": (FEWEST_PLAYERS, MOST_PLAYERS),
    "presets": list(PRESETS.items()),
    "minutes": measured_minutes(),
    "balance": to_builtins(measured_balance()),
    "fields": panel_fields(),
    "casts": {
        key: {size: edition.roles(size) for size in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)}
        for key, edition in EDITIONS.items()
    },
    "editions": {key: edition.lacks_house_rules for key, edition in EDITIONS.items()},
}


@blueprint.get("/")
def front() -> Response:
    return render_page(
        "door/front.html",
        "game",
        seat=context.viewer("seat"),
        console=context.viewer("console"),
        pairing=context.snapshot().overview.pairing_open,
        league=context.services().league is not None,
    )


@blueprint.get("/play")
def play() -> Response:
    if not context.viewer("seat"):
        # A console that went round as the shared phone comes home this way.
        shared = context.snapshot().overview.settings.input is not Input.PHONES
        if shared and context.viewer("console"):
            return redirect("/console")
        return closed_door("no_seat", 403)
    topics = ["game", "room", "play", "moves", "papers", "lesson"]
    return render_page("play/play.html", *topics, console=context.viewer("console"))


@blueprint.get("/console")
def console() -> Response:
    if not context.viewer("console"):
        if context.snapshot().permits.is_lent(context.browser()):
            return redirect("/play")
        return closed_door("no_console", 403)
    context.enter_console()
    # The console fetches any other topic when it needs it, but one answer weighs less than three.
    topics = ["game", "room", "console", "trouble", "acting", "lesson"]
    return render_page("console/console.html", *topics, limits=_LIMITS, seat=context.viewer("seat"))


@blueprint.get("/table")
def table() -> Response:
    return render_page("table/table.html", "game", "room", "table", "lesson")


@blueprint.get("/s/<card>")
def seat_card(card: str) -> Response:
    overview = context.snapshot().overview
    seat = context.snapshot().permits.seat_on_card(_token(card))
    if not seat:
        return closed_door("bad_link", 404)
    if context.viewer("seat") == seat:
        return redirect("/play")
    occupant = overview.occupant(seat)
    if overview.in_game and not occupant.browser:
        return closed_door("late", 200)
    if occupant.browser or occupant.bot:
        return closed_door("taken", 200)
    if occupant.name:
        return render_page("door/kept.html", "game", seat=seat, card=card, name=occupant.name)
    return render_page(
        "door/claim.html", "game", seat=seat, card=card, longest=LONGEST_NAME, regulars=_regulars()
    )


@blueprint.get("/h/<token>")
def handover(token: str) -> Response:
    link = context.snapshot().permits.handover_for(_token(token))
    if not link:
        return closed_door("bad_link", 404)
    return render_page("door/handover.html", "game", seat=link.seat, kind=link.kind, token=token)


@blueprint.get("/c/<key>")
def pairing(key: str) -> Response:
    if console := context.snapshot().permits.console_for(_token(key)):
        return render_page("door/pair.html", "game", console=console, key=key)
    return closed_door("bad_link", 404)


def closed_door(why: str, status: int) -> Response:
    return render_page("door/closed.html", status=status, why=why)


def _token(written: str) -> str:
    return token_for(context.snapshot().permits, written)


def _regulars() -> list[str]:
    """The league's latest players, less those who are seated."""
    league = context.services().league
    names = league.regulars.names[:MOST_REGULARS] if league else ()
    seated = {name_key(occupant.name) for occupant in context.snapshot().overview.seats}
    return [name for name in names if name_key(name) not in seated]
