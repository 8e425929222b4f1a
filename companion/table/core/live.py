"""Timers, and what holds only while the box is on."""

from collections.abc import Mapping
from datetime import datetime

from msgspec import Struct, field
from msgspec.structs import replace

from companion.rules import MOST_PLAYERS

from .conditions import Conditions
from .cues import Cue
from .settings import Settings


class Timer(Struct, frozen=True):
    total: float
    left: float
    since: float | None = None  # when `left` starts to run down; None while it is held

    @property
    def ends(self) -> float | None:
        return None if self.since is None else self.since + self.left

    def spent(self, now: float) -> float:
        return self.total - self.held(now).left

    def held(self, now: float) -> "Timer":
        spent = 0 if self.since is None else max(0, now - self.since)
        return replace(self, left=max(0, self.left - spent), since=None)


GRACE_SECONDS = 0.5  # a phone's idea of the table's clock is a little off


def too_late(at: float, deadline: float | None) -> bool:
    """A press is judged by when the finger went down, however late it arrives."""
    return deadline is not None and at > deadline + GRACE_SECONDS


def passed(time: float | None, now: float) -> bool:
    return time is not None and now >= time


class Link(Struct, frozen=True):
    """What the table knows of one seat's phone. `Reach` adds the seat's other devices."""

    connected: bool = False
    lost_at: float = 0  # when it was last found to be cut off
    awake: bool = False  # it last said that it was open on the player's page
    attending: bool = False  # it was so when eyes closed, and its holder has a pad too
    ready: bool = False  # its holder has tapped Ready for the shot or vote that is coming
    excused: bool = False  # it is cut off, and no longer waited for
    entered: bool = False  # the moderator enters this seat's answers, until eyes open


class Window(Struct):
    """One taking of the present step. It begins afresh whenever the step is said."""

    called: float | None = None  # when its line begins
    started: bool = False  # by a moderator who narrates, once he has said that line
    pressed: frozenset[int] = frozenset()  # shown to nobody
    stopped: Timer | None = None  # its clock, from when a hand stood in for a device
    ended: float | None = None  # its time is up, and it waits for the phones
    heard: frozenset[int] = frozenset()  # the seats whose phones have sent all that they had
    again: bool = False  # somebody had nothing to answer with
    named: int = 0  # how often the box has said whom it waits for
    complete: bool = False  # the wait is over, and the table is being told so


class Notice(Struct, frozen=True):
    cues: tuple[Cue, ...]
    until: float
    speaker: int | None = None  # whose words these are, if not the narrator's own


class Speech(Struct, frozen=True):
    id: int = 0
    cues: tuple[Cue, ...] = ()
    lang: str = "fa"
    cut: bool = False  # whether it broke off the one before
    ends: float = 0
    firm_until: float = 0  # nothing cuts it before this


class TimeTold(Struct, frozen=True):
    time: datetime  # by the console's phone, in its zone
    at: float


class Live(Struct):
    """It is never saved."""

    links: tuple[Link, ...] = (Link(),) * MOST_PLAYERS
    pads: frozenset[str] = frozenset()  # the number pads that are plugged in
    window: Window = field(default_factory=Window)
    conditions: Conditions = field(default_factory=Conditions)
    notices: tuple[Notice, ...] = ()
    speech: Speech = Speech()
    prompt: tuple[Cue, ...] = ()  # what a moderator who narrates has to say
    confirming: tuple[str, int, float] | None = None  # what, after how many moves, until when
    step_began: float = 0
    first_id: int = 0  # a press that names this step id, or a later one, is for the present step
    deadline: float | None = None  # when a choice that the step offered lapsed
    next_pressed: float | None = None  # when the moderator last moved the table on
    warned: bool = False
    time_added: tuple[int, float] | None = None  # at which step, and when
    just_booted: bool = False
    time_told: TimeTold | None = None
    settings_told: tuple[Settings, int] | None = None  # at the last deal, and to how many
    parts: Mapping[type, Struct] = field(default_factory=dict)  # each feature's own state
