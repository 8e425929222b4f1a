"""What a backup holds. These names and shapes are a stored format: see docs/builder/upkeep.md."""

import re
from collections.abc import Callable
from datetime import date
from typing import Literal

from msgspec import Struct, to_builtins

from companion.admin.messages import Message
from companion.reading import Field
from companion.rules import MOST_PLAYERS
from companion.store import CAFE_FOLDER
from companion.table import Access, Chance, Evening, Settings, read_settings

KIND, FORMAT = "secret-army-backup", 1
LARGEST_BACKUP = 500 * 1024 * 1024  # zipped, and unzipped
MOST_FILES = 20_000

ABOUT, CONFIG, LEAGUE, TABLE = "backup.json", "config.toml", "league.db", "table.json"
PROFILE, PACK = "profile.toml", "voice-pack"
SINGLE_FILES = (ABOUT, CONFIG, LEAGUE, TABLE, PROFILE)

RECORDINGS, VOICES = "recordings", "voices"
# Whatever lies in these folders of the data folder is backed up, restored and reset.
OWN_FOLDERS = (RECORDINGS, CAFE_FOLDER, VOICES)
DATABASES = ("journal.*", "league.db*", "league.backup*")

Progress = Callable[[float], object]


class Lack(Struct, frozen=True):
    """Something of the café's that a backup does not hold."""

    what: Literal["settings", "cards", "pack", "files"]
    names: tuple[str, ...] = ()  # the first few of `count`
    count: int = 1

    def message(self) -> Message:
        names = " · ".join(self.names)
        return Message(f"owner_backup.lacks_{self.what}", names=names, count=self.count)


class About(Struct, frozen=True):
    kind: str
    format: int
    made: date
    table_name: str
    games: int
    recordings: int
    lacks: tuple[Lack, ...] = ()


def is_recording(name: str) -> bool:
    return name.startswith((f"{RECORDINGS}/", f"{PACK}/")) and not name.endswith(".json")


def write_table(evening: Evening) -> dict[str, object]:
    """Built from the fields that it may hold: no game, player, phone or console's link."""
    return {
        "cards": evening.access.cards,
        "printed_for": evening.access.printed_for,
        "pads": dict(evening.pads),
        "settings": to_builtins(evening.settings),
        "configured": to_builtins(evening.configured),
    }


def read_table(written: Field) -> Evening:
    """An empty lobby with those cards, and new links for the console. Raises BadInput."""
    names = ("cards", "printed_for", "pads", "settings", "configured")
    keys, token = written.table(names, required=names), Chance().token
    cards = tuple(card.text() for card in keys["cards"].items())
    if len(cards) != MOST_PLAYERS or not all(re.fullmatch(r"[\w-]{16,64}", card) for card in cards):
        raise keys["cards"].error("these are not seat cards")
    return Evening(
        Access(cards, token(), token(), printed_for=keys["printed_for"].text()),
        read_settings(keys["settings"], Settings()),
        read_settings(keys["configured"], Settings()),
        pads=tuple((pad, seat.integer(0, MOST_PLAYERS)) for pad, seat in keys["pads"].entries()),
    )
