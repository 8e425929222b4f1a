"""How the devices fail: loudly at start, and never fatally after it."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.table import log_failure

STOP_THE_SERVICE = "stop the box first (sudo systemctl stop secret-army)"


class DeviceError(Exception):
    """The pins or pads cannot be opened. The message names the cure."""


@contextmanager
def shielded() -> Iterator[None]:
    """All of lgpio's callbacks share a thread, and one exception would kill every button."""
    try:
        yield
    except Exception as error:
        log_failure("a button, pad or lamp", error)
