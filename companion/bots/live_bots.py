"""Bots at a live table, where they take their time so that people can follow."""

import threading
from secrets import randbits

from companion.table import BOX, Intent, Sender, SenderKind, Snapshot, TableRunner

from .bot import Bot

# Seconds after the step's line. A window is answered well inside its shortest setting.
PACE = {"turn": 1.5, "draw": 2.0, "talk": 2.0, "plea": 2.0}
QUICK = 0.6


class LiveBots:
    """Keeps `size` bots in the last free seats of the lobby, and plays every bot's seat."""

    def __init__(self, runner: TableRunner, size: int, seed: int | None = None) -> None:
        self._runner, self._size = runner, size
        seed = randbits(32) if seed is None else seed
        self._bots = {
            seat: Bot(seed) for seat in range(1, len(runner.table.snapshot.overview.seats) + 1)
        }
        self._seated_for: tuple[int, int] | None = None
        self._closed = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="bots", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def act(self) -> None:
        snapshot = self._runner.table.snapshot
        if snapshot.overview.in_game:
            self._play(snapshot)
        elif (
            table := (snapshot.overview.number, len(snapshot.overview.numbers))
        ) != self._seated_for:
            # Once for each table, so that the console can clear a bot's seat for a person.
            self._seated_for = table
            self._take_seats(snapshot)

    def _run(self) -> None:
        while not self._closed.wait(0.2):
            self.act()

    def _take_seats(self, snapshot: Snapshot) -> None:
        seats = {
            seat: snapshot.overview.occupant(seat) for seat in reversed(snapshot.overview.numbers)
        }
        bots = [seat for seat, occupant in seats.items() if occupant.bot]
        free = [seat for seat, occupant in seats.items() if not occupant.confirmed]
        for seat in bots[self._size :]:
            self._runner.send(Intent("clear_seat", BOX, args={"seat": seat}))
        for seat in free[: max(0, self._size - len(bots))]:
            self._runner.send(Intent("seat_bot", BOX, args={"seat": seat}))

    def _play(self, snapshot: Snapshot) -> None:
        overview, step = snapshot.overview, snapshot.overview.step
        spoken = max(overview.speech_ends, step.began)
        due = self._runner.table.clock() >= spoken + PACE.get(step.kind, QUICK)
        for seat in (seat for seat in overview.numbers if overview.occupant(seat).bot):
            view = snapshot.views[seat]
            assert view.seat
            if (planned := self._bots[seat].planned(view.public, view.seat)) and due:
                self._runner.send(
                    Intent(planned.intent, Sender(SenderKind.SEAT, seat), step.id, planned.args)
                )
