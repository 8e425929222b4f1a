"""Which music plays. It reads only what the table screen shows, so it tells no secret."""

from companion.table.core import Evening

_OF_STEPS = {"talk": "talk", "over": "ending", "story": "ending"}


def music_scene(evening: Evening) -> str | None:
    if evening.paused or not evening.settings.music:
        return None
    if evening.eyes_closed:
        return "closed_eyes"
    if evening.step.kind == "lobby":
        return "lobby" if any(occupant.confirmed for occupant in evening.seats) else None
    return _OF_STEPS.get(evening.step.kind)
