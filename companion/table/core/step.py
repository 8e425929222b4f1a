"""One step of the evening, and its timer."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.rules import RoleKey

from .cues import Cue


class Kind(StrEnum):
    LOBBY = "lobby"
    PADS = "pads"  # "seat three, press a key"
    BRIEFING = "briefing"
    DRILL = "drill"  # the practice says what comes next, or shows what was answered
    ROLES = "roles"
    TURN = "turn"
    TALK = "talk"
    DRAW = "draw"
    AIM = "aim"  # the draw's time is up and there is no target yet; or the choice of chaos
    READY = "ready"
    CLOSE = "close"
    AGENTS = "agents"
    KESSLER = "kessler"
    CURTIS = "curtis"
    RECOGNITION_DONE = "recognition_done"
    GUESS = "guess"
    DOCTOR = "doctor"
    BALLOT = "ballot"
    TICKS = "ticks"  # the vote at once
    NIGHT = "night"
    NIGHT_DONE = "night_done"
    OPEN = "open"
    VERDICT = "verdict"
    ANNOUNCE = "announce"
    CHAOS = "chaos"
    PLEA = "plea"  # a speech of chaos
    OVER = "over"
    STORY = "story"


class Purpose(StrEnum):
    """Why eyes close."""

    RECOGNITION = "recognition"
    SHOT = "shot"
    VOTE = "vote"
    NIGHT = "night"


RECOGNITION = frozenset({Kind.AGENTS, Kind.KESSLER, Kind.CURTIS, Kind.RECOGNITION_DONE})
WINDOWS = frozenset({Kind.GUESS, Kind.DOCTOR, Kind.BALLOT, Kind.TICKS, Kind.NIGHT})
SIGNALLING = RECOGNITION | {Kind.NIGHT, Kind.NIGHT_DONE}  # some eyes are open, or hands up
EYES_CLOSED = SIGNALLING | (WINDOWS - {Kind.TICKS}) | {Kind.CLOSE}
SPEECHES = frozenset({Kind.TURN, Kind.DRAW, Kind.TALK, Kind.PLEA})
BETWEEN_GAMES = frozenset({Kind.LOBBY, Kind.STORY})
NO_GAME = BETWEEN_GAMES | {Kind.PADS, Kind.BRIEFING}
IN_GAME = frozenset(Kind) - NO_GAME
IN_PLAY = IN_GAME - {Kind.OVER}


class Conversation(Struct, frozen=True):
    """How far a private talk has come."""

    asked: bool = False
    claim: str | None = None
    proposer: int | None = None  # who waits for the other to agree to a gun
    giver: int | None = None
    gun: bool | None = None  # the owner's answer
    returned: tuple[int, ...] = ()


class Accusation(NamedTuple):
    """What one seat has chosen so far in the emergency night. Neither is a pass."""

    seat: int  # MODERATOR_PAD for what the moderator entered
    target: int | None = None
    role: RoleKey | None = None


class Step(Struct, frozen=True):
    id: int = 1
    kind: Kind = Kind.LOBBY
    cues: tuple[Cue, ...] = ()
    seat: int | None = None  # the speaker, inviter, shooter or candidate
    other: int | None = None  # the guest or target
    purpose: Purpose | None = None
    ready: tuple[int, ...] = ()
    late: bool = False  # the turn is too far on for an invitation
    silent: bool = False  # the turn's speech is lost
    pads_before: tuple[tuple[str, int], ...] = ()  # while pads are tied, what Cancel restores
    slide: int = 0  # of the briefing
    # The rest is secret.
    speaking: bool = False
    talk: Conversation | None = None
    guess: int | None = None
    guessed: bool = False
    presses: tuple[tuple[int, bool], ...] = ()
    entered: tuple[int, ...] = ()  # the seats whose answer the moderator entered
    save: bool = False
    ballots: tuple[tuple[int, tuple[int, ...]], ...] = ()
    ticks: tuple[tuple[int, tuple[int, ...]], ...] = ()  # each voter, and whom they ticked
    accusations: tuple[Accusation, ...] = ()

    def accusation(self, seat: int) -> Accusation | None:
        return next((made for made in self.accusations if made.seat == seat), None)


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
