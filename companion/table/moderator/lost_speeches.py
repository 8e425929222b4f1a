"""A lost speech: which turn it falls on. In chaos, a plea takes that turn's place."""

from companion.editions.reinhart import OwnPhase
from companion.table.core.evening import Evening, LostSpeech, Play
from companion.table.core.step import Kind, Purpose

_FLOOR = (Kind.TURN, Kind.TALK, Kind.DRAW, Kind.AIM)


def is_silent(evening: Evening, seat: int) -> bool:
    """Whether the seat has lost its speech of this round."""
    return LostSpeech(seat, evening.game.round) in evening.dealt.silenced


def owed(evening: Evening, seat: int) -> list[LostSpeech]:
    """The seat's lost speeches whose turns have not begun."""
    first = _next_turn(evening, seat)
    return [lost for lost in evening.dealt.silenced if lost.seat == seat and lost.round >= first]


def next_speech(evening: Evening, seat: int) -> LostSpeech:
    """The first that the seat still has to lose."""
    speech = LostSpeech(seat, _next_turn(evening, seat))
    while speech in evening.dealt.silenced:
        speech = speech._replace(round=speech.round + 1)
    return speech


def _next_turn(evening: Evening, seat: int) -> int:
    game, step = evening.game, evening.step
    if game.phase is OwnPhase.CHOOSE:
        pleaded = step.kind is Kind.PLEA and seat <= (step.seat or 0)
        over = pleaded or step.kind is Kind.AIM or bool(game.outcome)
        return _turn_lost_to_chaos(evening.dealt, seat) + over
    begun = step.seat == seat and (step.kind in _FLOOR or step.purpose is Purpose.SHOT)
    return game.round if seat in game.waiting and not begun else game.round + 1


def _turn_lost_to_chaos(play: Play, seat: int) -> int:
    """The round in which the seat would next have spoken. The first in line had begun."""
    game = next(game for game in reversed(play.games) if game.phase is not OwnPhase.CHOOSE)
    return game.round if seat in game.waiting[1:] else game.round + 1
