"""The Reinhart edition at the table. flow/night.py and flow/chaos.py run its own two phases."""

from companion.editions import Role
from companion.table.core.step import Purpose

from .classic import CLASSIC_STEPS
from .lesson import Drill
from .reinhart_slides import reinhart_slides
from .steps import EditionSteps

_AGENTS, _KESSLER, *_REST = CLASSIC_STEPS.recognition
_SHOT, _VOTE = CLASSIC_STEPS.drills
_AWAKE = (Role.REINHART, Role.GESTAPO)

REINHART_STEPS = EditionSteps(
    recognition=(
        _AGENTS._replace(lines=("agents_reinhart",), wakes=_AWAKE),
        _KESSLER._replace(again=("agents_reinhart_again",), wakes=_AWAKE),
        *_REST,
    ),
    announcement="status",
    slides=reinhart_slides,
    drills=(_SHOT, Drill(Purpose.NIGHT, "practice_night"), _VOTE),
    at_the_deal=("edition_reinhart",),
    house_lines={"reveal": "house_reveal_sides"},
)
