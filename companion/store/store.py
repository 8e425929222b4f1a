"""A box's data folder, open: its journal, and what the table is told about it."""

import logging
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Self

from companion.table import Journal, Table, UnreadableEvening

from .folder import claim, make_folder, plain_errors
from .journal import JOURNAL_FILE, JOURNAL_SCHEMA, SqliteJournal

log = logging.getLogger(__name__)


class Store:
    """Raises StorageError if another box has the folder, or a newer version wrote the journal."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.set_aside: list[Path] = []
        self.game_finished = threading.Event()
        self._report: Callable[[str, object], None] = lambda key, value: None
        with plain_errors(folder):
            JOURNAL_SCHEMA.refuse_newer(folder / JOURNAL_FILE)
        make_folder(folder)
        self._claim: int | None = claim(folder)
        try:
            self.journal = SqliteJournal(folder, self.game_finished.set, self.note_set_aside)
        except BaseException:
            os.close(self._claim)
            raise
        self._trouble = self.journal.trouble()

    def open_table(self, make: Callable[[Journal], Table]) -> Table:
        """On the saved evening, or on a new one if that makes no sense to the table."""
        try:
            return make(self.journal)
        except UnreadableEvening:
            self.journal.start_afresh()
            return make(self.journal)

    def report_to(self, report: Callable[[str, object], None]) -> None:
        """Give the table the conditions "storage", "restored" and "rewound", as they arise."""
        self._report = report
        if self._trouble:
            log.error("cannot save: %s", self._trouble)
            report("storage", self._trouble)
        if self.set_aside:
            report("restored", str(self.set_aside[-1]))
        if self.journal.rewound:
            log.warning("the journal has lost its last commits")
            report("rewound", True)

    def note_set_aside(self, aside: Path) -> None:
        log_set_aside(aside)
        self.set_aside.append(aside)
        self._report("restored", str(aside))

    def close(self) -> None:
        """Once the table has stopped."""
        if self._claim is not None:
            self.journal.close()
            os.close(self._claim)
            self._claim = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def log_set_aside(aside: Path) -> None:
    log.warning("a damaged or missing database was set aside as %s", aside)
