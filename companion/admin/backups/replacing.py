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
from companion.admin.config import Config
from companion.admin.config_file import save_text
from companion.admin.messages import Message, Problem
from companion.reading import read_text
from companion.store.folder import LONGEST_WAIT, claim, sync
from companion.store.upkeep_lock import PENDING_RESTORE, held_for_upkeep, restore_is_pending
from companion.table import log_failure

from . import contents
from .contents import Progress
from .copies import AS_BACKUP, DAY, copy_folder, last_number
from .unpacking import DATA, NEWS, UNPACKED, discard
from .writing import write_backup

ROOM_TO_START = 4 * 1024 * 1024  # to finish, and for a new journal and league

_NUMBER, _CLEARED, _RESERVE = "number", "cleared", "reserve"
_OLD_CONFIG = "replaced.toml"
_NEWS_KEYS = ("restored", "restored_partly", "was_reset")


def commit(
    config: Config, config_file: Path, day: date, progress: Progress = lambda _: None
) -> Path:
    """Decide that the next start is on what was unpacked. The caller holds the upkeep lock.

    Gives the folder that will keep what is replaced.
    """
    folder = config.data_dir
    ready, number = folder / UNPACKED, last_number(folder) + 1
    if not os.access(config_file.resolve().parent, os.W_OK):
        raise Problem("owner_backup.settings_locked")
    with store.plain_errors(folder):
        (ready / _NUMBER).write_text(str(number))
        (ready / DAY).write_text(day.isoformat())
        _reserve_room(ready)
        with suppress(FileNotFoundError):  # now, since a reset goes on to change the table's
            shutil.copyfile(config_file, ready / _OLD_CONFIG)
    if (ready / DATA).exists():
        try:
            write_backup(config, config_file, ready / AS_BACKUP, day, progress)
        except Exception as error:  # damaged data is a reason to restore, and its files are kept
            log_failure("the backup of what a restore replaces", error)
    with store.plain_errors(folder):
        _sync_tree(ready)
        ready.rename(folder / PENDING_RESTORE)
        sync(folder)
    return copy_folder(folder, number)


def finish_restore(folder: Path, config_file: Path) -> None:
    """If one is pending. Raises StorageError if a box is running."""
    with held_for_upkeep(folder, LONGEST_WAIT):
        if restore_is_pending(folder):
            held = claim(folder)
            try:
                with store.plain_errors(folder):
                    _put_in_place(folder, config_file)
            finally:
                os.close(held)


def take_news(folder: Path) -> Message | None:
    """Once, that a restore or a reset has been finished. It is on the card, to outlast a cut."""
    with suppress(OSError):
        what = (folder / NEWS).read_text("ascii", "replace")
        (folder / NEWS).unlink()
        return Message(f"owner_backup.{what}") if what in _NEWS_KEYS else None
    return None


def _reserve_room(ready: Path) -> None:
    """Taken now and given back after the decision, so that nothing later meets a full disk."""
    try:
        (ready / _RESERVE).write_bytes(bytes(ROOM_TO_START))
        sync(ready / _RESERVE)
    except OSError:
        discard(ready.parent)
        raise Problem("owner_backup.no_room") from None


def _put_in_place(folder: Path, config_file: Path) -> None:
    pending = folder / PENDING_RESTORE
    (pending / _RESERVE).unlink(missing_ok=True)
    kept = copy_folder(folder, int((pending / _NUMBER).read_text()))
    if not (pending / _CLEARED).exists():
        _set_aside(folder, pending, kept)
        (pending / _CLEARED).touch()
        sync(pending)
    for path in list(pending.glob(f"{DATA}/*")):
        path.rename(folder / path.name)
    save_text(config_file, read_text(pending / contents.CONFIG))
    for name, place in ((AS_BACKUP, kept), (DAY, kept), (NEWS, folder)):
        with suppress(FileNotFoundError):
            (pending / name).rename(place / name)
    sync(kept)
    sync(folder)
    discard(folder)
    pending.rename(folder / f"{UNPACKED}.new")  # a name that nothing takes for whole
    discard(folder)
    sync(folder)


def _set_aside(folder: Path, pending: Path, kept: Path) -> None:
    kept.mkdir(0o700, parents=True, exist_ok=True)
    with suppress(FileNotFoundError):
        (pending / _OLD_CONFIG).rename(kept / contents.CONFIG)
    if (incoming := pending / DATA).exists():
        # Piper's voices are installed like a program, so they stay unless others are coming.
        own = {*contents.OWN_FOLDERS, contents.PACK, contents.PROFILE} - {contents.VOICES}
        for pattern in {*contents.DATABASES, *own, *(path.name for path in incoming.iterdir())}:
            for path in list(folder.glob(pattern)):
                path.rename(kept / path.name)
    _sync_tree(kept)
    sync(folder)


def _sync_tree(folder: Path) -> None:
    for path in (*folder.rglob("*"), folder):
        if not path.is_symlink() and (path.is_file() or path.is_dir()):
            sync(path)
