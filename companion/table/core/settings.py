"""What a café chooses: the size of the table, its language, timers and house rules."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any

from companion.editions import CLASSIC, EDITIONS
from companion.reading import Field
from companion.rules import FEWEST_PLAYERS, HOUSE_CHOICES, MOST_PLAYERS, HouseRules

from .names import LONGEST_NAME, tidy_name
from .presets import PRESETS

LANGUAGES = ("fa", "en")


class Input(StrEnum):
    """What the table plays with. Any seat may still have a phone or a pad of its own."""

    PHONES = "phones"
    HOUSE_PHONE = "house_phone"  # and pads
    HANDS = "hands"


class Voting(StrEnum):
    BLIND = "blind"  # eyes closed, one candidate after another
    AT_ONCE = "at_once"  # eyes open, in one window


@dataclass(frozen=True, slots=True)
class Timers:
    """Seconds, counted from the end of the step's line."""

    speech: float = 60
    draw: float = 30
    talk: float = 90
    guess: float = 10
    doctor: float = 4
    ballot: float = 3
    ticks: float = 15


TIMER_RANGES = {
    "speech": (10, 600),
    "draw": (10, 600),
    "talk": (20, 600),
    "guess": (5, 60),
    "doctor": (3, 60),
    "ballot": (2, 60),
    "ticks": (10, 60),
}


@dataclass(frozen=True, slots=True)
class Settings:
    players: int = 10
    moderator: bool = True
    lang: str = "fa"
    volume: int = 80
    table_name: str = ""  # tells this box's cards and games from another's
    edition: str = CLASSIC.key
    input: Input = Input.PHONES
    paper_cards: bool = False  # at a table of hands: the café deals, and the moderator enters it
    preset: str = "standard"  # the last one chosen; any of its keys may have been changed since
    vote: Voting = Voting.BLIND
    practice: bool = False  # before an evening's first deal
    timers: Timers = field(default_factory=Timers)
    rules: HouseRules = field(default_factory=HouseRules)

    @property
    def moderated(self) -> bool:
        """Hands always have a moderator, who enters them."""
        return self.moderator or self.input is Input.HANDS

    @property
    def deals_paper(self) -> bool:
        return self.paper_cards and self.input is Input.HANDS


def read_settings(written: Field, base: Settings) -> Settings:
    """`base`, changed by whichever keys were written. A preset comes first, so any key beats it."""
    changes: dict[str, Any] = {}
    keys = written.table([f.name for f in fields(Settings)])
    if "preset" in keys:
        changes["preset"] = keys["preset"].choice(PRESETS)
        base = read_settings(Field(PRESETS[changes["preset"]]), base)
    for key, value in keys.items():
        match key:
            case "players":
                changes[key] = value.integer(FEWEST_PLAYERS, MOST_PLAYERS)
            case "input":
                changes[key] = value.choice(Input)
            case "vote":
                changes[key] = value.choice(Voting)
            case "moderator" | "practice" | "paper_cards":
                changes[key] = value.flag()
            case "lang":
                changes[key] = value.choice(LANGUAGES)
            case "edition":
                changes[key] = value.choice(EDITIONS)
            case "volume":
                changes[key] = value.integer(0, 100)
            case "table_name":
                name = Field(tidy_name(value.text()), value.file, value.place)
                changes[key] = name.text(LONGEST_NAME)
            case "timers":
                timers = value.table(TIMER_RANGES).items()
                seconds = {name: timer.number(*TIMER_RANGES[name]) for name, timer in timers}
                changes[key] = replace(base.timers, **seconds)
            case "rules":
                changes[key] = read_house_rules(value, base.rules)
    return replace(base, **changes)


def read_house_rules(written: Field, base: HouseRules) -> HouseRules:
    changes: dict[str, Any] = {}
    for key, value in written.table([f.name for f in fields(HouseRules)]).items():
        if key in HOUSE_CHOICES:
            changes[key] = value.choice(HOUSE_CHOICES[key])
        else:
            changes[key] = value.flag() if key == "doctor_counts" else value.integer()
    return replace(base, **changes)
