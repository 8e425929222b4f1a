"""A database's version, and the way from each version to the next."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from companion.table import StorageError

from . import database
from .database import Damaged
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
            if self._is_flipped(db, version):
                raise Damaged("a bit of the schema version has turned")
            raise NewerSchema(path, version, self.version)
        if version < 1:  # a database is whole before it gets its name
            raise Damaged("the file has no schema version")
        return version

    def refuse_newer(self, path: Path) -> None:
        """Any other fault is left for whoever opens the file."""
        try:
            with closing(database.connect_to_read(path)) as db:
                self.version_of(db, path)
        except (sqlite3.Error, UnicodeDecodeError):
            pass

    def is_whole(self, path: Path) -> bool:
        """Reads all of the file, and changes nothing. Raises NewerSchema."""
        try:
            with database.noticing_damage(), closing(database.connect_to_read(path)) as db:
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
                closing(database.connect(draft)) as copy,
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

    def _is_flipped(self, db: sqlite3.Connection, version: int) -> bool:
        """One bit from a known version whose very tables it has, and not simply the next one."""
        for known in range(1, self.version + 1):
            if (version ^ known).bit_count() == 1 and version != known + 1:
                with closing(sqlite3.connect(":memory:")) as model:
                    Schema(self.first_version, self.migrations[: known - 1]).create(model)
                    if _tables(model) == _tables(db):
                        return True
        return False


def stored_version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def safety_copies(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{path.name}.version-*"))


def run_statements(db: sqlite3.Connection, script: str) -> None:
    """For a migration, which must not call `executescript`: that commits."""
    for statement in script.split(";"):
        db.execute(statement)


def _tables(db: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(db.execute("SELECT name, sql FROM sqlite_master"))
