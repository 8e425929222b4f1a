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
    SenderKind,
    Step,
    Task,
    Voting,
    WindowStep,
    course_of,
    needing_phones,
    player_intent,
    reach,
)

from .news import News
from .readiness import RollCall
from .speech import vote_is_near

READY_SECONDS = 20


def first_step_of(evening: Evening, occasion: Occasion) -> Step:
    gathered = tuple(seat for seat in evening.game.seats_in if evening.link(seat).ready)
    ready = Ready(occasion=occasion, ready=gathered)
    return ready if ready.waiting(evening) else ready.following(evening, opened=False)


def ready_call(evening: Evening, speech: Step) -> list[Cue]:
    """What a speech before a shot or a vote begins with, if anyone has a phone to unlock."""
    seats = needing_phones(evening, speech) if speech.gathers_ready(evening) else []
    return [Cue("ready")] if any(not evening.link(seat).ready for seat in seats) else []


def ready_ahead(evening: Evening, seat: int) -> bool | None:
    """Whether this seat's phone is ready before it is waited for. None if it is not asked."""
    if not evening.is_in(seat):
        return None
    if evening.link(seat).ready:
        return True
    if not evening.step.gathers_ready(evening):
        return None
    vote = Asked.TICK if evening.settings.vote is Voting.AT_ONCE else Asked.PRESS
    return False if any(map(reach(evening, seat).needs_phone, (vote, Asked.NAME))) else None


def watch_readiness(draft: Draft) -> None:
    """Ready holds from one question to the next, unless the phone is cut off or lent."""
    evening, step = draft.evening, draft.evening.step
    if ready := [seat for seat in evening.chairs if evening.link(seat).ready]:
        between = isinstance(step, News) and vote_is_near(evening.game)
        holds = between or isinstance(step, OccasionStep) or step.gathers_ready(evening)
        for seat in ready:
            lent = evening.occupant(seat).browser in evening.access.lent
            if lent or not (holds and evening.link(seat).connected):
                draft.change_links([seat], ready=False)


class Ready(OccasionStep, RollCall, frozen=True, kw_only=True):
    """It waits for those who answer by phone, and did not tap Ready during the speech."""

    kind = "ready"

    ready: tuple[int, ...] = ()

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return *self.occasion.opening_lines(), Cue("ready")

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

    def following(self, evening: Evening, opened: bool = True) -> Step:
        return self.occasion.with_eyes_open(evening) or Close(occasion=self.occasion, opened=opened)

    def after_change(self, draft: Draft) -> None:
        """A tap from the end of the speech may arrive only now."""
        evening = draft.evening
        if late := next((seat for seat in self.waiting(evening) if evening.link(seat).ready), None):
            self.note_ready(draft, late).recount(draft)

    def end(self, draft: Draft) -> None:
        draft.enter(self.following(draft.evening))

    @player_intent("ready")
    def unlocked(self, draft: Draft, request: Request) -> None:
        if request.by is SenderKind.SEAT:
            draft.change_links([request.seat], ready=True)
        self.note_ready(draft, request.seat).recount(draft)


class Close(WindowStep, frozen=True, kw_only=True):
    kind = "close"

    opened: bool = False  # the occasion's opening lines have been said

    def lines(self, evening: Evening) -> Sequence[Cue]:
        opening = () if self.opened else self.occasion.opening_lines()
        return *opening, *self.occasion.closing_lines()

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
