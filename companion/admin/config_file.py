"""Changing the settings file. An edit keeps its comments and order."""

import os
import shutil
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from companion.reading import BadInput, Field, parse_toml, read_text, standard_toml
from companion.reading.declaring import offered, value_at
from companion.store.folder import plain_errors, replacing
from companion.table import Settings, preset_values

from .config import Config, parse_config
from .config_template import plain, template

Changes = Mapping[str, object]  # by dotted key; None takes a key out


def saved_text(path: Path) -> str:
    """The file, or the commented template if there is none yet. Raises BadInput."""
    return read_text(path) if os.path.lexists(path) else template()


def config_in(text: str, path: Path) -> Config:
    """What the box would start on, if this were the file at `path`. Raises BadInput."""
    return parse_config(parse_toml(text, str(path)), path.absolute().parent)


def edited(text: str, changes: Changes, path: Path) -> str:
    """The text with these changes, checked as the next start will check it. Raises BadInput."""
    parse_toml(text, str(path))
    document = tomlkit.parse(standard_toml(text))
    for dotted, value in changes.items():
        *headings, key = dotted.split(".")
        table: MutableMapping[str, Any] = document
        for heading in headings:
            heading = _as_written(table, heading)
            if heading not in table and value is not None:
                table[heading] = tomlkit.table() if table is document else {}
            table = table.get(heading, {})
        if value is None:
            table.pop(_as_written(table, key), None)
        else:
            table[_as_written(table, key)] = plain(value)
    result = tomlkit.dumps(document)
    config_in(result, path)
    return result


def with_table(text: str, old: Settings, new: Settings, path: Path) -> str:
    """The text with what the table has changed from `old` to `new`, and nothing else."""
    keys = [key for key in offered(Settings) if value_at(old, key) != value_at(new, key)]
    if "preset" in keys:  # keys left from the last one would beat it
        paced = preset_values(new.preset)
        stale = dict.fromkeys(f"table.{key}" for key in paced)
        text, keys = edited(text, stale | {"table.preset": new.preset}, path), [*keys, *paced]
    filed = config_in(text, path)
    changes = {
        f"table.{key}": value_at(new, key)
        for key in keys
        if value_at(filed.table, key) != value_at(new, key)
    }
    if filed.voice.pack and "table.lang" in changes:  # its recordings keep their language
        changes["voice.pack_lang"] = filed.voice.pack_lang
    return edited(text, changes, path) if changes else text


def save_text(path: Path, text: str) -> None:
    """Whole or not at all, and with the old file's mode and owner. Raises StorageError."""
    path = path.resolve()
    with plain_errors(path.parent), replacing(path) as draft:
        draft.write_bytes(text.encode())
        with suppress(OSError):
            shutil.copymode(path, draft)
            os.chown(draft, -1, path.stat().st_gid)


def _as_written(table: Mapping[str, object], key: str) -> str:
    """A person may have typed the key in capitals, or with a dash."""
    for written in table:
        with suppress(BadInput):
            return Field(written).choice([key]) and written
    return key
