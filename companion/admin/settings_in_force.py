"""The one current value of each setting, and changing it.

The table holds those under [table], and the file follows it. The others are read from the file
at the start, so a change to one of them takes a restart.
"""

import os
import threading
from contextlib import suppress

from msgspec import to_builtins
from msgspec.structs import replace

from companion.reading import BadInput
from companion.reading.declaring import nested, value_at
from companion.table import BOX, Intent, Refused, StorageError

from .config import Config
from .config_file import Changes, config_in, edited, save_text, saved_text, with_table
from .config_mending import Mending, mending
from .config_template import config_text
from .messages import Problem
from .upkeep import Upkeep

_writing = threading.Lock()


def in_force(box: Upkeep) -> Config:
    return replace(box.config, table=box.overview.settings)


def change(box: Upkeep, changes: Changes) -> bool:
    """Whether the box must restart to take them in. Raises Problem or StorageError."""
    box.require_idle()
    with _writing:
        try:
            return _change(box, saved_text(box.config_file), changes)
        except BadInput:
            raise Problem("owner_settings.stored_mistake") from None


def keep_file(box: Upkeep) -> None:
    """Write the console's changes into the file. Until that can be done, the journal has them."""
    overview, path = box.overview, box.config_file
    if overview.settings == overview.configured or overview.in_game or box.lock.work:
        return
    if os.access(path.resolve().parent, os.W_OK):
        with _writing, suppress(BadInput, StorageError):
            _save(box, saved_text(path))


def needed_mending(box: Upkeep) -> Mending:
    """No file is no mistake, unless the box was told to start on one."""
    cure = mending(box.config_file)
    is_lost = isinstance(box.start_failure, BadInput) and not os.path.lexists(box.config_file)
    return replace(cure, unreadable=True) if is_lost else cure


def mend(box: Upkeep, chosen: Changes) -> None:
    """Mend the file's mistakes. A line that is left out gets the value `chosen`, or in force."""
    box.require_idle()
    path, now = box.config_file, in_force(box)
    with _writing:
        cure = needed_mending(box)
        text = config_text(now) if cure.unreadable else cure.text
        for key in (one.key for one in cure.mistakes if one.key and one.cure == "left_out"):
            value = chosen.get(key, value_at(now, key))
            with suppress(BadInput):
                if value != value_at(config_in(text, path), key):
                    text = edited(text, {key: value}, path)
        if cure.unreadable:
            with suppress(OSError):
                path.rename(path.with_suffix(".unreadable"))
        save_text(path, text)


def _change(box: Upkeep, text: str, changes: Changes) -> bool:
    others = {key: value for key, value in changes.items() if not key.startswith("table.")}
    text = edited(text, others, box.config_file)
    if table := nested(changes).get("table"):
        try:
            box.runner.ask(Intent("settings", BOX, args={"settings": table}))
        except Refused as refusal:
            raise Problem(f"refusals.{refusal.code}") from None
    _save(box, text)
    return bool(others or box.start_failure)


def _save(box: Upkeep, text: str) -> None:
    overview, path = box.overview, box.config_file
    box.config = replace(box.config, table=overview.settings)
    save_text(path, with_table(text, overview.configured, overview.settings, path))
    with suppress(Refused):  # it is only written once more
        filed = to_builtins(overview.settings)
        box.runner.ask(Intent("settings_filed", BOX, args={"settings": filed}))
