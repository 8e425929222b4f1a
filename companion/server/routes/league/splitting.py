"""Two people whose games went to one player: choosing the games that are the other's."""

from collections import defaultdict
from collections.abc import Collection

from flask import Blueprint, Response, abort, redirect, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from companion.league import ALL_TIME, PastGame, Player
from companion.table import LONGEST_NAME, Refused

from .common import league, number_in, render, require_manager

blueprint = Blueprint("splitting", __name__)
blueprint.before_request(require_manager)


@blueprint.get("/split")
def page() -> Response:
    player = _player()
    return _page(player, league().free_name(player.name))


@blueprint.post("/split")
def split() -> AnyResponse:
    player, form = _player(), request.form
    moved = set(form.getlist("game", type=int))
    for whole in form.getlist("table"):  # each holds the numbers of the games that were shown
        moved.update(int(number) for number in whole.split()[:20_000] if _is_number(number))
    try:
        new = league().split(player.id, moved, name := form.get("name", "")[:1000])
    except Refused as refusal:
        return _page(player, name[:LONGEST_NAME], moved, refusal.code)
    return redirect(url_for("league.players.page", id=new, done="split"), 303)


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def _player() -> Player:
    return league().player(number_in("id") or 0) or abort(404)


def _page(player: Player, name: str, ticked: Collection[int] = (), refusal: str = "") -> Response:
    tables: dict[str | None, list[PastGame]] = defaultdict(list)  # None for this box
    for game in league().read(ALL_TIME, lambda reader: reader.games_of(player.id)):
        tables[None if game.played_here else game.table].append(game)
    return render(
        "league/split.html",
        player=player,
        tables=tables,
        name=name,
        ticked=set(ticked),
        longest=LONGEST_NAME,
        refusal=refusal,
    )
