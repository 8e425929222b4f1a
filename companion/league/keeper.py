"""A running box's league, and the thread that moves finished games into it."""

import logging
import threading
from typing import Self

from companion.store import JOURNAL_FILE, Store
from companion.table import StorageError, log_failure

from .league import League
from .league_file import LeagueFile
from .seated import seated_names

log = logging.getLogger(__name__)

FIRST_CHECK_SECONDS = 3  # after start-up, which the size of the league must not slow
RETRY_SECONDS = 60


class LeagueKeeper:
    def __init__(self, store: Store) -> None:
        self._store, self._journal = store, store.journal
        self._file = LeagueFile(store.folder, store.note_set_aside)
        self.league = League(
            self._file,
            lambda: self._journal.outbox,
            lambda: seated_names(self._journal.load),
            self._journal.evening,
        )
        self._closing = False
        self._secured_at: int | None = None  # the file's time of change, when it was last secured
        self._thread = threading.Thread(target=self._run, name="league", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Once the table has stopped, and before the store is closed."""
        if not self._closing:
            self._closing = True
            self._store.game_finished.set()
            self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        wait = FIRST_CHECK_SECONDS
        while not self._closing:
            self._store.game_finished.wait(wait)
            self._store.game_finished.clear()
            if not self._closing:
                self._secure()
                wait = RETRY_SECONDS
        if self._journal.unreleased():
            self._secure()

    def _secure(self) -> None:
        """After a game, after a failure, and when a command has changed the file."""
        try:
            if self._journal.unreleased() or self._secured_at != self._file.changed_at():
                self.league.refresh_regulars()  # which a full disk allows too
                self._journal.release(self.league.secure())
                self._secured_at = self._file.changed_at()
                self._report_lost_journal()
        except (StorageError, OSError) as error:
            log.warning("the league will be tried again: %s", error)
        except Exception as error:
            log_failure("the league", error)

    def _report_lost_journal(self) -> None:
        """For one that went without a trace: the league has games that were played here."""
        if self._journal.is_new:
            self._journal.is_new = False
            if self.league.has_games_of_another_journal():
                self._store.note_set_aside(self._store.folder / JOURNAL_FILE)
