"""`replay --narrate`: what the table would hear."""

from companion.editions import EDITION_STEPS
from companion.rules import Sheet
from companion.table import FakeClock, SheetPlayer
from companion.voice.playback import Recorder


def narrate(sheet: Sheet, lang: str) -> list[str]:
    """Raises IllegalMove."""
    clock = FakeClock()
    with Recorder(clock) as recorder:
        SheetPlayer(sheet, EDITION_STEPS, recorder, clock, lang).play()
        return recorder.transcript()
