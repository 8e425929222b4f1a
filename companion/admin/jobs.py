"""Long work, one piece at a time, on a thread that no request waits for."""

import secrets
import threading
from collections.abc import Callable

from msgspec import Struct, field

from companion.table import StorageError, log_failure

from .messages import Message, Problem


class Job(Struct):
    title: Message
    back: str  # the page to return to after a failure
    progress: float = 0
    running: bool = True
    then: str = ""  # the page that the work ends on
    failure: Message | None = None
    ticket: str = field(default_factory=lambda: secrets.token_hex(4))

    def advance(self, progress: float) -> None:
        """From 0 to 1."""
        self.progress = max(self.progress, min(progress, 1))


class Jobs:
    def __init__(self) -> None:
        self.latest: Job | None = None
        self._lock = threading.Lock()

    @property
    def busy(self) -> bool:
        return bool(self.latest and self.latest.running)

    def start(self, job: Job, work: Callable[[Job], str]) -> None:
        """`work` gives the page to open next, or raises Problem."""
        with self._lock:
            if self.busy:
                raise Problem("owner.busy")
            self.latest = job
        threading.Thread(target=_run, args=(job, work), name="job", daemon=True).start()


def _run(job: Job, work: Callable[[Job], str]) -> None:
    try:
        job.then = work(job)
    except Problem as problem:
        job.failure = problem.message
    except (StorageError, OSError) as error:
        log_failure(f"the job {job.title.key}", error)
        job.failure = Message("owner.cannot_write")
    except Exception as error:
        log_failure(f"the job {job.title.key}", error)
        job.failure = Message("owner.failed")
    finally:
        job.running = False
