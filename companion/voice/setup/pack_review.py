"""What is wrong with a recorded pack, and what it still lacks."""

from difflib import get_close_matches
from pathlib import Path

from msgspec import Struct

from companion.voice.audio import RATE, Unusable, decode, master
from companion.voice.clips import Pack
from companion.voice.script import Phrase, Script

# A take this many times its line's usual length, and 2 s more, holds something else too.
_TOO_LONG = 2


class Review(Struct, frozen=True):
    recorded: int
    missing: list[Phrase]  # second wordings are never missed
    faults: dict[Path, str]  # these files are not played
    doubts: dict[Path, str]  # these are


def review(pack: Pack, words: Script) -> Review:
    phrases = {phrase.id: phrase for phrase in words.all_phrases()}
    faults, doubts = dict(pack.skipped), {}
    seconds: dict[Path, float] = {}
    for id, file in pack.lines.items():
        if id not in phrases:
            nearest = get_close_matches(id, phrases, n=1)
            hint = f'; did you mean "{nearest[0]}"?' if nearest else ""
            faults[file] = f"no line has this name{hint}"
    for file in (*pack.lines.values(), *pack.names.values()):
        if file not in faults:
            try:
                seconds[file] = len(master(decode(file))) / RATE
            except Unusable as error:
                faults[file] = str(error)
    usable = {id: file for id, file in pack.lines.items() if file in seconds}
    for id, file in usable.items():
        usual = words.seconds(phrases[id])
        if seconds[file] > _TOO_LONG * usual + 2:
            doubts[file] = f"{seconds[file]:.0f} s long, for a line of about {usual:.0f} s"
    missing = [phrase for phrase in words.all_phrases(variety=False) if phrase.id not in usable]
    return Review(len(usable), missing, faults, doubts)
