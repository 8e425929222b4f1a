"""Why the table stops to close its eyes or to answer in secret, and what it has answered."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from companion.rules import Call, Game

from .answer import Answer
from .cues import CLOSE_EYES, Cue, first_few
from .evening import Draft, Evening, Step
from .tasks import Asked, ConsoleTask, Expulsion, Need, Retreat, Task

OCCASIONS: dict[str, type["Occasion"]] = {}  # by purpose, so that a saved one can be read back


class Occasion(Struct, frozen=True, kw_only=True):
    """Its steps hand it on, from Ready to the opening of eyes, and it gathers their answers."""

    purpose: ClassVar[str]  # its name in views and in the journal
    asks: ClassVar[bool] = True  # whether anything is pressed
    ends_round: ClassVar[bool] = False

    answers: tuple[Answer, ...] = ()

    def __init_subclass__(cls) -> None:
        OCCASIONS[cls.purpose] = cls

    @property
    def seat(self) -> int | None:
        return None

    @property
    def other(self) -> int | None:
        return None

    def opening_lines(self) -> Sequence[Cue]:
        """Said at once, before anyone is waited for."""
        return ()

    def closing_lines(self) -> Sequence[Cue]:
        return CLOSE_EYES

    def hand_lines(self, seats: list[int]) -> Sequence[Cue]:
        """What these seats are told when the moderator takes their answers by hand."""
        return first_few("by_hand", seats)

    def with_eyes_open(self, evening: Evening) -> Step | None:
        """The step that takes it without closing eyes, if this table can."""
        return None

    def first_step(self, evening: Evening) -> Step:
        """Once eyes are closed."""
        raise NotImplementedError

    def asked(self, seat: int) -> Asked:
        return Asked.PRESS

    def task_at_close(self, evening: Evening, seat: int) -> Task | None:
        """A phone changes over before the step does, so it is right even if it is then cut off."""
        return None

    def console_task(self, evening: Evening) -> ConsoleTask:
        return {}

    def expulsion(self, seat: int) -> Expulsion:
        return Expulsion.AFTER

    def unfinished(self, game: Game) -> Call:
        return Call()

    def settle(self, draft: Draft) -> None:
        """The answers are in, and eyes are open."""
        raise NotImplementedError

    def answer(self, seat: int, asked: str, about: int | None = None) -> Answer | None:
        key = (seat, asked, about)
        return next((it for it in self.answers if (it.seat, it.asked, it.about) == key), None)

    def with_answers(self, *new: Answer) -> Self:
        """Each takes the place of its seat's last answer to the same question."""
        kept = {(it.asked, it.about, it.seat): it for it in (*self.answers, *new)}
        order = list(dict.fromkeys(key[:2] for key in kept))
        keys = sorted(kept, key=lambda key: (order.index(key[:2]), key[2]))
        return replace(self, answers=tuple(kept[key] for key in keys))


class OccasionStep(Step, frozen=True, kw_only=True):
    occasion: Occasion

    @property
    def seat(self) -> int | None:
        return self.occasion.seat

    @property
    def other(self) -> int | None:
        return self.occasion.other

    def shown(self, evening: Evening) -> dict[str, Any]:
        return {"purpose": self.occasion.purpose}

    def console_task(self, evening: Evening) -> ConsoleTask:
        return self.occasion.console_task(evening)

    def asked(self, evening: Evening, seat: int) -> Asked:
        return self.occasion.asked(seat)

    def need(self, seat: int) -> Need | None:
        return Need.ANSWER if self.occasion.asks else None

    def has_begun(self, seat: int) -> bool:
        return seat == self.occasion.seat

    def retreat(self) -> Retreat | None:
        return Retreat() if self.occasion.asks else None

    def expulsion(self, seat: int) -> Expulsion:
        return self.occasion.expulsion(seat)

    def unfinished(self, game: Game) -> Call:
        return self.occasion.unfinished(game)
