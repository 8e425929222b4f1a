"""What an edition declares for the table."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct, field

from companion.rules import RoleKey
from companion.table.core.step import Kind

from .lesson import Drill, Slide, Terms


class Look(NamedTuple):
    """One step of the recognition."""

    kind: Kind
    lines: tuple[str, ...]
    seconds: float
    again: tuple[str, ...] = ()  # said first when it is resumed, to open the right eyes
    wakes: tuple[RoleKey, ...] = ()  # whose eyes are open
    thumbs: tuple[RoleKey, ...] = ()


class EditionSteps(Struct, frozen=True):
    recognition: tuple[Look, ...]  # the last one lowers every thumb
    announcement: str  # the line that opens one
    slides: Callable[[Terms], tuple[Slide, ...]]
    drills: tuple[Drill, ...]  # in the order of a round
    at_the_deal: tuple[str, ...] = ()  # the lines that name the edition
    house_lines: Mapping[str, str] = field(default_factory=dict)  # house rules told in other words

    def look(self, kind: Kind) -> Look | None:
        return next((look for look in self.recognition if look.kind is kind), None)
