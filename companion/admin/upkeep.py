"""A running box as its owner deals with it: what the pages of /owner act on."""

import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from companion.devices.all_devices import Devices
from companion.reading import digits
from companion.reading.declaring import Words
from companion.store import Busy
from companion.store.upkeep_lock import outside_upkeep
from companion.table import Cue, Overview, TableRunner
from companion.voice.playback import LiveNarrator

from .backups import forget_player
from .config import Config, WiFi
from .jobs import Job, Jobs
from .live_tester import LiveTester
from .lock import TRIALS, UpkeepLock, Work
from .messages import Message, Problem
from .ownership import Ownership
from .password import Password
from .selftest import RunningBox
from .system import System
from .update_file import Release

Departure = Literal["restart", "update", "reboot", "power_off"]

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
        self.update: Release | None = None  # the last one sent
        self.router_wifi: WiFi | None = None  # of the network on trial, for the cards

    def drop_backup(self) -> None:
        if self.backup:
            shutil.rmtree(self.backup.parent, ignore_errors=True)


class Upkeep(Struct):
    owner: Owner
    config: Config
    config_file: Path  # which may not exist yet
    system: System
    runner: TableRunner
    lock: UpkeepLock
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
    _turn: threading.RLock = field(default_factory=threading.RLock)  # at taking or freeing `lock`
    _beginner: int | None = None  # the thread that is inside `doing`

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
        if self.lock.work and self._beginner != threading.get_ident():
            on_trial = self.lock.work in TRIALS
            raise Problem(f"owner.busy_{self.lock.work}" if on_trial else "owner.busy")

    @contextmanager
    def doing(self, work: Work) -> Iterator[None]:
        """Take the lock, to begin or end this work. It stays held for as long as that is pending.

        Raises Problem during a game, or other work.
        """
        with self._turn:
            self._beginner = threading.get_ident() if self.lock.work in (None, work) else None
            try:
                self.require_idle()
                try:
                    self.lock.take(work)
                except Busy:
                    raise Problem("owner.busy") from None
                self.require_no_game()  # one may have been dealt just before the table knew
                yield
            finally:
                self._beginner = None
                self.free_lock_if_done()

    def start_job(self, job: Job, run: Callable[[Job], str], work: Work | None = None) -> None:
        """`work` holds the lock for it, until the departure that `run` may ask for."""
        if not work:
            with self._turn:
                self.require_idle()
                return self.owner.jobs.start(job, run)

        def run_and_free(job: Job) -> str:
            try:
                return run(job)
            finally:
                with self._turn:
                    if not self.leaving:
                        self.lock.release()

        with self.doing(work):
            return self.owner.jobs.start(job, run_and_free)

    def resume_trial(self) -> None:
        """At the start, before any phone is served."""
        for work in filter(self.system.tries, TRIALS):
            with suppress(Busy):
                self.lock.take(work)

    def free_lock_if_done(self) -> None:
        """Called every few seconds too, since a trial ends by itself."""
        with self._turn:
            work = self.lock.work
            if work and not (self.owner.jobs.busy or self.leaving or self.system.tries(work)):
                self.lock.release()

    def forget_in_copies(self, spellings: Sequence[str]) -> None:
        """Wherever the box keeps a league that is not the one in use. Raises StorageError."""
        with self._turn, outside_upkeep(self.config.data_dir):
            if self.owner.jobs.busy:
                raise Busy("the owner's page is at work on a backup")
            self.owner.drop_backup()
            folder, today = self.config.data_dir, self.runner.table.today()
            if damaged := forget_player(folder, self.config_file, spellings, today):
                listed = " · ".join(map(str, damaged))
                numbers = Words(digits("fa", listed), listed)
                self.owner.news = Message("owner_backup.not_forgotten", numbers=numbers)

    def start_self_test(self) -> None:
        """It gives way to a game, and to a restart."""
        parts = RunningBox(self.devices, self.port, self.speak, lambda: self.overview)
        self.owner.self_test = LiveTester(
            self.config, parts, lambda: self.overview.in_game or self.leaving is not None
        )
        self.owner.self_test.start()

    def leave(self, how: Departure, news: Message | None = None) -> None:
        """Soon, or if a game has begun meanwhile, once it is over."""
        with self._turn:
            self.leaving = how, self.owner.clock() + PAGE_SECONDS
            with suppress(Busy):  # a command's change outlasts a restart
                self.lock.take(self.lock.work or "restart")
        self.owner.news = news
        self.wake.set()

    def stay(self, news: Message) -> None:
        """After a departure that the system refused."""
        with self._turn:
            self.owner.news, self.leaving = news, None
            self.lock.release()

    def departure_due(self) -> Departure | None:
        if not self.leaving or self.overview.in_game or self.owner.jobs.busy:
            return None
        how, at = self.leaving
        return how if self.owner.clock() >= at else None
