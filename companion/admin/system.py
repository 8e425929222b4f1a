"""What only an installed box can do: change its network, take an update, restart, power off.

Root's helper (systemd/lib) does the first and the last. An update needs no privilege.
"""

import json
import os
import socket
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from .config import WiFi

LARGEST_UPDATE = 200 * 1024 * 1024
LONGEST_ANSWER = 45.0  # a Wi-Fi scan is the slowest

Reason = Literal[
    "not_a_box",
    "failed",
    # The network.
    "bad_name",
    "bad_password",
    "bad_country",
    "no_wifi",
    "no_cable",
    "change_waiting",
    "no_change",
    "not_connected",
    # An update.
    "not_an_update",
    "damaged_update",
    "needs_new_image",
    "update_waiting",
    "disk_full",
]
Mode = Literal["hotspot", "router", "cafe"]

_Answer = TypeVar("_Answer")


class SystemRefused(Exception):
    """Nothing was changed. `reason` is for a page to put in words; the text is for a report."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(f"{reason}: {detail}" if detail else reason)
        self.reason = reason


class Network(msgspec.Struct, frozen=True):
    mode: Mode
    name: str = ""  # of the Wi-Fi that the box makes or joins; a router is reached by cable
    password: str = ""
    country: str = ""

    def __repr__(self) -> str:
        return f"Network({self.mode}, {self.name!r})"  # a log must not get the password


class NetworkState(msgspec.Struct, frozen=True):
    confirmed: Network | None  # None until one has been chosen
    trying: Network | None
    seconds_left: int  # in which to confirm `trying`
    connected: bool  # to `trying`, or else to `confirmed`
    rolled_back: Literal["not_confirmed", "not_connected"] | None  # why the last change was undone
    setup_wifi: WiFi | None  # while it is up: at the first boot, or when `confirmed` is lost
    has_wifi: bool
    has_cable: bool
    hotspot_phones: int  # how many this Pi's hotspot is reported to hold


class NearbyWiFi(msgspec.Struct, frozen=True):
    name: str
    signal: int  # 0 to 100
    locked: bool


class UpdateState(msgspec.Struct, frozen=True):
    running: str  # the release's name
    waiting: str | None  # a release that is unpacked or on trial, and not yet kept
    last_tried: str | None
    outcome: Literal["kept", "rolled_back"] | None  # of `last_tried`


class _Refusal(msgspec.Struct, frozen=True):
    refused: Reason | None = None
    detail: str = ""


class System(msgspec.Struct, frozen=True):
    """Every method may raise SystemRefused; on a laptop each does, with `not_a_box`."""

    helper: Path | None = None
    launcher: Path | None = None

    @classmethod
    def find(cls) -> "System":
        """The service's unit names both parts."""
        paths = (os.environ.get(f"SECRET_ARMY_{part}") for part in ("HELPER", "LAUNCHER"))
        return cls(*(Path(path) if path else None for path in paths))

    @property
    def is_box(self) -> bool:
        return self.helper is not None

    def tries(self, what: str) -> bool:
        """Whether a "network" or an "update" is on trial, and may yet be undone. Never raises."""
        with suppress(SystemRefused):
            if what == "network":
                return self.network().trying is not None
            if what == "update":
                return (state := self.update()).waiting == state.running
        return False

    def network(self) -> NetworkState:
        return self._ask("network", NetworkState)

    def scan(self) -> list[NearbyWiFi]:
        """Strongest first. A hotspot cannot listen, so it gives what it heard before it began."""
        return self._ask("scan", list[NearbyWiFi])

    def try_network(self, network: Network) -> NetworkState:
        """Switches a few seconds after it returns, so that the page can still be answered."""
        return self._ask("try_network", NetworkState, **msgspec.to_builtins(network))

    def confirm_network(self) -> NetworkState:
        return self._ask("confirm_network", NetworkState)

    def roll_back_network(self) -> NetworkState:
        return self._ask("roll_back_network", NetworkState)

    def restart_service(self) -> None:
        self._ask("restart_service", bool)

    def reboot(self) -> None:
        self._ask("reboot", bool)

    def power_off(self) -> None:
        self._ask("power_off", bool)

    def update(self) -> UpdateState:
        return self._launch(["status"])

    def check_update(self, file: Path) -> None:
        """Reads `file` through, and unpacks none of it."""
        self._launch(["check", str(file.absolute())])

    def install_update(
        self, file: Path, progress: Callable[[float], object] = lambda _: None
    ) -> UpdateState:
        """Checks and unpacks `file`, telling progress from 0 to 1. The next start tries it."""
        return self._launch(["unpack", str(file.absolute())], progress)

    def _ask(self, verb: str, kind: type[_Answer], **arguments: str) -> _Answer:
        if self.helper is None:
            raise SystemRefused("not_a_box")
        try:
            with socket.socket(socket.AF_UNIX) as helper:
                helper.settimeout(LONGEST_ANSWER)
                helper.connect(str(self.helper))
                helper.sendall(json.dumps({"verb": verb, **arguments}).encode() + b"\n")
                with helper.makefile("rb") as reply:
                    return _answer(reply.readline(), kind)
        except OSError as error:
            raise SystemRefused("failed", f"the helper: {error}") from error

    def _launch(
        self, words: list[str], progress: Callable[[float], object] = lambda _: None
    ) -> UpdateState:
        if self.launcher is None:
            raise SystemRefused("not_a_box")
        line = b""
        try:
            with subprocess.Popen([self.launcher, *words], stdout=subprocess.PIPE) as launcher:
                for line in launcher.stdout or ():
                    if line.startswith(b"progress "):
                        progress(float(line.split()[1]))
        except OSError as error:
            raise SystemRefused("failed", f"the launcher: {error}") from error
        return _answer(line, UpdateState)


def _answer(line: bytes, kind: type[_Answer]) -> _Answer:
    try:
        reply = msgspec.json.decode(line, type=dict[str, object])
        refusal = msgspec.convert(reply, _Refusal)
        if refusal.refused:
            raise SystemRefused(refusal.refused, refusal.detail)
        return msgspec.convert(reply.get("answer"), kind)
    except msgspec.MsgspecError as error:
        raise SystemRefused("failed", f"a bad answer: {error}") from error
