"""Which seats' phones are connected.

The whole room is told, so only a page's heartbeat counts as a sign of life, and never a press.
"""

import threading
from concurrent.futures import Future

from companion.table import BOX, Intent, TableRunner, digest

SILENCE = 6.0


class Presence:
    def __init__(self, runner: TableRunner, silence: float | None) -> None:
        self._runner, self._silence = runner, silence
        self._heard: dict[str, float] = {}  # by the digest of a seated browser
        self._telling: Future[bool] | None = None
        self._lock = threading.Lock()

    def hear(self, browser: str) -> None:
        with self._lock:
            self._heard[digest(browser)] = self._runner.table.clock()
        self.review()

    def review(self) -> None:
        """Tell the table, if what it believes is no longer so."""
        with self._lock:
            table = self._runner.table
            snapshot, now = table.snapshot, table.clock()
            seated = snapshot.permits.seated_browsers()
            self._heard = {mark: at for mark, at in self._heard.items() if mark in seated}
            if self._silence is None or (self._telling and not self._telling.done()):
                return
            live = {mark for mark, at in self._heard.items() if now - at < self._silence}
            seats = {seat for mark, seat in snapshot.permits.seats_shown().items() if mark in live}
            if seats != snapshot.overview.phones:
                args = {"seats": sorted(seats)}
                self._telling = self._runner.send(Intent("phones", BOX, args=args))
