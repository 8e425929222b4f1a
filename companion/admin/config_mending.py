"""Finding each line of the settings file that would stop a start, and mending only those."""

import json
import os
import re
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.devices.profile import load_profile
from companion.reading import LARGEST_FILE, BadInput, ascii_digits, parse_toml
from companion.reading.declaring import Section

from .config import KEYS, proper_key
from .config_file import config_in, edited
from .config_template import template, toml_value

MOST_MISTAKES, MOST_LINES = 40, 500  # with more, it is hardly a settings file
LEFT_OUT = "# left out, as a mistake: "

_ASSIGNMENT = re.compile(r"\s*([\w. -]{1,80})=(.*)")
_IN_ANY_QUOTES = re.compile(r"""["'“”‘’«»]?(.*?)["'“”‘’«»]?(\s#.*)?""")
_HEADINGS = [key for key, one in KEYS.items() if isinstance(one, Section)]

# "respelt" and "moved" keep what the line meant.
Cure = Literal["respelt", "moved", "left_out"]


class Mistake(Struct, frozen=True):
    line: int
    key: str  # of the setting that the line is about, dotted; empty if there is none
    cure: Cure


class Mending(Struct, frozen=True):
    text: str  # which the box can start on
    mistakes: tuple[Mistake, ...] = ()
    unreadable: bool = False  # nothing could be saved of it, and `text` is the template

    @property
    def is_needed(self) -> bool:
        return self.unreadable or bool(self.mistakes)


def mending(path: Path) -> Mending:
    """What it would take. The file is not changed."""
    if not os.path.lexists(path):
        return Mending(template())
    typed = _typed_lines(path)
    lines, found = list(typed), dict[int, Mistake]()
    while typed and len(found) <= MOST_MISTAKES:
        if not (bad := _first_mistake(lines, path)):
            if found and not any(_keys(typed)):
                break
            return _with_moves(typed, lines, found, path)
        if len(lines) > MOST_LINES or (at := _line_of(bad, lines)) is None:
            break
        written = _keys(lines)[at]
        key = "" if lines[at].lstrip().startswith("[") else _setting_meant(written)
        respelt = None if at in found else _respelt(lines[at])
        lines[at] = respelt or LEFT_OUT + "".join(filter(str.isprintable, typed[at]))
        cure: Cure = "moved" if key != written and key == proper_key(written) else "left_out"
        found[at] = Mistake(at + 1, key, "respelt" if respelt else cure)
    return Mending(template(), unreadable=True)


def _typed_lines(path: Path) -> list[str]:
    """Empty if there is no reading it. A letter that is not UTF-8 spoils only its own line."""
    with suppress(OSError), path.open("rb") as file:
        if len(data := file.read(LARGEST_FILE + 1)) <= LARGEST_FILE:
            return re.split(r"\r\n?|\n", data.decode(json.detect_encoding(data), "replace"))
    return []


def _first_mistake(lines: list[str], path: Path) -> BadInput | None:
    for number, line in enumerate(lines, 1):
        if "\ufffd" in line and not line.startswith(LEFT_OUT):
            return BadInput("", "", f"at line {number},")
    try:
        profile = config_in("\n".join([*lines, ""]), path).profile
    except BadInput as bad:
        return bad
    try:
        load_profile(profile)
    except BadInput:
        return BadInput("", "profile", "")
    return None


def _line_of(bad: BadInput, lines: list[str]) -> int | None:
    in_use = [at for at, line in enumerate(lines) if line and not line.startswith(LEFT_OUT)]
    if not bad.place:
        # A quote or a bracket that is left open is noticed lines later: go back to where it began.
        number = re.search(r"at line (\d+),", bad.cause)
        before = [at for at in in_use if not number or at < int(number[1])]
        return next((at for at in before[::-1] if _value("\n".join(lines[:at])) is not None), None)
    place, keys = _folded(bad.place), _keys(lines)
    # The last, since of a key that is given twice it is the second that is refused.
    for meant in (place, place.rpartition(".")[0], place.partition(".")[0]):
        if about := [at for at in in_use if meant and keys[at] == meant]:
            return about[-1]
    return next((at for at in in_use if keys[at].startswith(place)), None)


def _keys(lines: list[str]) -> list[str]:
    """The dotted key or heading that each line writes, if any."""
    keys, heading = [], ""
    for line in lines:
        if opened := re.match(r"\s*\[+([^\]#]*)", line):
            keys.append(heading := _folded(opened[1]))
        elif line.lstrip().startswith("#") or "=" not in line:
            keys.append("")
        else:
            keys.append(f"{heading}.{_folded(line.partition('=')[0])}".lstrip("."))
    return keys


def _setting_meant(written: str) -> str:
    """Its dotted key, even if it is misplaced or misspelt."""
    heading, dot, name = written.rpartition(".")
    beside = [key.rpartition(".")[2] for key in KEYS if key.rpartition(".")[0] == heading]
    nearest = [heading + dot + near for near in get_close_matches(name[:80], beside, 1, 0.75)]
    meant = proper_key(written) or next(iter(nearest), "")
    return "" if meant in _HEADINGS else meant


def _folded(key: str) -> str:
    parts = (part.strip(" \t\"'").casefold() for part in ascii_digits(key).split("."))
    return ".".join(re.sub(r"[\s-]+", "_", part) for part in parts)


def _value(line: str) -> object:
    """Of a line that is read by itself. None if it is not TOML."""
    try:
        value = parse_toml(line).value
    except BadInput:
        return None
    while isinstance(value, dict) and len(value) == 1:
        (value,) = value.values()
    return value


def _respelt(line: str) -> str | None:
    """A heading that is nearly right, or a value that lacks its plain quotes."""
    if "\ufffd" in line:
        return None
    if line.lstrip().startswith("["):
        written = _keys([line])[0]
        nearest = get_close_matches(proper_key(written) or written[:80], _HEADINGS, 1, 0.7)
        return f"[{nearest[0]}]" if nearest else None
    assignment = _ASSIGNMENT.fullmatch(line)
    if not assignment or isinstance(_value(line), str | list | dict | bool):
        return None
    quoted = _IN_ANY_QUOTES.fullmatch(assignment[2].strip())
    if not quoted or not (text := quoted[1].strip()) or text[0] in "[{":
        return None
    return f"{assignment[1].strip()} = {toml_value(text)}{quoted[2] or ''}"


def _with_moves(
    typed: list[str], lines: list[str], found: dict[int, Mistake], path: Path
) -> Mending:
    """Puts each line that stood under the wrong heading under its own, if it is right there."""
    text, mistakes, taken = "\n".join(lines), dict(found), set(_keys(lines))
    moves = [at for at, mistake in found.items() if mistake.cure == "moved"]
    # In the declared order, since a Wi-Fi's password needs its name.
    for at in sorted(moves, key=lambda at: list(KEYS).index(found[at].key)):
        key, value = found[at].key, _value(typed[at])
        mistakes[at] = replace(found[at], cure="left_out")
        with suppress(BadInput):
            if value is not None and key not in taken:
                moved = edited(text, {key: value}, path)
                if not _first_mistake(moved.split("\n"), path):
                    text, mistakes[at] = moved, found[at]
                    taken.add(key)
    return Mending(text, tuple(mistakes[at] for at in sorted(mistakes)))
