"""What a player may do on their turn. It rests on public facts, never on who holds a gun."""

from typing import NamedTuple

from companion.editions.reinhart import OwnPhase
from companion.rules import Game, IllegalMove, Shoot, Talk, check
from companion.table.core.evening import Evening

INVITE_SECONDS = 15
LEAST_DRAW_SECONDS = 10


class Choice(NamedTuple):
    seats: list[int]
    why_not: str | None  # the rule that leaves no seat to choose


def guests(game: Game, seat: int) -> Choice:
    return _choice(game, seat, Talk)


def guests_now(evening: Evening, seat: int) -> Choice:
    """A turn is one thing: a player who has begun to speak no longer invites."""
    choice, step = guests(evening.game, seat), evening.step
    return Choice([], "invite_late") if choice.seats and (step.speaking or step.late) else choice


def draw_seconds(evening: Evening, now: float) -> float:
    """A draw's time counts from the start of the turn, and keeps what the moderator has added."""
    timers, timer = evening.settings.timers, evening.timer
    assert timer
    added = timer.total - timers.speech
    return max(LEAST_DRAW_SECONDS, timers.draw + added - timer.spent(now))


def targets(game: Game, seat: int) -> Choice:
    if game.phase is OwnPhase.CHOOSE:
        return Choice([other for other in game.seats_in if other != seat], None)
    return _choice(game, seat, Shoot)


def _choice(game: Game, seat: int, move: type[Talk | Shoot]) -> Choice:
    seats, why_not = [], None
    for other in game.seats_in:
        if other == seat:
            continue
        try:
            check(game, move(seat, other))
        except IllegalMove as illegal:
            if illegal.rule != "no_gun":
                why_not = illegal.rule
                continue
        seats.append(other)
    return Choice(seats, None if seats else why_not)
