"""The lock that upkeep holds on a data folder, so that nothing is written there only to be undone.

A restore, a reset, an update or a network trial holds it alone. Changes to the league share it.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .folder import Busy, make_private

LOCK_FILE = "upkeep.lock"
PENDING_RESTORE = "restore.pending"  # counts as the lock too, since it outlasts its process

_UNDER_UPKEEP = "the box is in the middle of a restore, reset, update or restart; try again"


def restore_is_pending(folder: Path) -> bool:
    return os.path.exists(folder / PENDING_RESTORE)  # noqa: PTH110  (this one never raises)


@contextmanager
def held_for_upkeep(folder: Path, patience: float) -> Iterator[None]:
    """Raises Busy."""
    with _holding(folder, fcntl.LOCK_EX, patience):
        yield


@contextmanager
def outside_upkeep(folder: Path) -> Iterator[None]:
    """For a change that upkeep could undo. Raises Busy."""
    with _holding(folder, fcntl.LOCK_SH, patience=0):
        if restore_is_pending(folder):
            raise Busy(_UNDER_UPKEEP)
        yield


@contextmanager
def _holding(folder: Path, how: int, patience: float) -> Iterator[None]:
    try:
        make_private(folder / LOCK_FILE)
        file = (folder / LOCK_FILE).open("rb")
    except OSError:  # a folder that takes no new file takes no change either
        yield
        return
    with file:
        deadline = time.monotonic() + patience
        while True:
            try:
                fcntl.flock(file, how | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    raise Busy(_UNDER_UPKEEP) from None
                time.sleep(0.01)
        yield
