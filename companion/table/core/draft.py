"""A change to the evening that nobody has seen or heard yet, because it is not saved."""

from collections.abc import Callable, MutableSequence
from copy import copy
from datetime import datetime
from secrets import SystemRandom, token_urlsafe
from typing import Any, Unpack

from msgspec import Struct, field, structs

from companion.rules import Move, RoleKey
from companion.table.editions import steps_of
from companion.table.phoneless.lines import as_said_at
from companion.table.ports import Finished

from .awaited import hands_may_be_up
from .conditions import Conditions
from .cues import SOUNDS, Cue
from .evening import Evening, Notice
from .step import EYES_CLOSED, NO_GAME, SIGNALLING, WINDOWS, Kind, Step, Timer
from .window import Window

NOTICE_SECONDS = 12
BEAT = Cue("beat")
CLOSE_EYES = (Cue("sound_close"), Cue("close_eyes"))
OPEN_EYES = (Cue("sound_open"), Cue("open_eyes"))
THUMBS_DOWN = (Cue("thumbs_down"), BEAT)


class Chance(Struct, frozen=True):
    """All that is not a function of the intents and the clock."""

    shuffle: Callable[[MutableSequence[RoleKey]], None] = field(default=SystemRandom().shuffle)
    token: Callable[[], str] = lambda: token_urlsafe(16)
    date: Callable[[], str] = lambda: datetime.now().astimezone().isoformat(timespec="seconds")


class Draft:
    def __init__(self, evening: Evening, now: float, chance: Chance) -> None:
        self.evening = copy(evening)
        self.now = now
        self.chance = chance
        self.cues: list[Cue] = []
        self.cuts_speech = False
        self.firm = False  # whether these cues must be heard to their end
        self.finished: Finished | None = None
        self.unconfirmed = False

    def change_step(self, **changes: Any) -> None:
        self.evening.step = structs.replace(self.evening.step, **changes)

    def change_live(self, **changes: Any) -> None:
        self.evening.live = structs.replace(self.evening.live, **changes)

    def change_play(self, **changes: Any) -> None:
        self.evening.play = structs.replace(self.evening.dealt, **changes)

    def make(self, move: Move) -> None:
        self.evening.play = self.evening.dealt.after(move)

    def change_access(self, **changes: Any) -> None:
        self.evening.access = structs.replace(self.evening.access, **changes)

    def change_occupant(self, seat: int, **changes: Any) -> None:
        seats = list(self.evening.seats)
        seats[seat - 1] = structs.replace(seats[seat - 1], **changes)
        self.evening.seats = tuple(seats)

    def change_conditions(self, **changes: Unpack[Conditions]) -> None:
        self.change_live(conditions=self.evening.live.conditions | changes)

    def call(self, key: str, seat: int) -> Cue:
        """A line that calls a player by seat and name."""
        return Cue(key, seat, self.evening.occupant(seat).name, take=self.take)

    @property
    def take(self) -> int:
        # The number of moves is public, so a line's wording may follow it.
        return len(self.evening.play.sheet.moves) if self.evening.play else 0

    def cut(self) -> None:
        self.cuts_speech = True

    def say(self, *cues: Cue) -> None:
        self.cues += cues

    def tell(self, *cues: Cue) -> None:
        """Say something beside the step. It stays on the screens a while, even if it is cut."""
        self.say(*cues)
        notices = (*self.evening.live.notices[-2:], Notice(cues, self.now + NOTICE_SECONDS))
        self.change_live(notices=notices)

    def insist(self, *cues: Cue) -> None:
        """Tell the table what nobody may keep from it. In a game, no press can cut this short."""
        self.tell(*cues)
        self.firm = self.firm or self.evening.in_game

    def enter(self, kind: Kind, *cues: Cue, seconds: float | None, **facts: Any) -> None:
        """Begin a step. Its `seconds` run once its cues are spoken; None waits for someone."""
        evening = self.evening
        cues = as_said_at(evening.settings.input, cues)
        if kind in NO_GAME or kind is Kind.OVER:
            evening.paused = None
        if evening.step.kind in EYES_CLOSED and kind not in EYES_CLOSED and kind is not Kind.OPEN:
            self._lower_thumbs()
            self.say(*OPEN_EYES)
        evening.step = Step(evening.step.id + 1, kind, cues, **facts)
        evening.timer = None if seconds is None else Timer(seconds, seconds)
        self.change_live(step_began=self.now, warned=False, window=Window())
        if not evening.paused or kind is Kind.VERDICT:
            self.say(*cues)

    def pause(self, why: str, *cues: Cue) -> None:
        if not self.evening.paused:
            self.cut()
            self._lower_thumbs()
            cues = (*cues, Cue("paused"))
            if self.evening.step.kind in EYES_CLOSED:
                cues += OPEN_EYES  # somebody has to find the button
        self.evening.paused = why
        self._hold_timer()
        if cues:
            self.tell(*cues)

    def resume(self) -> None:
        self.evening.paused = None
        # A new number, so that a doubled Next does not also skip the step.
        self.change_step(id=self.evening.step.id + 1)
        self.change_live(just_booted=False, notices=())
        self.say(Cue("resumed"))
        self.restate()

    def restate(self) -> None:
        """Say the step again. With eyes closed, close them again and restart the window."""
        evening, step = self.evening, self.evening.step
        self.cut()
        self._hold_timer()
        self.change_live(window=Window())
        if step.kind in EYES_CLOSED | WINDOWS and evening.timer:
            evening.timer = Timer(evening.timer.total, evening.timer.total)
        if step.kind is Kind.CLOSE:
            self.say(*step.cues)
            return
        if step.kind in EYES_CLOSED:
            self.say(*CLOSE_EYES, BEAT, BEAT)
        if look := steps_of(evening.edition).look(step.kind):
            self.say(*map(Cue, look.again))
        self.say(*(cue for cue in step.cues if cue.key not in SOUNDS))

    def _hold_timer(self) -> None:
        if self.evening.timer:
            self.evening.timer = self.evening.timer.held(self.now)

    def _lower_thumbs(self) -> None:
        # Eyes that open now would see whose thumb is up, or who is pointing.
        if self.evening.step.kind in SIGNALLING or hands_may_be_up(self.evening):
            self.say(*THUMBS_DOWN)
            self.firm = True
