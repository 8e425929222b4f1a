"""What the table has heard of a game so far."""

from typing import cast

from msgspec.structs import asdict

from companion.rules import Expel, Game, Move, Shoot, Speak, Talk, move_name, moves_at_chairs
from companion.table.core import Play

from .shapes import CountsView, PastEvent


def history(play: Play) -> list[PastEvent]:
    """The public events so far. Each is built from what the table heard, and nothing else."""
    events: list[PastEvent] = []
    moves = moves_at_chairs(play.sheet)
    for move, before, after in zip(moves, play.games, play.games[1:], strict=False):
        if not isinstance(move, Speak):
            events.append({"round": before.round, **_heard(move), "left": _left(before, after)})
        if len(before.announced) < len(after.announced) <= play.announcements_told:
            events.append({"round": before.round, "event": "announce", **_announcement(after)})
    return events


def _left(before: Game, after: Game) -> list[int]:
    return [seat for seat in before.seats_in if not after.player(seat).in_game]


def _heard(move: Move) -> PastEvent:
    match move:
        case Talk():
            return {"event": "talk", "seat": move.seat, "other": move.guest}
        case Shoot():
            return {"event": "shot", "seat": move.seat, "other": move.target}
        case Expel():
            return {"event": "expel", "seat": move.seat}
    return {"event": move_name(move)}


def _announcement(game: Game) -> PastEvent:
    told = game.announced[-1]
    counts = cast(CountsView, asdict(told.counts)) if told.counts else None
    return {
        "seats": told.seats,
        "identities": told.identities,
        "by_name": told.by_name,
        "counts": counts,
    }
