"""The voice that comes with the box: sounds/voice/, as scripts/voice/draw.py leaves it."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path

from msgspec import Struct

from companion.table import name_key
from companion.voice.script import Phrase

from .clip import Clip

FOLDER = Path(str(files("companion.sounds"))) / "voice"


class Drawn(Struct, frozen=True):
    """An entry of an index, for the .ogg file that has its name."""

    text: str
    pronunciation: str
    recipe: str  # a digest of the model, the voice and their settings
    frames: int


def read_index(folder: Path) -> dict[str, Drawn]:
    try:
        entries = json.loads((folder / "index.json").read_bytes())
    except FileNotFoundError:
        return {}
    return {name: Drawn(*entry) for name, entry in entries.items()}


def shipped_line(phrase: Phrase, lang: str) -> Clip | None:
    """None for words that were not drawn, such as a café's own."""
    drawn = _lines(lang).get(phrase.id)
    if not drawn or drawn.text != phrase.written:
        return None
    return Clip(FOLDER / lang / f"{phrase.id}.ogg", "shipped", shipped_frames=drawn.frames)


def shipped_name(name: str, lang: str) -> Clip | None:
    if not (found := _names(lang).get(name_key(name))):
        return None
    return Clip(FOLDER / lang / "names" / f"{found[0]}.ogg", "shipped", shipped_frames=found[1])


@cache
def _lines(lang: str) -> dict[str, Drawn]:
    return read_index(FOLDER / lang)


@cache
def _names(lang: str) -> dict[str, tuple[str, int]]:
    """A name's text is all of its spellings, with commas between."""
    return {
        name_key(spelling): (file, drawn.frames)
        for file, drawn in read_index(FOLDER / lang / "names").items()
        for spelling in drawn.text.split(",")
    }
