"""Today's date for a command, which is the box's and not just this machine's."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from sqlite3 import DatabaseError

from companion.store import read_parts
from companion.table import StorageError, saved_today


def today_in(folder: Path) -> date:
    with suppress(StorageError, DatabaseError, TypeError, ValueError):  # a damaged journal
        return saved_today(read_parts(folder))
    return date.today()
