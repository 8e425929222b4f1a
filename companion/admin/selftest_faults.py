"""The faults that the self-test last found in each part. They stand until it finds them gone."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.reading.declaring import Words
from companion.store import plain_errors, replacing
from companion.table import StorageError

from .messages import Message

FILE = "selftest.json"


def standing_faults(folder: Path) -> dict[str, list[Words]]:
    with suppress(OSError, msgspec.MsgspecError):
        return msgspec.json.decode((folder / FILE).read_bytes(), type=dict[str, list[Words]])
    return {}


def note_faults(folder: Path, part: str, found: Sequence[Message], *, whole: bool) -> None:
    """A part that was not tried `whole` clears none of its earlier faults."""
    faults = standing_faults(folder)
    earlier = faults.get(part, [])
    new = [Words(fault.text("fa"), fault.text("en")) for fault in found]
    now = new if whole else list(dict.fromkeys([*earlier, *new]))
    if now != earlier:
        with suppress(StorageError), plain_errors(folder), replacing(folder / FILE) as draft:
            draft.write_bytes(msgspec.json.encode(faults | {part: now}))


def forget_faults(folder: Path) -> None:
    with plain_errors(folder):
        (folder / FILE).unlink(missing_ok=True)
