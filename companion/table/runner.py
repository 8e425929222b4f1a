"""Where every other part meets the table: one queue in, snapshots out."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue

from .core import BOX, Intent, Refused
from .failures import log_failure
from .table import SharedTable, Table

LONGEST_SLEEP = 2.0
LONGEST_WAIT = 10.0

_Job = tuple[Intent | None, float, Future[bool]]


class TableRunner:
    """Until `start`, intents are carried out on the sender's thread, as tests like it."""

    def __init__(self, table: Table, heartbeat: Callable[[], None] = lambda: None) -> None:
        self._table = table
        self.table: SharedTable = table
        self._heartbeat = heartbeat
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._lock = threading.RLock()

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self._thread:
            self._queue.put(None)
            self._thread.join(LONGEST_WAIT)

    def send(self, intent: Intent | None) -> Future[bool]:
        """Never blocks. The future gives what `Table.handle` does; None only looks at the clock."""
        job: _Job = (intent, self._table.clock(), Future())
        if self._thread:
            self._queue.put(job)
        else:
            self._carry_out(*job)
        return job[2]

    def ask(self, intent: Intent | None) -> bool:
        """Send, and wait until it is saved. Raises Refused."""
        answer = self.send(intent)
        try:
            return answer.result(LONGEST_WAIT)
        except TimeoutError:
            if answer.cancel():
                raise Refused("busy") from None
            return answer.result()

    def report(self, key: str, value: object) -> None:
        """Tell the table one of its `Conditions`."""
        self.send(Intent("condition", BOX, args={"key": key, "value": value}))

    def _run(self) -> None:
        while True:
            wake = self._table.next_wake()
            sleep = LONGEST_SLEEP if wake is None else wake - self._table.clock()
            try:
                job = self._queue.get(timeout=min(max(sleep, 0), LONGEST_SLEEP))
            except Empty:
                job = (None, self._table.clock(), Future())
            if job is None:
                return
            self._carry_out(*job)
            self._heartbeat()

    def _carry_out(self, intent: Intent | None, at: float, answer: Future[bool]) -> None:
        # Judged by when it was sent: a press made in time counts, however slow the card is.
        if not answer.set_running_or_notify_cancel():
            return
        try:
            with self._lock:
                self._table.tick(at)
                done = intent is None or self._table.handle(intent, at)
        except Refused as refusal:
            answer.set_exception(refusal)
        except Exception as error:
            log_failure("the table", error)
            answer.set_exception(Refused("fault"))
        else:
            answer.set_result(done)
