"""The box for a real evening: opened, attended, and opened again when its owner changes it."""

import argparse
import logging
import math
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from companion.admin import notify
from companion.admin.announcer import Announcer
from companion.admin.config import Config, apply_flags, config_file
from companion.admin.lock import UpkeepLock
from companion.admin.messages import Message
from companion.admin.network import lan_address
from companion.admin.settings_in_force import keep_file
from companion.admin.system import System, SystemRefused
from companion.admin.upkeep import Departure, Owner, Upkeep
from companion.bots.live_bots import LiveBots
from companion.cli.config import load_config
from companion.cli.failure import Failure
from companion.owner import install
from companion.reading import BadInput, Field
from companion.rules import MOST_PLAYERS
from companion.server.services import Services
from companion.store import logo_file
from companion.table import BOX, Cue, Intent, Refused, StorageError, address_cues
from companion.voice.playback import LiveNarrator, speak_once

from .box import Box, Surroundings, open_box
from .welcome import Welcome, prints_to_a_log, show_code

TICK_SECONDS = 3
LEAVING_TICK_SECONDS = 0.2
LONGEST_GOODBYE = 8
RETRY_SECONDS = 30  # after a failed start
OWNER_AT_WORK_SECONDS = 5 * 60

_CANNOT_START = (BadInput, StorageError, Failure)


class Service:
    def __init__(self, args: argparse.Namespace) -> None:
        self._args, self._system = args, System.find()
        self._bots = Field(args.bots, "--bots").integer(0, MOST_PLAYERS)
        self._owner: Owner | None = None
        self._wake, self._stopping, self._switching_off = threading.Event(), False, False

    def run(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: self._stop())
        while not self._stopping:
            config = apply_flags(Config(), vars(self._args))
            try:
                config = load_config(self._args)
                self._play(config)
            except _CANNOT_START as error:
                if "NOTIFY_SOCKET" not in os.environ:  # a terminal shows the cause
                    raise
                self._wait_for_owner(self._salvaged(config), error)
        notify.stopping()
        if self._switching_off:
            with suppress(SystemRefused):
                self._system.power_off()

    def _salvaged(self, otherwise: Config) -> Config:
        """One wrong line must not cost the port, the data folder or the language."""
        from companion.admin.config_file import config_in
        from companion.admin.config_mending import mending

        cure = mending(path := config_file(vars(self._args)))
        if not cure.mistakes:
            return otherwise
        return apply_flags(config_in(cure.text, path), vars(self._args))

    def _stop(self, switch_off: bool = False) -> None:
        self._stopping, self._switching_off = True, switch_off
        self._wake.set()

    def _play(self, config: Config) -> None:
        with ExitStack() as running:
            box, upkeep = running.enter_context(self._open(config, config, None))
            if lang := self._args.lang:  # a flag outranks what the console chose on another night
                box.runner.send(Intent("settings", BOX, args={"settings": {"lang": lang}}))
            upkeep.narrator.follow(box.runner.table.snapshot)
            box.runner.table.watch(upkeep.narrator.follow)
            upkeep.narrator.start()
            running.callback(upkeep.narrator.close)
            live_bots = LiveBots(box.runner, self._bots)
            live_bots.start()
            running.callback(live_bots.close)
            notify.forget_trouble()
            self._attend(upkeep, Welcome(box).tick)
            with suppress(Refused):
                box.runner.ask(Intent("pause", BOX))  # saves the time left to the instant
            if self._switching_off:
                _say_goodbye(upkeep)

    def _wait_for_owner(self, config: Config, error: Exception) -> None:
        """A box that cannot start serves /owner alone, which names the cause and can mend it."""
        notify.status(str(error))
        _say_why(config, error)
        with TemporaryDirectory(prefix="secret-army-") as scratch:
            empty = Config(config.host, config.port, Path(scratch), config.address, pins="mock")
            empty = replace(empty, table=config.table)
            with self._open(config, empty, error) as (box, upkeep):
                edited, retry_at = _edited_at(upkeep.config_file), time.monotonic() + RETRY_SECONDS

                def retry() -> None:
                    box.find_address()
                    alone = upkeep.owner.password.seconds_idle() > OWNER_AT_WORK_SECONDS
                    due = alone and time.monotonic() > retry_at
                    if not upkeep.leaving and (due or _edited_at(upkeep.config_file) != edited):
                        upkeep.leave("restart")

                self._attend(upkeep, retry)

    @contextmanager
    def _open(
        self, config: Config, opened: Config, failure: Exception | None
    ) -> Iterator[tuple[Box, Upkeep]]:
        """`opened` is `config`, or after a failure one that cannot fail."""
        if not self._owner or self._owner.data_dir != config.data_dir:
            self._owner = Owner(config.data_dir)
        # The narrator reports only once it is started, and by then there is a box.
        voice = replace(config.voice, subtitles_only=True) if failure else config.voice
        narrator = LiveNarrator(voice, opened.data_dir, lambda *news: box.runner.report(*news))
        owner, upkeeps = self._owner, list[Upkeep]()

        def services(box: Box) -> Services:
            upkeep = Upkeep(
                owner,
                config,
                config_file(vars(self._args)),
                self._system,
                box.runner,
                locks.enter_context(closing(UpkeepLock(config.data_dir, box.runner))),
                box.devices,
                narrator,
                box.port,
                speak=_aloud_anyway(config) if voice.subtitles_only else narrator.say,
                show_code=None if self._system.is_box or prints_to_a_log() else show_code,
                start_failure=failure,
                wake=self._wake,
            )
            upkeep.resume_trial()
            upkeeps.append(upkeep)
            return Services(
                wifi=config.wifi,
                speech_wav=narrator.wav,
                ambience_wav=narrator.ambience_wav,
                music=narrator.music_file,
                logo=logo_file(config.data_dir),
                owner=lambda app: install(app, upkeep),
                is_owner=owner.password.knows,
                sign_owner_out=owner.password.close_session,
                forget_in_copies=upkeep.forget_in_copies,
                awaits_owner=upkeep.awaits_owner,
                owner_alone=failure is not None,
            )

        on_shutdown = (lambda: self._stop(switch_off=True)) if opened.shutdown else None
        around = Surroundings(
            narrator, services, heartbeat=notify.feed_watchdog, on_shutdown=on_shutdown
        )
        with ExitStack() as locks, open_box(opened, around) as box:
            yield box, upkeeps[0]

    def _attend(self, upkeep: Upkeep, tick: Callable[[], None]) -> None:
        """Until the program is stopped, or the box is to be opened again."""
        announcer = Announcer(upkeep)
        notify.ready()
        while not self._stopping:
            tick()
            announcer.tick()
            keep_file(upkeep)
            if (how := upkeep.departure_due()) == "restart":
                return
            if how:
                self._depart(upkeep, how)
            self._wake.wait(LEAVING_TICK_SECONDS if upkeep.leaving else TICK_SECONDS)
            self._wake.clear()

    def _depart(self, upkeep: Upkeep, how: Departure) -> None:
        """The system answers by stopping this program."""
        system = self._system
        if how == "power_off":
            _say_goodbye(upkeep)
        try:
            {"update": system.restart_service, "reboot": system.reboot}.get(how, system.power_off)()
        except SystemRefused as refusal:
            upkeep.stay(Message(f"owner_system.{refusal.reason}"))
        else:
            upkeep.leaving = how, math.inf


