"""A database's version, and the way from each version to the next."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from companion.table import StorageError

from . import database
from .database import Damaged, opened
from .folder import replacing

Migration = Callable[[sqlite3.Connection], None]


class NewerSchema(StorageError):
    def __init__(self, path: Path, version: int, known: int) -> None:
        super().__init__(
            f"{path} was written by a newer secret-army (schema version {version}, and this one "
            f"reads {known}); upgrade secret-army. Nothing was changed"
        )


class Schema(Struct, frozen=True):
    """To change a database, append a migration. A new file runs them all too."""

    first_version: str  # as SQL
    migrations: tuple[Migration, ...] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.migrations)

    def version_of(self, db: sqlite3.Connection, path: Path) -> int:
        """Raises NewerSchema or Damaged."""
        version = stored_version(db)
        if version > self.version:
            raise NewerSchema(path, version, self.version)
        if version < 1:  # a database is whole before it gets its name
            raise Damaged("the file has no schema version")
        return version

    def refuse_newer(self, path: Path) -> None:
        """Any other fault is left for whoever opens the file."""
        try:
            with opened(path) as db:
                self.version_of(db, path)
        except sqlite3.Error:
            pass

    def is_whole(self, path: Path) -> bool:
        """Reads all of the file, and changes nothing. Raises NewerSchema."""
        try:
            with opened(path) as db:
                self.version_of(db, path)
                database.check(db)
        except Damaged:
            return False
        return True

    def create(self, db: sqlite3.Connection) -> None:
        db.executescript(f"BEGIN; {self.first_version}; PRAGMA user_version = 1; COMMIT")
        self.migrate(db)

    def upgrade(self, db: sqlite3.Connection, path: Path) -> None:
        """Bring the file at `path` to this version, after a safety copy."""
        if (version := self.version_of(db, path)) < self.version:
            database.check(db)
            with (
                replacing(path.with_name(f"{path.name}.version-{version}")) as draft,
                opened(draft, writing=True) as copy,
            ):
                db.backup(copy)
            self.migrate(db)

    def migrate(self, db: sqlite3.Connection) -> None:
        """All the steps are one transaction, so a cut leaves the old version whole."""
        with db:
            db.execute("BEGIN IMMEDIATE")
            for migration in self.migrations[stored_version(db) - 1 :]:
                migration(db)
            db.execute(f"PRAGMA user_version = {self.version}")

    def migrated_in_memory(self, db: sqlite3.Connection) -> sqlite3.Connection:
        """For reading an old version from a disk that is full or read-only."""
        copy = sqlite3.connect(":memory:")
        try:
            db.backup(copy)
            self.migrate(copy)
        except BaseException:
            copy.close()
            raise
        return copy


def stored_version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def safety_copies(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{path.name}.version-*"))


def run_statements(db: sqlite3.Connection, script: str) -> None:
    """For a migration, which must not call `executescript`: that commits."""
    for statement in script.split(";"):
        db.execute(statement)
