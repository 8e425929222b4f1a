"""Putting what was unpacked in the place of the box's data, which is kept.

One rename decides it. The rest is done while no table is open, and is taken up again after a
power cut at any point.
"""

import os
import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path

from companion import store
from companion.admin.backup_reminder import note_backup
from companion.admin.config import Config
from companion.admin.config_file import save_text
from companion.admin.messages import Message, Problem
from companion.admin.upkeep import PENDING_RESTORE
from companion.reading import read_text
from companion.store.folder import claim, sync
from companion.table import log_failure

from . import contents
from .contents import Progress
from .unpacking import DATA, UNPACKED, discard, unpacked
from .writing import write_backup

REPLACED = "replaced"  # with a numbered folder for each restore or reset

_NEWS = "restore.news"  # on the card, since the power may go before any page has told it
_AS_BACKUP, _NUMBER, _CLEARED = "backup.zip", "number", "cleared"
_OWN_DATA = (
    "journal.*",
    "league.db*",
    "league.backup*",
    contents.RECORDINGS,
    contents.PACK,
    contents.PROFILE,
)


def commit(
    config: Config, config_file: Path, day: date, progress: Progress = lambda _: None
) -> None:
    """Decide that the next start is on what was unpacked."""
    folder = config.data_dir
    ready = folder / UNPACKED
    if not os.access(config_file.resolve().parent, os.W_OK):
        raise Problem("owner_backup.settings_locked")
    try:  # so that a phone can undo it too
        write_backup(config, config_file, ready / _AS_BACKUP, day, progress)
    except Exception as error:  # damaged data is a good reason to restore, and its files are kept
        log_failure("the backup of what a restore replaces", error)
    with store.plain_errors(folder):
        (ready / _NUMBER).write_text(str(max(_numbers(folder), default=0) + 1))
        _sync_tree(ready)
        ready.rename(folder / PENDING_RESTORE)
        sync(folder)


def finish_restore(folder: Path, config_file: Path) -> Path:
    """Gives the folder that keeps what was replaced. Raises StorageError if a box is running."""
    pending, held = folder / PENDING_RESTORE, claim(folder)
    try:
        with store.plain_errors(folder):
            kept = folder / REPLACED / (pending / _NUMBER).read_text()
            if not (pending / _CLEARED).exists():
                _set_aside(folder, config_file, kept, data=(pending / DATA).exists())
                (pending / _CLEARED).touch()
                sync(pending)
            for path in pending.glob(f"{DATA}/*"):
                path.rename(folder / path.name)
            with suppress(FileNotFoundError):
                (pending / _AS_BACKUP).rename(kept / _AS_BACKUP)
            save_text(config_file, read_text(pending / contents.CONFIG))
            with suppress(OSError):
                restored = (pending / contents.ABOUT).exists()
                (folder / _NEWS).write_text("restored" if restored else "was_reset")
                sync(folder / _NEWS)
            sync(folder)
            discard(folder)
            pending.rename(folder / UNPACKED)
            if about := unpacked(folder):
                note_backup(folder, about.made)
            discard(folder)
            sync(folder)
            return kept
    finally:
        os.close(held)


def take_news(folder: Path) -> Message | None:
    """Once, that a restore or a reset has been finished."""
    with suppress(OSError):
        what = (folder / _NEWS).read_bytes()
        (folder / _NEWS).unlink()
        return Message(
            "owner_backup.was_reset" if what == b"was_reset" else "owner_backup.restored"
        )
    return None


def replaced_backup(folder: Path) -> Path | None:
    """What the last restore or reset replaced, as a backup."""
    file = folder / REPLACED / str(max(_numbers(folder), default=0)) / _AS_BACKUP
    return file if file.exists() else None


def _set_aside(folder: Path, config_file: Path, kept: Path, *, data: bool) -> None:
    kept.mkdir(0o700, parents=True, exist_ok=True)
    with suppress(FileNotFoundError):
        shutil.copyfile(config_file, kept / contents.CONFIG)
    for pattern in _OWN_DATA if data else ():
        for path in list(folder.glob(pattern)):
            path.rename(kept / path.name)
    _sync_tree(kept)
    sync(folder)


def _numbers(folder: Path) -> list[int]:
    return [int(path.name) for path in folder.glob(f"{REPLACED}/*") if path.name.isdecimal()]


def _sync_tree(folder: Path) -> None:
    for path in (*folder.rglob("*"), folder):
        sync(path)
