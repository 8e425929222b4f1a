"""Past games: their list, each one's story and picture, and what may be amended afterwards."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, abort, redirect, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from companion.league import PastGame, Reader
from companion.rules import Player, Sheet, Side, sheet_text
from companion.server.routes.review import review_part
from companion.server.routes.story import draw_panel
from companion.server.text.story_teller import Teller
from companion.server.text.wording import language, phrase
from companion.store.dates import day_text
from companion.table import Refused

from .common import (
    LARGEST_ID,
    PAGE_ROWS,
    Paging,
    asked_scope,
    change_then,
    figure,
    league,
    number_in,
    past_day_in,
    query_of,
    render,
    require_manager,
    title_of,
    tonight,
)
from .picture import Picture, Row, Section, picture_page

blueprint = Blueprint("games", __name__)

_GAME = "/game/<int:number>"


@blueprint.get("/games")
def listing() -> Response:
    scope = asked_scope()

    def details(reader: Reader) -> dict[str, Any]:
        paging = Paging.of(reader.game_count())
        games = reader.games(paging.start, PAGE_ROWS)
        return {"title": title_of(scope, reader), "paging": paging, "games": games}

    return render("league/games.html", query=query_of(scope), **league().read(scope, details))


@blueprint.get("/game/last", defaults={"view": ".page"})
@blueprint.get("/game/last/picture", defaults={"view": ".picture"})
def last(view: str) -> AnyResponse:
    """The story on show does not know its number in the league."""
    if games := league().read(tonight(), lambda reader: reader.games(0, 1)):
        return redirect(url_for(view, number=games[0].number))
    return redirect(url_for("league.standings.page", when="tonight"))


@blueprint.get(_GAME)
def page(number: int) -> Response:
    game, sheet = _game(number)
    panel = draw_panel(sheet, language(), number)
    return render("league/game.html", game=game, sheet=sheet, panel=panel)


@blueprint.get(f"{_GAME}/review/<part>")
def review(number: int, part: str) -> Response:
    return review_part(_game(number)[1], part)


@blueprint.get(f"{_GAME}/sheet.json")
def download(number: int) -> Response:
    reply = Response(sheet_text(_game(number)[1]), mimetype="application/json")
    reply.headers.set("Content-Disposition", "attachment", filename=f"secret-army-{number}.json")
    return reply


@blueprint.get(f"{_GAME}/picture")
def picture(number: int) -> Response:
    (game, sheet), lang = _game(number), language()
    teller, say, winner = Teller(sheet, lang), partial(phrase, lang), Side(game.winner)

    def row(player: Player) -> Row:
        notes = [teller.role(player.role), teller.exit(player.seat)]
        notes += teller.earlier_holders(player.seat)
        best = [say("league.best")] if player.seat == sheet.best else []
        return Row(
            mark=figure(sheet.chair(player.seat)),
            art=player.role,
            name=(sheet.names and sheet.names[player.seat - 1])
            or say("game.seat", seat=sheet.chair(player.seat)),
            note=say("game.comma").join([*best, *(note.striptags() for note in notes)]),
            cells=[],
            bright=bool(best),
        )

    cast = list(sheet.edition.cast)
    players = sorted(teller.game.players, key=lambda player: cast.index(player.role))
    sections = [
        Section(heading=say(f"game.side_{side or 'none'}"), columns=[], rows=rows)
        for side in (winner, winner.other, None)
        if (rows := [row(player) for player in players if player.side is side])
    ]
    labels: list[object] = [game.day and day_text(game.day, lang), game.table]
    labels += [game.void and say("league.void"), game.friendly and say("league.friendly")]
    shown = Picture(
        title=say(f"story.winner_{winner}"),
        lead=teller.reason().striptags(),
        sections=sections,
        footer=[say("game.comma").join(map(str, filter(None, labels)))],
    )
    return picture_page(shown, f"game-{number}", url_for(".page", number=number))


@blueprint.post(_GAME)
def amend(number: int) -> AnyResponse:
    """Each change names the state that it wants, so a double tap does no more than one."""
    require_manager()
    _game(number)
    changes = {
        "void": lambda: league().set_void(number, void=True),
        "restore": lambda: league().set_void(number, void=False),
        "friendly": lambda: league().set_friendly(number, friendly=True),
        "scored": lambda: league().set_friendly(number, friendly=False),
        "best": lambda: league().set_best(number, number_in("seat")),
        "day": lambda: league().set_day(number, past_day_in("day")),
    }
    if (what := request.form.get("change", "")) not in changes:
        raise Refused("bad_request", f"change is one of {', '.join(changes)}")
    return change_then(url_for(".page", number=number), what, changes[what], "day")


def _game(number: int) -> tuple[PastGame, Sheet]:
    try:
        return league().game(min(number, LARGEST_ID))
    except Refused:
        abort(404)
