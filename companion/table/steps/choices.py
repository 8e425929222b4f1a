"""Whom a player may invite or shoot. It rests on public facts, never on who holds a gun."""

from companion.rules import Game, IllegalMove, Shoot, Talk, check
from companion.table.core import ChoiceView, Refused, Request


def choices(game: Game, seat: int, move: type[Talk | Shoot]) -> ChoiceView:
    seats, why_not = [], None
    for other in others(game, seat):
        try:
            check(game, move(seat, other))
        except IllegalMove as illegal:
            if illegal.rule != "no_gun":
                why_not = illegal.rule
                continue
        seats.append(other)
    return {"seats": seats, "why_not": None if seats else why_not}


def others(game: Game, seat: int) -> list[int]:
    return [other for other in game.seats_in if other != seat]


def check_turn(request: Request, *allowed: int | None) -> None:
    if request.seat not in allowed:
        raise Refused("not_your_turn")
