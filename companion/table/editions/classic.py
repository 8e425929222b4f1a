"""The classic edition at the table."""

from companion.editions import Role
from companion.table.core.step import Kind, Purpose

from .classic_slides import classic_slides
from .lesson import Drill
from .steps import EditionSteps, Look

CLASSIC_STEPS = EditionSteps(
    recognition=(
        Look(Kind.AGENTS, ("agents",), 6, wakes=(Role.GESTAPO,)),
        Look(
            Kind.KESSLER,
            ("kessler",),
            6,
            again=("agents_again",),
            wakes=(Role.GESTAPO,),
            thumbs=(Role.KESSLER,),
        ),
        # A slow agent must not still be looking when the next thumbs go up.
        Look(
            Kind.CURTIS,
            ("agents_done", "beat", "beat", "curtis"),
            8,
            wakes=(Role.CURTIS,),
            thumbs=(Role.DOCTOR, Role.PILOT, Role.KESSLER),
        ),
        Look(Kind.RECOGNITION_DONE, ("recognition_done",), 2),
    ),
    announcement="announce",
    slides=classic_slides,
    drills=(Drill(Purpose.SHOT, "practice_shot"), Drill(Purpose.VOTE, "practice_vote")),
)
