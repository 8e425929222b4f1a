"""Bots at a live table, where they take their time so that people can follow."""

import threading
from secrets import randbits
from typing import TYPE_CHECKING

from companion.table import BOX, Intent, Sender, SenderKind, Snapshot, TableRunner, log_failure

if TYPE_CHECKING:
    from .bot import Bot

# Seconds after the step's line, whatever the bot's role or choice. A window is answered well inside
# its shortest setting.
SPEECH_SECONDS = 2.0
WINDOW_SECONDS = 0.6
TALK_SECONDS = 8.0  # enough for every offer, so that a talk between two bots always takes as long
TICK_SECONDS = 0.2


class LiveBots:
    """Plays every bot's seat, on a thread of its own, and seats `size` bots at each new table."""

    def __init__(self, runner: TableRunner, size: int = 0, seed: int | None = None) -> None:
        self._runner, self._size = runner, size
        self._seed = randbits(32) if seed is None else seed
        self._bots: dict[int, Bot] = {}
        self._seated_for: tuple[int, int] | None = None
        self._closed, self._changed = threading.Event(), threading.Event()

    def start(self) -> None:
        self._runner.table.watch(lambda _: self._changed.set())
        threading.Thread(target=self._run, name="bots", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._changed.set()

    def act(self) -> None:
        snapshot = self._runner.table.snapshot
        table = snapshot.overview.number, len(snapshot.overview.numbers)
        if snapshot.overview.in_game:
            self._play(snapshot)
            return
        self._bots.clear()
        if table != self._seated_for:
            # Once for each table, so that the console can clear a bot's seat for a person.
            self._seated_for = table
            self._take_seats(snapshot)

    def _run(self) -> None:
        while not self._closed.is_set():
            self._changed.clear()
            try:
                self.act()
            except Exception as error:  # the step's timer moves on, and the next may go better
                log_failure("the bots", error)
                self._changed.wait()
            if self._bots:
                self._closed.wait(TICK_SECONDS)
            else:
                self._changed.wait()

    def _take_seats(self, snapshot: Snapshot) -> None:
        seats = {
            seat: snapshot.overview.occupant(seat) for seat in reversed(snapshot.overview.numbers)
        }
        wanted = self._size - sum(occupant.bot for occupant in seats.values())
        free = [seat for seat, occupant in seats.items() if not occupant.confirmed]
        for seat in free[: max(0, wanted)]:
            self._runner.send(Intent("seat_bot", BOX, args={"seat": seat}))

    def _play(self, snapshot: Snapshot) -> None:
        overview, step = snapshot.overview, snapshot.overview.step
        views = {s: snapshot.views[s] for s in overview.numbers if overview.occupant(s).bot}
        # All of them think before any acts, so that a slow box delays no one bot for its role.
        for seat, view in views.items():
            assert view.seat
            if view.public["seats"][seat - 1]["in"]:
                self._bot(seat).think(view.public, view.seat)
        waited = self._runner.table.clock() - max(overview.speech_ends, step.began)
        for seat, view in views.items():
            assert view.seat
            planned = self._bot(seat).planned(view.public, view.seat)
            pair = view.public["step"]["seat"], view.public["step"]["other"]
            if planned and waited >= _pause_before(planned.intent, views.keys() >= set(pair)):
                sender = Sender(SenderKind.SEAT, seat)
                self._runner.send(Intent(planned.intent, sender, step.id, planned.args))

    def _bot(self, seat: int) -> "Bot":
        from .bot import Bot  # brings in numpy, which a table with no bots does without

        return self._bots.setdefault(seat, Bot(self._seed))


def _pause_before(intent: str, among_bots: bool) -> float:
    if intent == "return" and among_bots:
        return TALK_SECONDS
    aloud = intent in ("bot_speech", "invite", "draw", "shoot")
    return SPEECH_SECONDS if aloud else WINDOW_SECONDS
