"""What the journal and the league ask of SQLite: durable commits, and no damage."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .folder import error_code, make_private

_WORTH_SQUEEZING = 900  # a shorter value fits its row's page as it is
_LARGEST_VALUE = 16 * 1024 * 1024

# SQLITE_ERROR too: our statements are fixed, so a missing table or column is damage.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, 0)


class Damaged(sqlite3.DatabaseError):
    """The file does not hold what was written to it."""


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Tell a damaged file from a disk that is full, busy or read-only."""
    try:
        yield
    except (Damaged, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        if error_code(error) in _DAMAGE:
            raise Damaged("the file is damaged") from error
        raise
    except (zlib.error, UnicodeDecodeError) as error:
        raise Damaged("the file is damaged") from error


@contextmanager
def opened(path: Path, *pragmas: str, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """The one way into a database. Whatever shows inside the block as damage raises Damaged.

    Reading leaves the file as it is, and works on a disk that is full or read-only.
    """
    with noticing_damage():
        if writing:
            make_private(path)
            db = _open(path, "mode=rw", "synchronous = FULL", "secure_delete = ON", *pragmas)
        else:
            db = _open_to_read(path)
        with closing(db):
            yield db


def check(db: sqlite3.Connection) -> None:
    """Reads the whole file."""
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damaged("the file fails its integrity check")


def pack(text: str) -> bytes:
    """SQLite keeps no checksum of a value, and zlib does."""
    level = 1 if len(text) > _WORTH_SQUEEZING else 0
    packer = zlib.compressobj(level, wbits=10, memLevel=2)  # the usual tables cost more to clear
    return packer.compress(text.encode()) + packer.flush()


def unpack(packed: object) -> str:
    if not isinstance(packed, bytes):
        raise Damaged("a value has changed its type")
    unpacker = zlib.decompressobj()
    text = unpacker.decompress(packed, _LARGEST_VALUE)  # a restored file may hold anything
    if not unpacker.eof:
        raise Damaged("a value is cut short, or too long")
    return text.decode()


def _open_to_read(path: Path) -> sqlite3.Connection:
    if path.is_file() and not path.stat().st_size:  # SQLite would delete its log
        raise Damaged("the file is empty")
    if Path(f"{path}-journal").exists():  # a cut-off transaction has to be rolled back first
        return _open(path, "mode=rw")
    if not Path(f"{path}-wal").exists():  # SQLite would make a log, and leave it behind
        return _open(path, "mode=ro&immutable=1")
    try:
        return _open(path, "mode=ro")
    except sqlite3.OperationalError:
        # There is no room for the log's index on disk, so build it in memory.
        return _open(path, "mode=ro&vfs=unix-none", "locking_mode = EXCLUSIVE")


def _open(path: Path, options: str, *pragmas: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    db = sqlite3.connect(uri, timeout=2, uri=True, check_same_thread=False)
    try:
        for pragma in (*pragmas, "user_version"):  # the last one makes SQLite open the file
            db.execute(f"PRAGMA {pragma}").fetchall()
    except BaseException:
        db.close()
        raise
    return db
