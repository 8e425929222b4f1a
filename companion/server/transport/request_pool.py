"""Request threads that clients take turns at, so that a flood delays only whoever sends it."""

import threading
from collections import Counter, deque
from collections.abc import Callable

from companion.table import log_failure

Job = Callable[[], None]


class RequestPool:
    def __init__(self, name: str, threads: int, each: int) -> None:
        """No client has more than `each` of the threads at once."""
        self._each = each
        self._waiting: dict[str, deque[Job]] = {}  # the client at the front is served next
        self._running: Counter[str] = Counter()
        self._changed = threading.Condition()
        self._closed = False
        self._threads = [
            threading.Thread(target=self._work, name=f"{name}-{number}", daemon=True)
            for number in range(threads)
        ]
        for thread in self._threads:
            thread.start()

    def add(self, client: str, job: Job) -> None:
        with self._changed:
            self._waiting.setdefault(client, deque()).append(job)
            if self._running[client] < self._each:
                self._changed.notify()

    def close(self, patience: float) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join(patience)

    def _work(self) -> None:
        while turn := self._take():
            client, job = turn
            try:
                job()
            except BaseException as error:  # even SystemExit must not cost the pool a thread
                log_failure("a request", error)
            with self._changed:
                self._running[client] -= 1
                if not self._running[client]:
                    del self._running[client]
                elif client in self._waiting:
                    self._changed.notify()

    def _take(self) -> tuple[str, Job] | None:
        with self._changed:
            while not self._closed:
                for client in self._waiting:
                    if self._running[client] < self._each:
                        jobs = self._waiting.pop(client)
                        job = jobs.popleft()
                        if jobs:
                            self._waiting[client] = jobs
                        self._running[client] += 1
                        return client, job
                self._changed.wait()
        return None
