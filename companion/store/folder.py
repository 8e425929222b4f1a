"""The data folder: private files, locks, and a disk's faults in plain words."""

import errno
import fcntl
import glob
import os
import shutil
import sqlite3
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from psutil import pid_exists

from companion.table import StorageError

LONGEST_WAIT = 30.0
_DRAFT_SUFFIX = ".part"

_SIDE_FILES = ("-wal", "-shm", "-journal")
_FULL = "the disk is full"
_READ_ONLY = "the disk is read-only"

CAFE_FOLDER = "cafe"  # its logo and its music


class Busy(StorageError):
    """Somebody else has held a lock for too long."""


def make_folder(folder: Path) -> None:
    with plain_errors(folder):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if not folder.stat().st_mode & stat.S_ISVTX:  # /tmp is not ours to close
            _restrict(folder, 0o700)


def make_private(path: Path) -> None:
    """Create the file if need be. SQLite gives its side files the same mode and owner."""
    # Never opened if it exists: closing it would drop this process's SQLite locks.
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
        if os.geteuid() == 0:  # under sudo, the running box must still be able to write
            owner = path.parent.stat()
            with suppress(OSError):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
    _restrict(path, 0o600)


def claim(folder: Path) -> int:
    """A descriptor that keeps other boxes out, until it is closed or the process dies."""
    with plain_errors(folder):
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        if not _lock(descriptor):
            os.close(descriptor)
            raise StorageError(
                f"another secret-army is already running on {folder}; "
                "stop it, or give this one another --data-dir"
            )
    return descriptor


@contextmanager
def locked(path: Path, patience: float = LONGEST_WAIT) -> Iterator[None]:
    """One holder at a time, among threads and processes alike."""
    if not path.exists() and os.statvfs(path.parent).f_flag & os.ST_RDONLY:
        yield  # nobody can write
        return
    make_private(path)
    with path.open("rb") as file:
        deadline = time.monotonic() + patience
        while not _lock(file.fileno()):
            if time.monotonic() > deadline:
                raise Busy("another secret-army command is using the league; try again")
            time.sleep(0.01)
        yield


def has_side_files(path: Path) -> bool:
    return any(Path(f"{path}{suffix}").exists() for suffix in _SIDE_FILES)


def set_aside(path: Path) -> Path:
    """Rename a database and its side files. Unlike a copy, this works on a full disk."""
    return _put_aside(path, os.rename)


def copy_aside(path: Path) -> Path:
    return _put_aside(path, shutil.copy)


def _put_aside(path: Path, put: Callable[[str, str], object]) -> Path:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not (name.exists() or has_side_files(name)))
    for suffix in (*_SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            put(f"{path}{suffix}", f"{aside}{suffix}")
    return aside


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file, which takes the place of `path` if the block ends well.

    A power cut leaves the old file or the new one, whole. So do two processes that write at once.
    """
    draft = path.with_name(f"{path.name}.{os.getpid()}{_DRAFT_SUFFIX}")
    _remove_abandoned_drafts(path)
    try:
        make_private(draft)
        yield draft
        sync(draft)
        _remove_side_files(path)  # they would be played into the new file
        draft.replace(path)
        sync(path.parent)
    finally:
        _remove(draft)


@contextmanager
def plain_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{_cause(error, folder)} ({folder})") from error


def _cause(error: OSError | sqlite3.Error, folder: Path) -> str:
    if isinstance(error, OSError):
        causes = {
            errno.ENOSPC: _FULL,
            errno.EDQUOT: _FULL,
            errno.EROFS: _READ_ONLY,
            errno.EEXIST: "the data folder is a file, not a folder",
            errno.EACCES: "this user may not use the data folder",
        }
        return causes.get(error.errno or 0) or f"the data folder cannot be used: {error.strerror}"
    # SQLite has one message for many causes, so ask the disk.
    with suppress(OSError):
        disk = os.statvfs(folder)
        if disk.f_flag & os.ST_RDONLY:
            return _READ_ONLY
        if disk.f_bavail * disk.f_frsize < 64 * 1024:
            return _FULL
    return {
        sqlite3.SQLITE_FULL: _FULL,
        sqlite3.SQLITE_READONLY: "the database is read-only",
        sqlite3.SQLITE_BUSY: "another program has locked the database",
        sqlite3.SQLITE_CANTOPEN: "the database cannot be opened by this user",
        sqlite3.SQLITE_IOERR: "the disk failed to read or write",
    }.get(error_code(error), f"the database failed: {error}")


def error_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _restrict(path: Path, mode: int) -> None:
    with suppress(OSError):  # a read-only disk must still open
        if path.stat().st_mode & 0o077:
            path.chmod(mode)


def _remove_abandoned_drafts(path: Path) -> None:
    for draft in path.parent.glob(f"{glob.escape(path.name)}.[0-9]*{_DRAFT_SUFFIX}"):
        writer = draft.suffixes[-2].lstrip(".")
        if writer.isdecimal() and (int(writer) == os.getpid() or not pid_exists(int(writer))):
            _remove(draft)


def _remove(path: Path) -> None:
    _remove_side_files(path)
    with suppress(FileNotFoundError):
        path.unlink()


def _remove_side_files(path: Path) -> None:
    for suffix in _SIDE_FILES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def logo_file(folder: Path) -> Path:
    return folder.absolute() / CAFE_FOLDER / "logo.png"
