"""The classic edition at the table."""

from collections.abc import Mapping
from typing import ClassVar

from companion.reading.declaring import Words
from companion.rules import Phase
from companion.table import Drill, Slide, StandardOrder, Terms, Vote

from .lines import PLAIN_LINES
from .recognition import Agents
from .rules import CLASSIC
from .slides import classic_slides


class ClassicSteps(StandardOrder):
    rules = CLASSIC
    name = Words("کلاسیک", "Classic")
    plain_lines: ClassVar[Mapping[str, str]] = PLAIN_LINES
    first_look = Agents
    drills: ClassVar[tuple[Drill, ...]] = (
        Drill("practice_shot", Phase.TURNS),
        Drill("practice_vote", Phase.VOTE, Vote()),
    )

    def slides(self, terms: Terms) -> tuple[Slide, ...]:
        return classic_slides(terms)
