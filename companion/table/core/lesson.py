"""What an edition declares to teach itself: the briefing's slides."""

from msgspec import Struct

from companion.rules import HouseRules

from .cues import Cue
from .lines import NUMBERS


class Terms(Struct, frozen=True):
    """How this table will play."""

    rules: HouseRules
    votes_at_once: bool
    has_phones: bool
    invite_seconds: float


class Panel(Struct, frozen=True):
    """One picture of a slide."""

    label: str  # in web/lesson/words/lesson.toml
    art: tuple[str, ...]  # roles, and the drawings of web/lesson/lesson.svg


class Slide(Struct, frozen=True):
    key: str  # names its title
    panels: tuple[Panel, ...]
    cues: tuple[Cue, ...]


def panel(label: str, *art: str) -> Panel:
    return Panel(label, art)


def said(*lines: str | Cue | bool) -> tuple[Cue, ...]:
    """A line that these rules do not call for is given as False."""
    given = (line for line in lines if not isinstance(line, bool))
    return tuple(Cue(line) if isinstance(line, str) else line for line in given)


def quiet_rounds_cue(rounds: int) -> Cue:
    if rounds in NUMBERS["house_quiet_rounds"]:
        return Cue("house_quiet_rounds", number=rounds)
    return Cue("house_quiet_never")  # none, or more than any evening holds
