"""One step of the recognition: some open their eyes, and some raise a thumb."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from companion.rules import RoleKey
from companion.table.core import (
    Cue,
    Draft,
    Evening,
    Occasion,
    OccasionStep,
    edition_of,
    go_on,
    reach,
)

from .closed_eyes import Open
from .readiness import Roles

GLANCE_SECONDS = 20


class Look(OccasionStep, frozen=True):
    eyes_closed = True
    shows_clock = True
    runs_fixed = True
    says: ClassVar[tuple[str, ...]]
    says_again: ClassVar[tuple[str, ...]] = ()  # first, when it is resumed, to open the right eyes
    lasts: ClassVar[float]
    thumbs: ClassVar[tuple[RoleKey, ...]] = ()
    then: ClassVar[type["Look"] | None] = None  # the last one lowers every thumb

    def wakes(self, evening: Evening) -> Collection[RoleKey]:
        return ()

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [*map(edition_of(evening).cue, self.says)]

    def lines_again(self, evening: Evening) -> Sequence[Cue]:
        return [*map(edition_of(evening).cue, self.says_again), *super().lines_again(evening)]

    def seconds(self, evening: Evening) -> float:
        return self.lasts

    def begin(self, draft: Draft) -> None:
        super().begin(draft)
        draft.firm |= not self.then  # or eyes would open on raised thumbs

    def signalling(self, evening: Evening) -> bool:
        return True

    def signs(self, evening: Evening) -> list[tuple[int, str]]:
        signs = dict.fromkeys(self.wakes(evening), "wakes") | dict.fromkeys(self.thumbs, "thumb")
        return [(one.seat, signs[one.role]) for one in evening.game.players if one.role in signs]

    def end(self, draft: Draft) -> None:
        if not self.then:
            draft.change_play(recognition_held=True)
        draft.enter((self.then or Open)(occasion=self.occasion))


class Papers(Roles, frozen=True):
    """Bots raise no thumbs. Everyone looks, since to ask only some would tell who they are."""

    kind = "papers"

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [Cue("bot_papers")]

    def seconds(self, evening: Evening) -> float | None:
        shared = any(reach(evening, seat).shares_phone for seat in evening.game.seats_in)
        return None if shared else GLANCE_SECONDS


class Recognition(Occasion, frozen=True):
    purpose = "recognition"
    asks = False

    def first_step(self, evening: Evening) -> OccasionStep:
        return edition_of(evening).first_look(occasion=self)

    def settle(self, draft: Draft) -> None:
        if draft.evening.dealt.sheet.bots:
            draft.enter(Papers())
        else:
            go_on(draft)
