"""The lines that are said differently where players have no phones."""

from companion.table.core.cues import Cue
from companion.table.core.settings import Input

_INSTEAD = {
    Input.PHONES: {},
    Input.HOUSE_PHONE: {"welcome": "welcome_no_phones"},
    Input.HANDS: {
        "welcome": "welcome_no_phones",
        "guess": "point_at_doctor",
        "doctor": "doctor_hands",
        "vote": "vote_hands",
        "briefing_10": "brief_shot_hands",
        "brief_vote_blind": "brief_vote_hands",
        "practice_shot": "practice_shot_hands",
    },
}


def as_said_at(table: Input, cues: tuple[Cue, ...]) -> tuple[Cue, ...]:
    return tuple(cue._replace(key=_INSTEAD[table].get(cue.key, cue.key)) for cue in cues)
