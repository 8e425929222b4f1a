"""The self-test of a running box, on a thread of its own, with a page to show it and answer it."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from companion.table import log_failure

from .config import Config
from .messages import Message
from .selftest import RunningBox, SkipPart, Tester, Verdict, run_selftest

PATIENCE = 30.0
_LOOK_UP_SECONDS = 0.1

_Results = list[tuple[Verdict, Message]]


class _Stopped(Exception):
    pass


class LiveTester(Tester):
    attended = True

    def __init__(self, config: Config, box: RunningBox, must_stop: Callable[[], bool]) -> None:
        self.patience = PATIENCE
        self._config, self._box, self._must_stop = config, box, must_stop
        self.parts: list[tuple[Message, _Results]] = []
        self.prompt: Message | None = None
        self.is_question = self.broken_off = False
        self.running = True
        # An answer names its part and question, so that a doubled one does not meet the next.
        self.part_id = self.question_id = ""
        self._answers: SimpleQueue[tuple[str, bool]] = SimpleQueue()
        self._skipped, self._stopping = "", False

    def start(self) -> None:
        threading.Thread(target=self._run, name="selftest", daemon=True).start()

    def answer(self, question_id: str, yes: bool) -> None:
        self._answers.put((question_id, yes))

    def skip(self, part_id: str) -> None:
        self._skipped = part_id

    def stop(self) -> None:
        self._stopping = True

    def count(self, verdict: Verdict) -> int:
        return sum(found == verdict for _, results in self.parts for found, _ in results)

    def faults_first(self) -> list[tuple[Message, _Results]]:
        """On a phone, a fault would lie screens below the buttons that passed."""
        faults = [each for _, results in self.parts for each in results if each[0] == "FAULT"]
        rest = [
            (part, [each for each in results if each[0] != "FAULT"]) for part, results in self.parts
        ]
        return [(Message("owner_self_test.faults"), faults), *rest]

    def begin(self, part: Message) -> None:
        self.prompt, self.part_id = None, secrets.token_hex(4)
        self.go_on()
        self.parts.append((part, []))

    def instruct(self, message: Message) -> None:
        self.prompt, self.is_question = message, False

    def ask(self, question: Message) -> bool | None:
        self.question_id = secrets.token_hex(4)
        self.prompt, self.is_question = question, True
        deadline = time.monotonic() + self.patience
        while time.monotonic() < deadline:
            self.go_on()
            with suppress(Empty):
                answered, yes = self._answers.get(timeout=_LOOK_UP_SECONDS)
                if answered == self.question_id:
                    return yes
        return None

    def record(self, verdict: Verdict, message: Message) -> None:
        self.prompt = None
        self.parts[-1][1].append((verdict, message))

    def go_on(self) -> None:
        if self._stopping or self._must_stop():
            raise _Stopped
        if self._skipped == self.part_id:
            raise SkipPart

    def _run(self) -> None:
        try:
            run_selftest(self._config, self, self._box)
        except Exception as error:
            self.broken_off = True
            if not isinstance(error, _Stopped):
                log_failure("the self-test", error)
        finally:
            self.prompt, self.running = None, False
