"""Slows down a device that tries link after link."""

import threading
from collections.abc import Callable

from werkzeug.exceptions import TooManyRequests

WRONG_LINKS = 30
WITHIN_SECONDS = 60
ADDRESSES_KEPT = 256


class WrongLinkLimit:
    """Only different wrong links count, so a table that keeps scanning old cards is not barred."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._wrong: dict[str, dict[int, float]] = {}  # by address: when each link was tried
        self._lock = threading.Lock()

    def admit(self, address: str) -> None:
        """A barred address is refused a right link too, or it could go on guessing."""
        with self._lock:
            if len(self._recent(address)) >= WRONG_LINKS:
                raise TooManyRequests(
                    "too many wrong links; try again in a minute", retry_after=WITHIN_SECONDS
                )

    def miss(self, address: str, link: str) -> None:
        with self._lock:
            recent = self._recent(address) | {hash(link): self._clock()}
            self._wrong.pop(address, None)
            self._wrong[address] = recent
            if len(self._wrong) > ADDRESSES_KEPT:
                del self._wrong[next(iter(self._wrong))]

    def _recent(self, address: str) -> dict[int, float]:
        since = self._clock() - WITHIN_SECONDS
        return {link: at for link, at in self._wrong.get(address, {}).items() if at > since}
