"""The settings file, written out from the settings' declarations."""

import json
import textwrap
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from companion.reading.declaring import (
    NO_LIMIT,
    Choice,
    Declared,
    FileOnly,
    Number,
    Section,
    Setting,
    declared,
    value_at,
)

from .config import FORMAT, Config

_HEAD = """\
# Secret Army's settings. To change one, remove the # in front of it and edit its value.
# Each value shown is the default, unless it is called an example.
#
#   secret-army config                    checks this file, and prints the result
#   sudo systemctl restart secret-army    makes an installed box read it again
"""

_Lines = Callable[[str, Setting], list[str]]


def template() -> str:
    """Every key, explained and commented out."""
    defaults = Config()

    def explained(key: str, setting: Setting) -> list[str]:
        value, note = value_at(defaults, key), _note(setting)
        if isinstance(setting, FileOnly) and setting.example:
            value, note = setting.example, f"{note} An example:"
        return ["", *_comment(note), f"#{_line(key, '' if value is None else value)}"]

    return _HEAD + "\n" + _file(explained, with_notes=True)


def config_text(config: Config) -> str:
    """Every key with its value."""

    def with_value(key: str, setting: Setting) -> list[str]:
        value = value_at(config, key)  # TOML has no null
        return [f"# {key.rpartition('.')[2]} is not set" if value is None else _line(key, value)]

    return _file(with_value, with_notes=False)


def plain(value: object) -> object:
    """A setting's value, as TOML can hold it."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return str(value) if isinstance(value, Path | str) else value


def toml_value(value: object) -> str:
    # JSON's strings are TOML's, but for the one control character that JSON lets stand.
    return json.dumps(plain(value), ensure_ascii=False).replace("\x7f", "\\u007f")


def _file(lines_of: _Lines, *, with_notes: bool) -> str:
    def under(keys: Mapping[str, Declared], above: str) -> Iterator[str]:
        # Plain keys come first, or they would fall under the heading before them.
        for name, one in keys.items():
            if not isinstance(one, Section):
                yield from lines_of(above + name, one)
        for name, one in keys.items():
            if isinstance(one, Section):
                yield from ("", f"[{above}{name}]", *_comment(one.note if with_notes else ""))
                yield from under(one.keys, f"{above}{name}.")

    return "\n".join([f"format = {FORMAT}", *under(declared(Config), ""), ""])


def _line(key: str, value: object) -> str:
    return f"{key.rpartition('.')[2]} = {toml_value(value)}"


def _comment(note: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(note, 96)]


def _note(setting: Setting) -> str:
    if isinstance(setting, FileOnly):
        return setting.note
    label = setting.label.en
    note = f"{label}{'' if label.endswith('?') else '.'} {setting.hint.en}"
    if isinstance(setting, Number):
        upper = "or more" if setting.high == NO_LIMIT else f"to {setting.high}"
        return f"{note} {setting.low} {upper}."
    if isinstance(setting, Choice):
        options = (f"{toml_value(value)}: {words.en}." for value, words in setting.options.items())
        return " ".join([note, *options])
    return note
