"""Into and out of the dark, whatever eyes close for."""

from collections.abc import Sequence
from typing import Any

from companion.table.core import (
    OPEN_EYES,
    SETTLE_SECONDS,
    Asked,
    Cue,
    Draft,
    Evening,
    Occasion,
    OccasionStep,
    Request,
    Retreat,
    Step,
    Task,
    WindowStep,
    course_of,
    needing_phones,
    player_intent,
)

from .readiness import RollCall

READY_SECONDS = 20


def first_step_of(evening: Evening, occasion: Occasion) -> Step:
    ready = Ready(occasion=occasion)
    return ready if ready.called(evening) else ready.following(evening)


class Ready(OccasionStep, RollCall, frozen=True, kw_only=True):
    """Those who answer by phone unlock it."""

    kind = "ready"

    ready: tuple[int, ...] = ()

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [Cue("ready")]

    def seconds(self, evening: Evening) -> float:
        return READY_SECONDS

    def called(self, evening: Evening) -> Sequence[int]:
        return needing_phones(evening, self)

    def asked(self, evening: Evening, seat: int) -> Asked:
        return Asked.TICK if self.occasion.with_eyes_open(evening) else self.occasion.asked(seat)

    def shown(self, evening: Evening) -> dict[str, Any]:
        return super().shown(evening) | {"at_once": bool(self.occasion.with_eyes_open(evening))}

    def retreat(self) -> Retreat | None:
        return None if self.occasion.ends_round else super().retreat()

    def held_by(self, pause: str, request: Request) -> bool:
        return False

    def following(self, evening: Evening) -> Step:
        return self.occasion.with_eyes_open(evening) or Close(occasion=self.occasion)

    def end(self, draft: Draft) -> None:
        draft.enter(self.following(draft.evening))

    @player_intent("ready")
    def unlocked(self, draft: Draft, request: Request) -> None:
        self.note_ready(draft, request.seat).recount(draft)


class Close(WindowStep, frozen=True):
    kind = "close"

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return self.occasion.closing_lines()

    def seconds(self, evening: Evening) -> float:
        return SETTLE_SECONDS

    def task(self, evening: Evening, seat: int) -> Task | None:
        return self.occasion.task_at_close(evening, seat)

    def restate(self, draft: Draft) -> None:
        draft.rewind_timer()
        draft.say(*self.cues)

    def retreat(self) -> Retreat | None:
        return None if self.occasion.ends_round else super().retreat()

    def next(self, draft: Draft, request: Request) -> None:
        """It cuts no speech, since what follows is for closed eyes only."""
        if self.awaits_phones():
            self.hurry(draft)
        else:
            self.end(draft)

    def end(self, draft: Draft) -> None:
        draft.enter(self.occasion.first_step(draft.evening))


class Open(OccasionStep, frozen=True):
    kind = "open"
    opens_eyes = True

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return OPEN_EYES

    def seconds(self, evening: Evening) -> float:
        return 0

    def end(self, draft: Draft) -> None:
        course_of(draft.evening).settle(draft, self.occasion)
