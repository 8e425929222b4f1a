"""The small facts that a game is made of."""

from enum import StrEnum

from msgspec import Struct

from .roles import RoleKey, Side


class Ending(StrEnum):
    """Those that editions share. An edition may have more."""

    LAST_STAND = "last_stand"
    PILOT_KILLED = "pilot_killed"
    PILOT_EXPELLED = "pilot_expelled"
    GESTAPO_OUT = "gestapo_out"
    RESCUE_OUT = "rescue_out"
    PARITY = "parity"
    BULLETS_OUT = "bullets_out"
    STALEMATE = "stalemate"
    CALLED = "called"


class Phase(StrEnum):
    """A part of a round. An edition's `round_order` lists these, and any of its own."""

    TURNS = "turns"
    VOTE = "vote"
    # These take no move, so a game never rests in them.
    RECOGNITION = "recognition"
    ANNOUNCEMENT = "announcement"


class Fate(StrEnum):
    """Why the target of a shot stays or leaves."""

    SELF_SAVE = "self_save"
    NAMED_DOCTOR = "named_doctor"
    VEST = "vest"
    SAVED = "saved"
    KILLED = "killed"
    BEYOND_HELP = "beyond_help"  # one whom no doctor may save
    NO_HELP_LEFT = "no_help_left"

    @property
    def fatal(self) -> bool:
        return self in (Fate.KILLED, Fate.BEYOND_HELP, Fate.NO_HELP_LEFT)


class Counts(Struct, frozen=True):
    """Since the deal."""

    shots: int
    talks: int
    owner_guns: int


class Announcement(Struct, frozen=True):
    """What the table is told of those who have left, and no more."""

    seats: tuple[int, ...]
    identities: tuple[str, ...]  # alphabetical, so as not to say whose is whose, unless `by_name`
    by_name: bool
    counts: Counts | None = None


class Outcome(Struct, frozen=True):
    winner: Side
    ending: str


class Player(Struct, frozen=True):
    seat: int
    role: RoleKey
    side: Side | None
    armed: bool
    vest: bool
    in_game: bool = True
    given_gun: bool = False  # in a talk, or so both were told
    shot_at: bool = False
