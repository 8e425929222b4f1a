"""A secret question that is put to some seats, in one window."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from .answer import Answer
from .cues import Cue
from .evening import Draft, Evening, Step
from .occasion import Occasion
from .prompt import waits_for_moderator
from .reach import reach
from .requests import Refused, Request, SenderKind
from .tasks import ConsoleTask, Task
from .window import WindowStep


class SecretQuestion(WindowStep, frozen=True, kw_only=True):
    shows_clock = True
    runs_fixed = True
    runs_full_time: ClassVar[bool] = False  # not even the moderator can end it early

    entries: tuple[Answer, ...] = ()  # the moderator's, apart from the seats' own until it ends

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

    def task_with(self, evening: Evening, seat: int, answer: Answer | None) -> Task | None:
        """What it asks of this seat, which has given this answer so far."""
        raise NotImplementedError

    def task(self, evening: Evening, seat: int) -> Task | None:
        return self.task_with(evening, seat, self.answer(seat))

    def task_at_console(self, evening: Evening, seat: int) -> Task | None:
        return self.task_with(evening, seat, self.entry(seat) or self.answer(seat))

    def console_task(self, evening: Evening) -> ConsoleTask:
        entered = sorted(entry.seat for entry in self.entries)
        return super().console_task(evening) | {"entered": entered}

    def answer(self, seat: int) -> Answer | None:
        """What the seat has answered by itself."""
        return self.occasion.answer(seat, self.kind, self.about)

    def entry(self, seat: int) -> Answer | None:
        return next((entry for entry in self.entries if entry.seat == seat), None)

    def last_from(self, request: Request) -> Answer | None:
        return (self.entry if request.by is SenderKind.CONSOLE else self.answer)(request.seat)

    def record(self, draft: Draft, request: Request, **said: Any) -> None:
        """Keep what this sender says for a seat, as the fields of an `Answer`."""
        seat, by_hand = request.seat, request.by is SenderKind.CONSOLE
        answer = Answer(seat, self.kind, self.about, by_hand=by_hand, **said)
        if by_hand:
            others = (entry for entry in self.entries if entry.seat != seat)
            draft.evening.step = replace(self, entries=(*others, answer))
        else:
            draft.evening.step = replace(self, occasion=self.occasion.with_answers(answer))
            draft.live.window.pressed |= {seat}

    def end(self, draft: Draft) -> None:
        draft.enter(self.following(draft.evening, self.completed(draft.evening)))

    def completed(self, evening: Evening) -> Occasion:
        """A player's own answer counts, unless the table has been told to take their hand."""
        counted = []
        for seat in evening.game.seats_in:
            own, entry = self.answer(seat), self.entry(seat)
            if entry and (not own or (entry.says_something and reach(evening, seat).by_hand)):
                counted.append(entry)
            elif not own and seat in self.put_to(evening):
                counted.append(replace(self.silence(evening, seat), unanswered=True))
        return self.occasion.with_answers(*counted)

    def take_again(self, draft: Draft) -> bool:
        draft.say(Cue("once_more"))
        return True

    def next(self, draft: Draft, request: Request) -> None:
        if draft.live.window.ended is None:
            if self.runs_full_time and not waits_for_moderator(draft.evening):
                raise Refused("window_open")
            draft.cut()
        self.hurry(draft)
