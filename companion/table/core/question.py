"""A secret question that is put to some seats, in one window."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from .cues import Cue
from .evening import Draft, Evening, Step
from .occasion import Answer, Occasion
from .prompt import waits_for_moderator
from .requests import Refused, Request, SenderKind
from .tasks import ConsoleTask
from .window import GRACE_SECONDS, WindowStep


class SecretQuestion(WindowStep, frozen=True):
    shows_clock = True
    runs_fixed = True
    runs_full_time: ClassVar[bool] = False  # not even the moderator can end it early

    def put_to(self, evening: Evening) -> Sequence[int]:
        return evening.game.seats_in

    @property
    def about(self) -> int | None:
        """What tells it from the occasion's other questions of the same kind."""
        return None

    def silence(self, evening: Evening, seat: int) -> Answer:
        """What it means that a seat has not answered."""
        return Answer(seat, self.kind, self.about)

    def following(self, evening: Evening, occasion: Occasion) -> Step:
        """The step after it, given the occasion with every answer in."""
        raise NotImplementedError

    def answer(self, seat: int) -> Answer | None:
        return self.occasion.answer(seat, self.kind, self.about)

    def record(self, draft: Draft, request: Request, **said: Any) -> None:
        """Keep what this seat says, as the fields of an `Answer`."""
        window, seat = draft.live.window, request.seat
        by_hand, last = request.by is SenderKind.CONSOLE, self.answer(seat)
        if not by_hand and window.ended is not None and request.at > window.ended + GRACE_SECONDS:
            raise Refused("stale")  # a touch after the time is up is a player waking the phone
        if not by_hand and last and last.by_hand and draft.evening.link(seat).excused:
            raise Refused("stale")  # the hand was raised later than this was pressed
        answer = Answer(seat, self.kind, self.about, by_hand=by_hand, **said)
        draft.evening.step = replace(self, occasion=self.occasion.with_answers(answer))
        window.pressed |= {seat}

    def console_task(self, evening: Evening) -> ConsoleTask:
        answers = filter(None, map(self.answer, evening.game.seats))
        return super().console_task(evening) | {"entered": [a.seat for a in answers if a.by_hand]}

    def end(self, draft: Draft) -> None:
        draft.enter(self.following(draft.evening, self.completed(draft.evening)))

    def completed(self, evening: Evening) -> Occasion:
        silent = (seat for seat in self.put_to(evening) if not self.answer(seat))
        return self.occasion.with_answers(
            *(replace(self.silence(evening, seat), unanswered=True) for seat in silent)
        )

    def take_again(self, draft: Draft) -> bool:
        draft.say(Cue("once_more"))
        return True

    def next(self, draft: Draft, request: Request) -> None:
        if draft.live.window.ended is None:
            if self.runs_full_time and not waits_for_moderator(draft.evening):
                raise Refused("window_open")
            draft.cut()
        self.hurry(draft)
