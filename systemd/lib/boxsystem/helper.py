"""The one part that runs as root. It takes fixed verbs from the service, over a socket.

helper serve                    answer on the socket that systemd hands over
helper needs-setup              raise the set-up Wi-Fi from the next start on
"""

import json
import select
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from . import networks
from .answers import Refused, answer
from .network_manager import NetworkManager
from .networks import SAVED, Saved
from .switching import Switcher

LONGEST_REQUEST = 2048
POWER_DELAY = 2  # for the page to reply first
POWER = {
    "restart_service": ("restart", "secret-army.service"),
    "reboot": ("reboot",),
    "power_off": ("poweroff",),
}
_NETWORK_KEYS = ("mode", "name", "password", "country")
_SYSTEMD_SOCKET = 3


class Helper:
    def __init__(self, manager: NetworkManager, file: Path, clock: Callable[[], float]) -> None:
        self._run, self._clock = manager.run, clock
        self._switcher = Switcher(manager, file, clock)
        self._power: tuple[float, str] | None = None
        self._verbs: dict[str, Callable[[], object]] = {
            "network": self._switcher.state,
            "scan": self._switcher.scan,
            "confirm_network": self._switcher.confirm,
            "roll_back_network": self._switcher.roll_back,
            **{verb: partial(self._plan, verb) for verb in POWER},
        }

    def attend(self, listener: socket.socket, seconds: float) -> None:
        """Answers one request, if one comes in time."""
        if not select.select([listener], [], [], seconds)[0]:
            return
        with suppress(OSError), listener.accept()[0] as caller, caller.makefile("rb") as lines:
            caller.settimeout(2)
            line = lines.readline(LONGEST_REQUEST)
            caller.sendall(answer(lambda: self._obey(line)).encode() + b"\n")

    def tick(self) -> float:
        """Does what is due. Returns the seconds until more is."""
        try:
            if self._power:
                due, verb = self._power
                if due > self._clock():
                    return max(due - self._clock(), 0)
                self._power = None
                self._run("systemctl", "--no-block", *POWER[verb])
            return self._switcher.tick()
        except (OSError, subprocess.SubprocessError) as error:
            print(error, file=sys.stderr)
            return 5

    def _obey(self, line: bytes) -> object:
        try:
            request = json.loads(line)
        except (ValueError, RecursionError):
            request = None
        if isinstance(request, dict) and all(isinstance(each, str) for each in request.values()):
            verb = request.pop("verb", "")
            if verb == "try_network" and set(request) == set(_NETWORK_KEYS):
                return self._switcher.begin(networks.checked(**request))
            if verb in self._verbs and not request:
                return self._verbs[verb]()
        raise Refused("failed", "no such request")

    def _plan(self, verb: str) -> bool:
        self._power = (self._power[0] if self._power else self._clock() + POWER_DELAY), verb
        return True


def _serve() -> None:
    helper = Helper(NetworkManager(), SAVED, time.monotonic)
    listener = socket.socket(fileno=_SYSTEMD_SOCKET)
    while True:
        helper.attend(listener, helper.tick())


def main() -> None:
    match sys.argv[1:]:
        case ["serve"]:
            _serve()
        case ["needs-setup"]:
            networks.save(SAVED, Saved(needs_setup=True))
        case _:
            sys.exit(__doc__)
