"""A table with no disk and no waiting, for the demo, for narrating a sheet, and for tests."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from companion.table.core import Finished
from companion.table.table import SharedTable


class FakeClock:
    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now

    def run_to(self, end: float, table: SharedTable, tick: Callable[[], object]) -> None:
        """Stop at each thing that falls due on the way, and `tick` the table there."""
        while (wake := table.next_wake()) is not None and wake <= end:
            self.now = max(wake, self.now)
            tick()
        self.now = max(end, self.now)


class MemoryJournal:
    def __init__(self) -> None:
        self.parts: dict[str, str] = {}
        self.finished: list[Finished] = []

    def load(self) -> dict[str, Any]:
        return {name: json.loads(part) for name, part in self.parts.items()}

    def commit(self, event: str, parts: Mapping[str, Any], finished: Finished | None) -> None:
        self.parts |= {name: json.dumps(part) for name, part in parts.items()}
        if finished:
            self.finished.append(finished)
