"""The league's file and its backup: taking turns at them, checking, migrating and restoring.

The file is opened afresh for each task, under a lock that every process takes. So it can be
swapped for its backup at any time, and no write-ahead log keeps a forgotten name.
"""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from companion import store
from companion.store import Damaged, locked, opened, plain_errors, replacing
from companion.table import StorageError

from .schema import LEAGUE_SCHEMA

LEAGUE_FILE = "league.db"
BACKUP_FILE = "league.backup"
LOCK_FILE = "league.lock"

_HEADER_BYTES = 100  # all that differs between a database and SQLite's copy of it

Result = TypeVar("Result")
Task = Callable[[sqlite3.Connection], Result]


class _Fingerprint(Struct, frozen=True):
    version: int
    revision: int
    checksum: int


class LeagueFile:
    def __init__(self, folder: Path, on_set_aside: Callable[[Path], None]) -> None:
        self.folder, self._on_set_aside = folder, on_set_aside
        self.path, self._backup = folder / LEAGUE_FILE, folder / BACKUP_FILE

    def run(self, task: Task[Result]) -> Result:
        """If the task meets damage, it runs again on the backup."""
        with plain_errors(self.folder), locked(self.folder / LOCK_FILE):
            try:
                return self._attempt(task)
            except Damaged:
                self._restore()
                return self._attempt(task)

    def wait_until_free(self, seconds: float) -> None:
        with plain_errors(self.folder), locked(self.folder / LOCK_FILE, seconds):
            pass

    def verify(self, db: sqlite3.Connection) -> None:
        """Inside a task, before a change: an unchanged league must equal its backup."""
        backup = self._level_backup(db)
        if backup and backup.checksum != _checksum(self.path, backup.version):
            raise Damaged("the file has changed by itself")

    def back_up(self, db: sqlite3.Connection) -> None:
        """Inside a task: bring the backup level with the league, if the league is sound."""
        if not self._level_backup(db):
            _check(db)
            try:
                with plain_errors(self.folder):
                    _copy(db, self._backup)
            except StorageError as error:
                raise StorageError(f"the league is saved, but not its backup: {error}") from None

    def changed_at(self) -> int:
        return self.path.stat().st_mtime_ns if self.path.exists() else 0

    def copy_to(self, path: Path, change: Task[Result]) -> Result:
        """`change` is made in the copy alone."""

        def task(db: sqlite3.Connection) -> Result:
            self.verify(db)
            _check(db)
            with _copying(db, path) as copy:
                return commit(copy, change)

        return self.run(task)

    def delete_safety_copies(self) -> None:
        with plain_errors(self.folder):
            for copy in store.safety_copies(self.path):
                copy.unlink(missing_ok=True)

    def _attempt(self, task: Task[Result]) -> Result:
        if not self.path.exists():
            self._restore()
        with self._open() as db:
            try:
                return task(db)
            except (LookupError, TypeError, ValueError, sqlite3.IntegrityError):
                # Damage can pass for odd values. Anything else is a bug, and must show.
                self.verify(db)
                _check(db)
                raise

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        # EXTRA: in this journal mode, FULL can lose the last commit to a power cut.
        with opened(self.path, "synchronous = EXTRA", writing=True) as db, ExitStack() as stack:
            if LEAGUE_SCHEMA.version_of(db, self.path) < LEAGUE_SCHEMA.version:
                self.verify(db)
                _check(db)
                try:
                    LEAGUE_SCHEMA.upgrade(db, self.path)
                except (OSError, sqlite3.OperationalError):  # a full disk can still be read
                    db = stack.enter_context(closing(LEAGUE_SCHEMA.migrated_in_memory(db)))
                    db.execute("PRAGMA query_only = ON")
            yield db

    def _restore(self) -> None:
        backup = self._sound_backup()
        for damaged in (self.path,) if backup else (self._backup, self.path):
            if damaged.exists():
                self._on_set_aside(store.set_aside(damaged))
        if backup:
            with opened(self._backup) as db:
                _copy(db, self.path, backup.version)
        else:
            with replacing(self.path) as draft, opened(draft, writing=True) as db:
                LEAGUE_SCHEMA.create(db)

    def _level_backup(self, db: sqlite3.Connection) -> _Fingerprint | None:
        backup = self._sound_backup()
        state = (store.stored_version(db), _revision(db))
        level = backup and (backup.version, backup.revision) == state
        return backup if level else None

    def _sound_backup(self) -> _Fingerprint | None:
        """Its checksum tells its version, so no bit of its header has to be believed."""
        with suppress(sqlite3.Error, OSError), opened(self._backup) as db:
            (checksum,) = db.execute("PRAGMA application_id").fetchone()
            for version in range(LEAGUE_SCHEMA.version, 0, -1):
                if checksum == _checksum(self._backup, version):
                    return _Fingerprint(version, _revision(db), checksum)
        return None


def check_league_file(path: Path) -> None:
    """Raises StorageError if it is damaged, or a newer version's."""
    with plain_errors(path.parent):
        try:
            with opened(path) as db:
                LEAGUE_SCHEMA.version_of(db, path)
                _check(db)
        except Damaged:
            raise StorageError(f"{path} is damaged") from None


def commit(db: sqlite3.Connection, change: Task[Result]) -> Result:
    """One transaction. The backup has it only after `back_up`."""
    before = db.total_changes
    with db:
        result = change(db)
        if db.total_changes != before:
            db.execute("UPDATE league SET revision = revision + 1")
    return result


def _revision(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT total(revision) FROM league").fetchone()[0])


def _check(db: sqlite3.Connection) -> None:
    store.check(db)
    for (sheet,) in db.execute("SELECT sheet FROM sheets"):
        store.unpack(sheet)


def _copy(db: sqlite3.Connection, path: Path, version: int = LEAGUE_SCHEMA.version) -> None:
    with _copying(db, path, version):
        pass


@contextmanager
def _copying(
    db: sqlite3.Connection, path: Path, version: int = LEAGUE_SCHEMA.version
) -> Iterator[sqlite3.Connection]:
    with replacing(path) as draft, opened(draft, "journal_mode = OFF", writing=True) as copy:
        db.backup(copy)
        yield copy
        copy.execute(f"PRAGMA user_version = {version}")
        copy.execute(f"PRAGMA application_id = {_checksum(draft, version)}")  # a spare word


def _checksum(path: Path, version: int) -> int:
    """SQLite's own check passes a count or a name in which a bit has turned."""
    checksum = version - 1
    with path.open("rb") as file:
        file.seek(_HEADER_BYTES)
        while block := file.read(1 << 16):
            checksum = zlib.crc32(block, checksum)
    return checksum >> 1
