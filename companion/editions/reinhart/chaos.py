"""Chaos: the pilot is named, hears the other two, and shoots one of them."""

from collections.abc import Sequence
from typing import Any

from companion.rules import Game, Trait
from companion.table import (
    BEAT,
    SETTLE_SECONDS,
    Aim,
    Cue,
    Draft,
    Evening,
    Request,
    Retreat,
    SpeechStep,
    Step,
    Task,
    Verdict,
    check_turn,
    others,
    owed,
    player_intent,
)

from .moves import Choose

PLEA_SECONDS = 30
CHOICE_SECONDS = 30


class Chaos(Step, frozen=True, kw_only=True):
    kind = "chaos"

    seat: int  # the pilot

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return Cue("chaos"), BEAT, evening.call("chaos_pilot", self.seat)

    def seconds(self, evening: Evening) -> float:
        return SETTLE_SECONDS

    def end(self, draft: Draft) -> None:
        draft.enter(_next_plea(draft.evening, after=0))


class Plea(SpeechStep, frozen=True, kw_only=True):
    kind = "plea"

    silent: bool = False  # it takes the place of a turn whose speech was lost

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [evening.call("turn_silent" if self.silent else "plea", self.seat)]

    def seconds(self, evening: Evening) -> float:
        return SETTLE_SECONDS if self.silent else PLEA_SECONDS

    def shown(self, evening: Evening) -> dict[str, Any]:
        return {"silent": self.silent}

    def task(self, evening: Evening, seat: int) -> Task | None:
        return {"speaking": True} if seat == self.seat else None

    def has_begun(self, seat: int) -> bool:
        return seat <= self.seat

    def retreat(self) -> Retreat:
        return Retreat()

    def end(self, draft: Draft) -> None:
        draft.enter(_next_plea(draft.evening, after=self.seat))

    @player_intent("finish")
    def finish(self, draft: Draft, request: Request) -> None:
        check_turn(request, self.seat)
        self.end_now(draft)


class Choice(Aim, frozen=True):
    kind = "choose"

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [evening.call("choose", self.seat)]

    def seconds(self, evening: Evening) -> float:
        return CHOICE_SECONDS

    def gathers_ready(self, evening: Evening) -> bool:
        return False

    def targets(self, game: Game, seat: int) -> list[int]:
        return others(game, seat)

    def has_begun(self, seat: int) -> bool:
        return True

    def fire(self, draft: Draft, shooter: int, target: int) -> None:
        draft.make(Choose(target))
        cues = Cue("sound_shot"), Cue("shot_at", target), BEAT, Cue("leaves", target)
        draft.enter(Verdict(cues=cues))


def _next_plea(evening: Evening, after: int) -> Step:
    """The two speak in seat order, and then the choice is asked for."""
    pilot = evening.game.holder(Trait.HUNTED).seat
    seat = next((seat for seat in others(evening.game, pilot) if seat > after), None)
    return Plea(seat=seat, silent=bool(owed(evening, seat))) if seat else Choice(seat=pilot)
