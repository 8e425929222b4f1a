"""A running box as its owner deals with it: what the pages of /owner act on."""

import secrets
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from companion.devices.all_devices import Devices
from companion.table import Cue, Overview, TableRunner
from companion.voice.playback import LiveNarrator

from .config import Config, WiFi
from .jobs import Jobs
from .live_tester import LiveTester
from .messages import Message, Problem
from .ownership import Ownership
from .password import Password
from .selftest import RunningBox
from .system import System

Departure = Literal["restart", "update", "reboot", "power_off"]

PENDING_RESTORE = "restore.pending"  # in the data folder: the next start finishes it
PAGE_SECONDS = 1.0  # for the page that announces a departure to reach the phone


class Owner:
    """What outlasts a restart for new settings, so that the owner stays signed in."""

    def __init__(self, data_dir: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.data_dir, self.clock = data_dir, clock
        self.password = Password(data_dir, clock)
        self.ownership = Ownership(data_dir, clock)
        self.jobs = Jobs()
        self.news: Message | None = None  # shown once, on the next page
        self.self_test: LiveTester | None = None
        self.backup: Path | None = None  # the last one made, in a folder of its own
        self.router_wifi: WiFi | None = None  # for the cards, once the network is confirmed


class Upkeep(Struct):
    owner: Owner
    config: Config
    config_file: Path  # which may not exist yet
    system: System
    runner: TableRunner
    devices: Devices
    narrator: LiveNarrator
    port: int
    speak: Callable[[Sequence[Cue], str], None]  # to the room alone: no screen gets a subtitle
    show_code: Callable[[str], None] | None = None  # on the terminal that started the program
    start_failure: Exception | None = None  # why there is no game, and /owner alone is served
    first_boot: bool = False  # a new card, on its set-up Wi-Fi, with no password yet
    on_trial: bool = False  # a new network waits to be confirmed
    found: bool = False  # a phone has opened the page that takes the code
    quiet_until: float = 0  # no stranger can make it talk without end
    wake: threading.Event = field(default_factory=threading.Event)
    run_id: str = field(default_factory=lambda: secrets.token_hex(4))
    leaving: tuple[Departure, float] | None = None

    @property
    def overview(self) -> Overview:
        return self.runner.table.snapshot.overview

    def awaits_owner(self) -> bool:
        """Whether whoever types the address that was just said aloud is looking for /owner."""
        return (self.first_boot or self.on_trial) and not self.overview.in_game

    @property
    def game_is_left_over(self) -> bool:
        """A game that nobody has resumed since the box started. Only a console can drop it."""
        return self.overview.in_game and self.overview.paused == "boot"

    def require_no_game(self) -> None:
        if self.overview.in_game:
            raise Problem("owner.in_game")

    def require_idle(self) -> None:
        self.require_no_game()
        if self.owner.jobs.busy or self.leaving:
            raise Problem("owner.busy")

    def start_self_test(self) -> None:
        """It gives way to a game, and to a restart."""
        parts = RunningBox(self.devices, self.port, self.speak, lambda: self.overview)
        self.owner.self_test = LiveTester(
            self.config, parts, lambda: self.overview.in_game or self.leaving is not None
        )
        self.owner.self_test.start()

    def leave(self, how: Departure, news: Message | None = None) -> None:
        """Soon, or if a game has begun meanwhile, once it is over."""
        self.leaving = how, self.owner.clock() + PAGE_SECONDS
        self.owner.news = news
        self.wake.set()

    def departure_due(self) -> Departure | None:
        if not self.leaving or self.overview.in_game or self.owner.jobs.busy:
            return None
        how, at = self.leaving
        return how if self.owner.clock() >= at else None
