"""A wiring profile: what is on which pin."""

import re
from importlib.resources import as_file, files
from pathlib import Path

from msgspec import Struct, field

from companion.reading import Field, read_toml
from companion.rules import MOST_PLAYERS
from companion.table import MODERATOR

from .lamps import Lamps

FORMAT = 1
BUILT_IN = ("arcade", "numpads")
MODERATOR_BUTTONS = ("next", "back", "pause")
SEAT_BUTTONS = ("yes", "no")

LAST_PIN = 27
RESERVED_PINS = (0, 1)
PULLED_UP_PINS = (2, 3)


class Button(Struct, frozen=True):
    name: str
    seat: int = MODERATOR

    def __str__(self) -> str:
        return f"seat {self.seat} {self.name.title()}" if self.seat else self.name.title()


class Profile(Struct, frozen=True):
    """Pins go by their GPIO numbers, not by their places on the header."""

    numpads: bool = False
    buttons: dict[Button, int] = field(default_factory=dict)
    lamps: dict[str, int] = field(default_factory=dict)

    @property
    def seats(self) -> list[int]:
        """Those with a two-button pad."""
        return sorted({button.seat for button in self.buttons if button.seat})


def load_profile(name_or_path: str | Path) -> Profile:
    """A bare word is a built-in profile. Raises BadInput."""
    if isinstance(name_or_path, str) and re.fullmatch(r"[\w-]+", name_or_path):
        name = Field(name_or_path, place="profile").choice(BUILT_IN)
        with as_file(files("companion.hardware") / name / "profile.toml") as path:
            return _read(read_toml(path))
    return _read(read_toml(Path(name_or_path)))


def _read(written: Field) -> Profile:
    for key, value in written.entries():
        if key.casefold() == "format" and value.integer(1) > FORMAT:
            raise value.error(f"this version reads format {FORMAT}; upgrade secret-army")
    keys = written.table(["format", "numpads", "moderator", "buttons", "lamps"])
    if not keys.keys() - {"format"}:
        raise written.error("wires nothing; give numpads, [moderator], [buttons] or [lamps]")
    used: dict[int, str] = {}
    moderator = keys.get("moderator", Field({})).table(MODERATOR_BUTTONS)
    buttons = {Button(name): _pin(pin, used) for name, pin in moderator.items()}
    for seat, pad in _pads(keys["buttons"]) if "buttons" in keys else ():
        pins = pad.table(SEAT_BUTTONS, required=SEAT_BUTTONS)
        buttons |= {Button(name, seat): _pin(pins[name], used) for name in SEAT_BUTTONS}
    lamps = {}
    for name, pin in keys.get("lamps", Field({})).table(Lamps.__struct_fields__).items():
        lamps[name] = _pin(pin, used)
        if lamps[name] in PULLED_UP_PINS:
            raise pin.error(f"GPIO {lamps[name]} has a fixed pull-up, so it suits only a button")
    return Profile("numpads" in keys and keys["numpads"].flag(), buttons, lamps)


def _pads(written: Field) -> list[tuple[int, Field]]:
    count, pads = None, {}
    for key, value in written.entries():
        if key.casefold() == "seats":
            count = value.integer(1, MOST_PLAYERS)
            continue
        if not key.strip().isdecimal():
            raise value.error('unknown key; expected "seats" or the number of a seat')
        seat = Field(key, value.file, value.place).integer(1, MOST_PLAYERS)
        if seat in pads:
            raise value.error(f"seat {seat} is given twice")
        pads[seat] = value
    if count is None:
        raise written.error('"seats" is missing: how many seats have two buttons?')
    for seat, value in pads.items():
        if seat > count:
            raise value.error(f"there is no seat {seat}, since seats = {count}")
    if missing := [seat for seat in range(1, count + 1) if seat not in pads]:
        raise written.error(f"seat {missing[0]} is missing, though seats = {count}")
    return sorted(pads.items())


def _pin(written: Field, used: dict[int, str]) -> int:
    if isinstance(written.value, str):
        number = re.sub(r"(?i)^\s*(gpio|bcm)", "", written.value)
        written = Field(number, written.file, written.place)
    pin = written.integer()
    if pin > LAST_PIN:
        raise written.error(
            f"the header has GPIO 2 to {LAST_PIN}, not {pin}; "
            "give the GPIO number, not the pin's place on the header"
        )
    if pin in RESERVED_PINS:
        raise written.error(f"GPIO {pin} is reserved for add-on boards; use 2 to {LAST_PIN}")
    if pin in used:
        raise written.error(f"GPIO {pin} is used twice, here and by {used[pin]}")
    used[pin] = written.place
    return pin
