"""What the table has heard of a game so far."""

from typing import cast

from msgspec.structs import asdict

from companion.rules import Expel, Game, Move, Shoot, Speak, Talk, move_name, moves_at_chairs
from companion.table.core import Evening

from .shapes import CountsView, PastEvent


def history(evening: Evening) -> list[PastEvent]:
    """The public events so far. Each is built from what the table heard, and nothing else."""
    play = evening.dealt
    events: list[PastEvent] = []
    moves = zip(moves_at_chairs(play.sheet), play.games, play.games[1:], strict=False)
    for made, (move, before, after) in enumerate(moves):
        told: list[PastEvent] = []
        if not isinstance(move, Speak):
            told.append({**_heard(move), "left": _left(before, after)})
        if len(before.announced) < len(after.announced) <= play.announcements_told:
            told.append({"event": "announce", **_announcement(after)})
        events += ({"round": before.round, **it, **holders(evening, made)} for it in told)
    return events


def holders(evening: Evening, made: int) -> PastEvent:
    """Who sat where for this move, by the sheet, wherever someone else sits now."""
    sheet = evening.dealt.sheet
    then = ((sheet.chair(place), name) for place, name in enumerate(sheet.holders(made), 1))
    gone = {str(seat): name for seat, name in then if name != evening.occupant(seat).name}
    return {"held_by": gone} if gone else {}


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
