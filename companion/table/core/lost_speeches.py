"""Which turn a lost speech falls on. Where a round is broken off, its last speeches stand in."""

from companion.rules import Game

from .evening import Evening
from .play import LostSpeech


def is_silent(evening: Evening, seat: int) -> bool:
    """Whether the seat has lost its speech of this round."""
    return LostSpeech(seat, evening.game.round) in evening.dealt.silenced


def owed(evening: Evening, seat: int) -> list[LostSpeech]:
    """The seat's lost speeches whose turns have not begun."""
    first = _next_turn(evening, seat)
    return [lost for lost in evening.dealt.silenced if lost.seat == seat and lost.round >= first]


def next_speech(evening: Evening, seat: int) -> LostSpeech:
    """The first that the seat still has to lose."""
    number = _next_turn(evening, seat)
    while LostSpeech(seat, number) in evening.dealt.silenced:
        number += 1
    return LostSpeech(seat, number)


def broken_off(game: Game) -> bool:
    """Whether a phase of the edition's own has stopped the round where it was."""
    return game.phase not in game.edition.round_order(game)


def _next_turn(evening: Evening, seat: int) -> int:
    game, begun = evening.game, evening.step.has_begun(seat)
    if not broken_off(game):
        return game.round if seat in game.waiting and not begun else game.round + 1
    before = next(game for game in reversed(evening.dealt.games) if not broken_off(game))
    lost_turn = before.round if seat in before.waiting[1:] else before.round + 1
    return lost_turn + (begun or bool(game.outcome))
