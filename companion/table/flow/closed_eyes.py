"""Into and out of the dark, whatever eyes close for."""

from typing import Any, assert_never

from companion.table.core.awaited import hands_may_be_up
from companion.table.core.cues import Cue
from companion.table.core.draft import CLOSE_EYES, OPEN_EYES, THUMBS_DOWN, Draft
from companion.table.core.equipment import needing_ready, votes_at_once
from companion.table.core.step import Kind, Purpose
from companion.table.editions import steps_of

from .ticks import begin_ticks

SETTLE_SECONDS = 2  # for eyes to close, or for news to sink in
READY_SECONDS = 20


def in_hand(draft: Draft) -> dict[str, Any]:
    """What the steps of one shot, vote or night hand on to each other."""
    names = ("purpose", "seat", "other", "guess", "accusations")
    return {name: getattr(draft.evening.step, name) for name in names}


def get_ready(draft: Draft, purpose: Purpose, **facts: Any) -> None:
    if needing_ready(draft.evening, facts.get("other")):
        draft.enter(Kind.READY, Cue("ready"), seconds=READY_SECONDS, purpose=purpose, **facts)
    else:
        begin_asking(draft, purpose, **facts)


def begin_asking(draft: Draft, purpose: Purpose, **facts: Any) -> None:
    """Once everyone is ready."""
    if purpose is Purpose.VOTE and votes_at_once(draft.evening):
        begin_ticks(draft)
    else:
        close_eyes(draft, purpose, **facts)


def close_eyes(draft: Draft, purpose: Purpose, **facts: Any) -> None:
    cues: tuple[Cue, ...]
    match purpose:
        case Purpose.RECOGNITION:
            cues = CLOSE_EYES
        case Purpose.SHOT:
            cues = (Cue("shot_at", facts["other"]), Cue("sound_shot"), *CLOSE_EYES)
        case Purpose.VOTE:
            cues = (*CLOSE_EYES, Cue("vote"))
        case Purpose.NIGHT:
            cues = (Cue("night"), *CLOSE_EYES)
        case _:
            assert_never(purpose)
    draft.enter(Kind.CLOSE, *cues, seconds=SETTLE_SECONDS, purpose=purpose, **facts)


def open_eyes(draft: Draft, **answers: Any) -> None:
    if hands_may_be_up(draft.evening):
        draft.say(*THUMBS_DOWN)
        draft.firm = True
    draft.enter(Kind.OPEN, *OPEN_EYES, seconds=0, **in_hand(draft), **answers)


def next_look(draft: Draft) -> None:
    """Go on with the edition's recognition, from the closing of eyes or from one of its steps."""
    looks = steps_of(draft.evening.edition).recognition
    place = [Kind.CLOSE, *(look.kind for look in looks)].index(draft.evening.step.kind)
    if place == len(looks):
        draft.change_play(recognition_held=True)
        open_eyes(draft)
        return
    look = looks[place]
    draft.enter(look.kind, *map(Cue, look.lines), seconds=look.seconds, purpose=Purpose.RECOGNITION)
    if look is looks[-1]:
        draft.firm = True  # or eyes would open on raised thumbs
