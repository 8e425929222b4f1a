"""The live evening on disk: a few named parts, each replaced as it changes."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from companion.rules import sheet_text
from companion.table import Finished, StorageError

from . import database
from .commit_count import CommitCount
from .database import Damaged, noticing_damage, opened, pack, unpack
from .folder import copy_aside, has_side_files, plain_errors, replacing, set_aside
from .journal_2 import parts_2
from .migrations import Schema

JOURNAL_FILE = "journal.db"


def _to_version_2(db: sqlite3.Connection) -> None:
    for name, part in parts_2(_parts(db)).items():
        db.execute("UPDATE parts SET value = ? WHERE name = ?", (pack(json.dumps(part)), name))


JOURNAL_SCHEMA = Schema(
    """
CREATE TABLE journal (id TEXT NOT NULL);
CREATE TABLE parts (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE outbox (
    receipt TEXT PRIMARY KEY, evening TEXT NOT NULL, sheet BLOB NOT NULL, place INTEGER NOT NULL
) WITHOUT ROWID
""",
    (_to_version_2,),
)
_PRAGMAS = (
    "journal_mode = WAL",
    "wal_autocheckpoint = 256",  # pages, which make 1 MB
    "busy_timeout = 250",  # the table must not wait long for a command's read
)
_COUNTS = "counts"  # the journal's own part, which the table never sees
# These say which cards, links and phones are valid.
_ACCESS_PARTS = frozenset({"access", "seats"})


class PendingGame(Struct, frozen=True):
    """A finished game, which stays in the journal until the league and its backup have it."""

    receipt: str
    evening: str
    sheet: bytes


class _Counts(Struct, frozen=True):
    commits: int = 0
    games: int = 0


class SqliteJournal:
    """The table's thread loads and commits. Any thread may read `outbox` and call `release`."""

    def __init__(
        self, folder: Path, on_finished: Callable[[], None], on_set_aside: Callable[[Path], None]
    ) -> None:
        self.outbox: tuple[PendingGame, ...] = ()
        self.is_new = False  # nothing in the folder says that there ever was a journal
        self.rewound = False  # it came back without its last commits
        self._path = folder / JOURNAL_FILE
        self._on_finished, self._on_set_aside = on_finished, on_set_aside
        self._id = secrets.token_hex(8)
        self._parts: dict[str, bytes] = {}
        self._counts, self._count_file = _Counts(), CommitCount(folder)
        self._released: Collection[str] = ()
        self._checkpoint_due = False
        self._db: sqlite3.Connection | None = None
        self._open = ExitStack()
        with plain_errors(folder):
            try:
                self._read()
            except Damaged:
                self.outbox = read_outbox(folder)
                self.start_afresh()

    def load(self) -> dict[str, Any]:
        parts = self._parts.items()
        return {name: json.loads(unpack(value)) for name, value in parts if name != _COUNTS}

    def commit(self, event: str, parts: Mapping[str, Any], finished: Finished | None) -> None:
        counts = _Counts(self._counts.commits + 1, self._counts.games + bool(finished))
        packed = {
            name: pack(json.dumps(part))
            for name, part in {**parts, _COUNTS: astuple(counts)}.items()
        }
        outbox = self.unreleased()
        if finished:
            sheet = pack(sheet_text(finished.sheet))
            outbox += (PendingGame(self._receipt(finished), self.evening(finished.evening), sheet),)
        self._save(packed, outbox)
        self._counts = counts
        game_dropped = "play" in parts and not parts["play"]
        if self._checkpoint_due or finished or game_dropped or _ACCESS_PARTS & parts.keys():
            self._checkpoint()
        self._count_file.write(self._id, counts.commits)
        if finished:
            self._on_finished()

    def evening(self, number: int) -> str:
        """A fresh journal counts from 1 again, and its evenings are not the old one's."""
        return f"{self._id}-{number}"

    def release(self, receipts: Collection[str]) -> None:
        """Let these games go with the next commit, which saves the disk a write."""
        self._released = receipts

    def unreleased(self) -> tuple[PendingGame, ...]:
        return tuple(game for game in self.outbox if game.receipt not in self._released)

    def trouble(self) -> str | None:
        """Why a commit would fail now, found by rewriting what is there."""
        try:
            self._save(self._parts, self.outbox)
        except StorageError as error:
            return str(error)
        self._count_file.write(self._id, self._counts.commits)
        return None

    def start_afresh(self) -> None:
        """Set the evening aside, and keep its finished games."""
        self._id, self._parts, self._counts = secrets.token_hex(8), {}, _Counts()
        with plain_errors(self._path.parent):
            self._rebuild(damaged=True)

    def close(self) -> None:
        self._disconnect()
        self._count_file.close()

    def _disconnect(self) -> None:
        self._db = None
        self._open.close()

    def _receipt(self, finished: Finished) -> str:
        """The same if an older journal comes back and this deal is played out a second time."""
        deal = [self._id, self._counts.games, finished.sheet.roles, finished.sheet.played]
        return hashlib.sha256(json.dumps(deal).encode()).hexdigest()[:16]

    def _checkpoint(self) -> None:
        """Move the log into the file and empty it. No damage to the log can undo what is moved."""
        self._checkpoint_due = True
        if self._db:
            with suppress(sqlite3.Error):
                busy, *_ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                self._checkpoint_due = bool(busy)

    def _read(self) -> None:
        if not self._path.exists():
            if has_side_files(self._path) or self._count_file.path.exists():
                raise Damaged("the file is missing")
            self.is_new = True
            return
        with opened(self._path) as db:
            version = JOURNAL_SCHEMA.version_of(db, self._path)
            database.check(db)
            if version == JOURNAL_SCHEMA.version:
                self._take(db)
            else:  # the file is migrated by the first write, which a full disk may hold up
                with closing(JOURNAL_SCHEMA.migrated_in_memory(db)) as migrated:
                    self._take(migrated)
        if self._counts.commits < self._count_file.read(self._id):
            self.rewound = True
            with suppress(OSError):  # the next write will overwrite the damaged log
                copy_aside(self._path)

    def _take(self, db: sqlite3.Connection) -> None:
        for (stored_id,) in db.execute("SELECT id FROM journal"):
            self._id = stored_id
        self._parts = dict(db.execute("SELECT name, value FROM parts"))
        self.outbox = _outbox(db)
        self.load()
        if _COUNTS in self._parts:
            self._counts = _Counts(*json.loads(unpack(self._parts[_COUNTS])))

    def _save(self, parts: Mapping[str, bytes], outbox: tuple[PendingGame, ...]) -> None:
        with plain_errors(self._path.parent):
            try:
                self._write(parts, outbox)
            except Damaged:
                self._rebuild(damaged=True)  # memory still holds all that was committed
                self._write(parts, outbox)
        self._parts, self.outbox = {**self._parts, **parts}, outbox

    def _write(self, parts: Mapping[str, bytes], outbox: tuple[PendingGame, ...]) -> None:
        if not self._path.exists():
            self._rebuild(damaged=bool(self._parts))
        # After a failure, what the file holds is in doubt: write everything.
        whole = self._db is None
        try:
            with noticing_damage():
                if not self._db:
                    self._db = self._open.enter_context(opened(self._path, *_PRAGMAS, writing=True))
                    JOURNAL_SCHEMA.upgrade(self._db, self._path)
                with self._db:
                    _put_parts(self._db, {**self._parts, **parts} if whole else parts)
                    if whole or outbox != self.outbox:
                        _put_outbox(self._db, outbox)
        except (sqlite3.Error, OSError):
            self._disconnect()  # a connection opened on a read-only disk stays read-only
            raise

    def _rebuild(self, *, damaged: bool) -> None:
        aside = None
        with replacing(self._path) as draft:
            with opened(draft, writing=True) as db:
                JOURNAL_SCHEMA.create(db)
                with db:
                    db.execute("INSERT INTO journal VALUES (?)", (self._id,))
                    _put_parts(db, self._parts)
                    _put_outbox(db, self.outbox)
            self._disconnect()
            if damaged:
                aside = set_aside(self._path)
        if aside:
            self._on_set_aside(aside)


def read_parts(folder: Path) -> dict[str, Any]:
    """What `load` would give, for a backup beside the box. Empty if no box has run here."""
    path = folder / JOURNAL_FILE
    if not path.exists():
        return {}
    with plain_errors(folder), opened(path) as db:
        version, parts = JOURNAL_SCHEMA.version_of(db, path), _parts(db)
        return parts | parts_2(parts) if version == 1 else parts


def _parts(db: sqlite3.Connection) -> dict[str, Any]:
    rows = db.execute("SELECT name, value FROM parts WHERE name != ?", (_COUNTS,))
    return {name: json.loads(unpack(value)) for name, value in rows}


def read_outbox(folder: Path) -> tuple[PendingGame, ...]:
    """Whatever can be read of it, for a command beside the box, or from a damaged journal."""
    try:
        with opened(folder / JOURNAL_FILE) as db:
            return _outbox(db)
    except (sqlite3.Error, OSError):
        return ()


def _outbox(db: sqlite3.Connection) -> tuple[PendingGame, ...]:
    rows = db.execute("SELECT receipt, evening, sheet FROM outbox ORDER BY place")
    games = tuple(PendingGame(*row) for row in rows)
    for game in games:
        unpack(game.sheet)
    return games


def _put_parts(db: sqlite3.Connection, parts: Mapping[str, bytes]) -> None:
    db.executemany("REPLACE INTO parts VALUES (?, ?)", parts.items())


def _put_outbox(db: sqlite3.Connection, outbox: tuple[PendingGame, ...]) -> None:
    db.execute("DELETE FROM outbox")
    rows = [(*astuple(game), place) for place, game in enumerate(outbox)]
    db.executemany("INSERT INTO outbox VALUES (?, ?, ?, ?)", rows)
