"""A game dealt with chairs empty.

At the table, a seat keeps the number on its chair. A sheet counts its seats from 1 with no gap, as
every reader expects, and notes the chairs beside them. This goes from the one to the other.
"""

from collections.abc import Callable
from itertools import accumulate
from typing import assert_never

from msgspec.structs import replace

from .engine import new_game, play
from .game import Game, Move, OwnMove
from .moves import Call, Expel, Shoot, Speak, Talk, Vote
from .sheet import Sheet


def as_written(sheet: Sheet, move: Move) -> Move:
    """A move made at the table, in the sheet's numbers."""
    return _renumbered(move, sheet.place) if sheet.chairs else move


def moves_at_chairs(sheet: Sheet) -> tuple[Move, ...]:
    """The sheet's moves, in the numbers that the table heard."""
    if not sheet.chairs:
        return sheet.moves
    return tuple(_renumbered(move, sheet.chair) for move in sheet.moves)


def games_at_chairs(sheet: Sheet) -> tuple[Game, ...]:
    """As `replay`, in the numbers that the table heard."""
    dealt = new_game(sheet.edition, sheet.roles, sheet.rules, sheet.chairs)
    return tuple(accumulate(moves_at_chairs(sheet), play, initial=dealt))


def _renumbered(move: Move, new: Callable[[int], int]) -> Move:
    def if_any(seat: int | None) -> int | None:
        return seat and new(seat)

    match move:
        case Speak() | Expel():
            return replace(move, seat=new(move.seat))
        case Talk():
            return replace(move, seat=new(move.seat), guest=new(move.guest))
        case Shoot():
            return Shoot(new(move.seat), new(move.target), if_any(move.guess), move.save)
        case Vote():
            return Vote(tuple((new(seat), tuple(map(new, voters))) for seat, voters in move.yes))
        case OwnMove():
            return move.renumbered(new)
        case Call():
            return replace(move, seat=if_any(move.seat), target=if_any(move.target))
        case _:
            assert_never(move)