def _edited_at(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None


def _aloud_anyway(config: Config) -> Callable[[Sequence[Cue], str], None]:
    """For the owner's codes, on a box whose narrator is silent."""
    voice = replace(config.voice, subtitles_only=False)

    def speak(cues: Sequence[Cue], lang: str) -> None:
        arguments = voice, config.data_dir, cues, lang
        threading.Thread(target=speak_once, args=arguments, name="once", daemon=True).start()

    return speak


def _say_goodbye(upkeep: Upkeep) -> None:
    upkeep.runner.ask(Intent("say", BOX, args={"line": "box_shutdown"}))
    left = upkeep.overview.speech_ends - upkeep.runner.table.clock()
    time.sleep(min(max(left, 0), LONGEST_GOODBYE))


def _say_why(config: Config, error: Exception) -> None:
    """A box with no screen has only its voice. It says so once, not at each retry."""
    if notify.is_news(str(error)):
        logging.getLogger(__name__).error("cannot start: %s", error)
        cue = Cue("trouble_config" if isinstance(error, BadInput) else "trouble_start")
        address = lan_address(config.host, config.address)
        where = address_cues(f"{address}:{config.port}") if address else []
        if not speak_once(config.voice, config.data_dir, [cue, *where], config.table.lang):
            notify.forget_trouble()  # the speaker may be there by the next try
