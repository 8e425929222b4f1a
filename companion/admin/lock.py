"""Upkeep and play exclude each other. This is a running box's hold on the folder's lock."""

from contextlib import ExitStack
from pathlib import Path
from typing import Literal

from companion.store.upkeep_lock import held_for_upkeep
from companion.table import TableRunner

Work = Literal["restore", "reset", "update", "network", "restart"]
TRIALS: tuple[Work, ...] = ("update", "network")  # which outlast the program that began them

PATIENCE_SECONDS = 2.0  # for the league to file the last game


class UpkeepLock:
    """While it is held, the table deals no game and the league takes no change."""

    def __init__(self, folder: Path, runner: TableRunner) -> None:
        self.work: Work | None = None
        self._folder, self._runner = folder, runner
        self._held = ExitStack()

    def take(self, work: Work) -> None:
        """Raises Busy. No deal that the table has not shown by now will succeed."""
        if not self.work:
            self._held.enter_context(held_for_upkeep(self._folder, PATIENCE_SECONDS))
        self.work = work
        self._runner.report("upkeep", work)
        self._runner.ask(None)

    def release(self) -> None:
        if self.work:
            self.work = None
            self._held.close()
            self._runner.report("upkeep", None)

    def close(self) -> None:
        """Once the table has stopped."""
        self._held.close()
