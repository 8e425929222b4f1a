"""A player's page, with the games behind the total, and the changes to a name."""

from contextlib import suppress
from functools import partial
from typing import Any

from flask import Blueprint, Response, redirect, request, url_for
from msgspec import Struct
from msgspec.structs import astuple, replace
from werkzeug.wrappers import Response as AnyResponse

from companion.league import Player, Reader, Scope
from companion.server import context
from companion.server.context import may_manage
from companion.table import BOX, LONGEST_NAME, Intent, Refused, tidy_name

from .common import (
    PAGE_ROWS,
    Paging,
    asked_scope,
    league,
    number_in,
    query_of,
    render,
    require_manager,
    title_of,
)

blueprint = Blueprint("players", __name__)

SUGGESTED_NAMES = 100
_CHANGES = ("rename", "merge", "unmerge", "forget")


class Change(Struct, frozen=True):
    what: str
    player: Player
    other: str  # the new name, or the one to merge into


@blueprint.get("/player")
def page() -> AnyResponse:
    if not (player := _asked_player()):
        return _gone() if "id" in request.args else _unknown()
    # A link by name is of all time. A closed season knows a player as before any later merge.
    scope = asked_scope() if request.args.keys() & {"when", "month", "season"} else Scope()
    row_ids = (number_in("id"), player.id)

    def details(reader: Reader) -> dict[str, Any]:
        rows = {row.player: row for row in reader.standings()}
        found: dict[str, Any] = {"title": title_of(scope, reader), "points": reader.points}
        if row := next((rows[number] for number in row_ids if number and number in rows), None):
            paging = Paging.of(row.tally.games)
            games = reader.appearances(row.player, paging.start, PAGE_ROWS)
            found |= {"row": row, "record": reader.records([row])[0], "games": games}
            found |= {"paging": paging}
        return found

    regulars = league().regulars.names[:SUGGESTED_NAMES] if may_manage() else ()
    return render(
        "league/player.html",
        player=player,
        query=query_of(scope),
        merged=league().merged_into(player.id) if may_manage() else [],
        others=[name for name in regulars if name != player.name],
        longest=LONGEST_NAME,
        **league().read(scope, details),
    )


@blueprint.get("/change")
def ask() -> AnyResponse:
    if not (change := _read_change()):
        return _gone()
    if change.what in ("rename", "merge") and not 0 < len(change.other) <= LONGEST_NAME:
        return _refused(change, "bad_name")
    if change.what == "merge":  # an old spelling may lead to someone who was not meant
        if not (kept := league().player(change.other)):
            return _refused(change, "unknown_name")
        change = replace(change, other=kept.name)
    return render("league/confirm.html", change=change)


@blueprint.post("/change")
def make_change() -> AnyResponse:
    """Sent twice, it ends on the same page as once."""
    change = _read_change()
    if request.form.get("confirm") != "yes":
        raise Refused("bad_request", "a change to the league must be confirmed")
    if not change:
        return _gone()
    try:
        _carry_out(change)
    except Refused as refusal:
        return _refused(change, refusal.code)
    if change.what == "forget":
        return _gone()
    return redirect(url_for(".page", id=change.player.id, done=change.what), 303)


def _carry_out(change: Change) -> None:
    what, player, other = astuple(change)
    rename_at_table = partial(_rename_at_table, league().spelling_keys(player.id))
    if what == "rename":
        league().rename(player.id, other)
        rename_at_table(other)
    elif what == "forget":
        # First, so that after a failure the player is still there to be forgotten again.
        context.services().forget_in_copies(league().spelling_keys(player.id))
        league().forget(player.id)
        rename_at_table("")
    elif what == "unmerge":
        league().unmerge(player.id)
    elif kept := league().player(other):
        league().merge(player.id, kept.id)
    else:
        raise Refused("unknown_name", "the league has no player of that name")


def _rename_at_table(keys: list[str], name: str) -> None:
    """In tonight's seats, and in the story on show."""
    with suppress(Refused):  # the league has the change, and the console says what is wrong
        context.runner().ask(Intent("player_renamed", BOX, args={"keys": keys, "name": name}))


def _asked_player() -> Player | None:
    return league().player(number_in("id") or request.values.get("name", "")[: 2 * LONGEST_NAME])


def _read_change() -> Change | None:
    require_manager()
    if (what := request.values.get("change", "")) not in _CHANGES:
        raise Refused("bad_request", f"change is one of {', '.join(_CHANGES)}")
    if not (player := _asked_player()):
        return None
    if what == "unmerge":  # of the one who was merged, and not of the one who was kept
        player = replace(player, id=number_in("id") or player.id)
    # One letter over the limit is enough to be refused.
    return Change(
        what, player, tidy_name(request.values.get("other", "")[:1000])[: LONGEST_NAME + 1]
    )


def _refused(change: Change, code: str) -> AnyResponse:
    """Back to the form, with what was typed."""
    what, player, other = astuple(change)
    return redirect(url_for(".page", id=player.id, refusal=code, change=what, other=other), 303)


def _gone() -> AnyResponse:
    return redirect(url_for("league.standings.page", when="all", done="forget"), 303)


def _unknown() -> Response:
    return render("league/trouble.html", status=404, trouble="unknown_name")
