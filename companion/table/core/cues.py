"""Everything that the table can hear. A cue is built from public facts alone."""

from msgspec import Struct
from msgspec.structs import replace

from .settings import Input


class Cue(Struct, frozen=True, array_like=True):
    key: str  # a line, or one of SOUNDS
    seat: int | None = None
    name: str = ""  # of the player in that seat, where there is time to say it
    number: int | None = None
    take: int = 0  # picks among a line's wordings
    short: bool = False  # the table has heard it before, so its short form will do


SOUNDS = ("sound_close", "sound_open", "sound_warning", "sound_time_up", "sound_shot", "beat")
BEAT = Cue("beat")
CLOSE_EYES = (Cue("sound_close"), Cue("close_eyes"))
OPEN_EYES = (Cue("sound_open"), Cue("open_eyes"))
MOST_NAMED = 3

_WITHOUT_PHONES = {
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
    """Some lines are said differently where players have no phones."""
    return tuple(replace(cue, key=_WITHOUT_PHONES[table].get(cue.key, cue.key)) for cue in cues)


def first_few(key: str, seats: list[int]) -> list[Cue]:
    """The same line for each of the first few seats. The screens list them all."""
    return [Cue(key, seat) for seat in seats[:MOST_NAMED]]
