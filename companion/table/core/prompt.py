"""A moderator who narrates reads the prompt: which steps wait for him, and what the box says."""

from .cues import SOUNDS, Cue
from .evening import Evening

# What he needs to hear when he has no console to read from.
_BOX_LINES = ("box_", "trouble_", "pairing_open", "console_paired", "undo_confirm")
# Whoever has just taken a phone must not be the only one to be told of it.
_PHONE_LINES = ("console_back", "phone_back", "house_phone_paired")


def prompted(evening: Evening) -> bool:
    """A console that the table does not trust cannot keep the box quiet."""
    return evening.narrated and evening.console_trusted and evening.play is not None


def reads_prompt(evening: Evening) -> bool:
    """While his phone goes round the table he has nothing to read from, so the box speaks."""
    return prompted(evening) and evening.access.console not in evening.access.lent


def next_starts_step(evening: Evening) -> bool:
    return _paced(evening) and evening.step.runs_fixed


def waits_for_moderator(evening: Evening) -> bool:
    """Whether the step's timer stands until his Next. A speech's runs down first."""
    if not (_paced(evening) and evening.timer):
        return False
    return evening.timer.left <= 0 if evening.step.is_speech else not evening.live.window.started


def _paced(evening: Evening) -> bool:
    return prompted(evening) and evening.timer is not None and evening.live.window.ended is None


def left_to_the_box(cues: tuple[Cue, ...]) -> tuple[Cue, ...]:
    # The bell would open eyes before he has had the hands lowered.
    unheard = ("beat", "sound_open") if Cue("thumbs_down") in cues else ("beat",)
    kept = (
        cue for cue in cues if cue.key in SOUNDS or cue.key.startswith(_BOX_LINES + _PHONE_LINES)
    )
    return tuple(cue for cue in kept if cue.key not in unheard)
