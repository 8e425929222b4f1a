"""The order in which to record: first what every game says."""

from typing import Literal

from msgspec import Struct

from companion.editions import ESSENTIAL_LINES
from companion.rules import MOST_PLAYERS
from companion.voice.clips import OwnLines
from companion.voice.script import script

LINES_A_PAGE = 10

# After the seats. With these, a standard game is in the café's voice from the deal to the winner.
ESSENTIAL = (
    *("close_eyes", "open_eyes", "turn", "turn_first", "candidate", "vote", "voted_out"),
    *("nobody_leaves", "draw", "aim", "shot_at", "guess", "doctor", "stays", "leaves"),
    *("talk_host", "talk_guest", "talk_over", "dealt", "round_first", "round", "ready"),
    *ESSENTIAL_LINES,
    *("winner_gestapo", "winner_rescue", "paused", "resumed"),
)
_ESSENTIAL_ROUNDS = range(2, 7)


Place = Literal["alone", "number", "beside_number"]


class Line(Struct, frozen=True):
    id: str
    text: str
    essential: bool
    recorded: bool
    reworded: bool
    place: Place  # "number" is a seat, a number or a round

    @property
    def rewordable(self) -> bool:
        """Screens show a number as figures."""
        return self.place != "number"


def lines_to_record(own: OwnLines) -> list[Line]:
    """Each line's first wording: a café's voice keeps to the wordings that it has."""
    standard = script(own.script.lang)
    phrases = {phrase.id: phrase for phrase in own.script.all_phrases(variety=False)}
    for key in standard.short_forms:
        phrases |= {phrase.id: phrase for phrase in own.script.phrases_of(key, short=True)}
    places: dict[str, Place] = {
        part.id: "beside_number" if len(row) > 1 else "alone"
        for wordings in (*standard.lines.values(), *standard.short_forms.values())
        for row in wordings[0].rows
        for part in row
        if part.id
    }
    essential = [
        *(f"seat_{seat}" for seat in range(1, MOST_PLAYERS + 1)),
        *(phrase.id for key in ESSENTIAL for phrase in standard.phrases_of(key)),
        *(f"round_{number}" for number in _ESSENTIAL_ROUNDS),
    ]
    return [
        Line(
            id,
            phrases[id].written,
            essential=id in essential,
            recorded=id in own.takes,
            reworded=id in own.rewordings,
            place=places.get(id, "number"),
        )
        for id in dict.fromkeys([*essential, *places, *phrases])
    ]
