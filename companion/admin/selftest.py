"""Try each part of the box, and say how to mend what fails: at a terminal, or live on /owner."""

import errno
import os
import shutil
import socket
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from companion.devices.all_devices import Devices
from companion.devices.inspection import (
    DeviceWatch,
    inspect_pads,
    inspect_pins,
    walk_pads,
    walk_pins,
)
from companion.devices.pins import on_a_pi
from companion.devices.profile import Button, load_profile
from companion.league import LEAGUE_FILE, LEAGUE_SCHEMA
from companion.reading import BadInput
from companion.store import JOURNAL_FILE, JOURNAL_SCHEMA, make_folder, plain_errors
from companion.table import Cue, Overview, StorageError
from companion.voice.playback import output_devices, speak_once

from .config import Config
from .messages import Message
from .network import connected_interfaces, lan_address
from .selftest_faults import note_faults

MEGABYTE = 1024 * 1024
LEAST_FREE_MEGABYTES = 100

# With any of these, a fault that was found before may well be there still.
_NOT_TRIED = {
    f"selftest.{key}"
    for key in ("no_answer", "nobody_listens", "nobody_presses", "nobody_looks", "ground_wire")
}

Verdict = Literal["ok", "FAULT", "untested"]


class RunningBox(Struct, frozen=True):
    """What the test borrows from a box that is running, since it cannot open them again."""

    devices: Devices
    port: int
    speak: Callable[[Sequence[Cue], str], None]
    overview: Callable[[], Overview]


class SkipPart(Exception):
    """Whoever runs the test has asked to leave this part out."""


class Tester(ABC):
    """Subclasses show what is found, and ask the questions."""

    attended: bool
    patience: float
    found: tuple[tuple[Verdict, Message], ...] = ()  # in the part that is being tried

    @abstractmethod
    def begin(self, part: Message) -> None: ...

    @abstractmethod
    def instruct(self, message: Message) -> None: ...

    @abstractmethod
    def ask(self, question: Message) -> bool | None:
        """None if nobody answers."""

    @abstractmethod
    def record(self, verdict: Verdict, message: Message) -> None: ...

    def go_on(self) -> None:
        return

    def open_part(self, part: str) -> None:
        self.begin(Message(f"selftest.part_{part}"))
        self.found = ()

    def tell(self, key: str, /, **values: object) -> None:
        self.instruct(_message(key, values))

    def passed(self, key: str, /, **values: object) -> None:
        self._find("ok", _message(key, values))

    def skipped(self, key: str, /, **values: object) -> None:
        self._find("untested", _message(key, values))

    def failed(self, key: str, /, **values: object) -> None:
        self._find("FAULT", _message(key, values))

    def confirm(self, key: str, /, **values: object) -> None:
        answer = self.ask(_message(f"{key}_ask", values))
        if answer is None:
            self.skipped("no_answer", what=_message(key, values))
        elif answer:
            self.passed(key, **values)
        else:
            self.failed(f"{key}_bad", **values)

    def _find(self, verdict: Verdict, message: Message) -> None:
        self.found += ((verdict, message),)
        self.record(verdict, message)


def run_selftest(config: Config, tester: Tester, running: RunningBox | None = None) -> None:
    """Given the `running` box, it borrows that box's speaker and devices, and opens none."""
    checks: dict[str, Callable[[Config, Tester, RunningBox | None], None]] = {
        "speaker": _check_speaker,
        "pins": _check_pins,
        "pads": _check_pads,
        "network": _check_network,
        "storage": _check_storage,
    }
    for part, check in checks.items():
        tester.open_part(part)
        ended = False
        try:
            check(config, tester, running)
            ended = True
        except SkipPart:
            tester.skipped("left_out")
        except BadInput as error:
            if part == "pins":
                tester.failed("bad_profile", cause=str(error))
        finally:
            faults = [message for verdict, message in tester.found if verdict == "FAULT"]
            unattended = any(message.key in _NOT_TRIED for _, message in tester.found)
            note_faults(config.data_dir, part, faults, whole=ended and not unattended)


def _message(key: str, values: dict[str, object]) -> Message:
    def named(place: str, value: object) -> object:
        if isinstance(value, Button):
            return Message(f"selftest.button_{value.name}", seat=value.seat)
        return Message(f"selftest.lamp_{value}") if place == "lamp" else value

    return Message(f"selftest.{key}", **{place: named(place, v) for place, v in values.items()})


def _check_speaker(config: Config, tester: Tester, running: RunningBox | None) -> None:
    voice, table, cues = config.voice, config.table, [Cue("box_ready")]
    if voice.subtitles_only:
        tester.skipped("subtitles_only")
        return
    speakers = output_devices()
    if not speakers:
        tester.failed("no_speaker")
    elif voice.device and not any(voice.device.casefold() in s.casefold() for s in speakers):
        tester.failed("no_such_speaker", name=voice.device, speakers=", ".join(speakers))
    elif running:
        running.speak(cues, running.overview().settings.lang)
        tester.confirm("speaker")
    elif not speak_once(voice, config.data_dir, cues, table.lang, table.volume):
        tester.failed("cannot_play")
    elif tester.attended:
        tester.confirm("speaker")
    else:
        tester.skipped("nobody_listens")


def _check_pins(config: Config, tester: Tester, running: RunningBox | None) -> None:
    profile = load_profile(config.profile)
    if running:
        with running.devices.lent_to(watch := DeviceWatch()) as pins:
            walk_pins(profile, pins, watch, tester)
    else:
        inspect_pins(profile, config.pins == "mock" or not on_a_pi(), tester)


def _check_pads(config: Config, tester: Tester, running: RunningBox | None) -> None:
    profile = load_profile(config.profile)
    if not profile.numpads:
        tester.skipped("pads_off")
    elif config.pins == "mock":
        tester.skipped("pads_simulated")
    elif running:
        overview, watch = running.overview(), DeviceWatch()
        watch.plug(*overview.plugged_pads)
        watch.trouble(overview.conditions.get("devices"))
        with running.devices.lent_to(watch):
            walk_pads(watch, overview.settings.players - len(profile.seats), tester)
    else:
        inspect_pads(config.table.players - len(profile.seats), tester)


def _check_network(config: Config, tester: Tester, running: RunningBox | None) -> None:
    address = lan_address(config.host, config.address)
    own = [interface.address for interface in connected_interfaces()]
    if not address:
        tester.failed("no_network")
    elif address == "localhost" or address.startswith("127."):
        tester.failed("loopback", address=address)
    elif address in own:
        tester.passed(
            "address", link=f"http://{address}:{running.port if running else config.port}/"
        )
    else:
        tester.skipped("other_address", address=address, own=", ".join(own) or "-")
    if running:
        return
    try:
        socket.create_server((config.host, config.port)).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            tester.skipped("port_in_use", port=config.port)
        else:
            tester.failed(
                "cannot_listen", place=f"{config.host}:{config.port}", cause=error.strerror
            )
    else:
        tester.passed("port_free", port=config.port)


def _check_storage(config: Config, tester: Tester, running: RunningBox | None) -> None:
    """Changes no database, since the box may be running."""
    folder = config.data_dir
    try:
        make_folder(folder)
        with plain_errors(folder), tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(bytes(4096))
            os.fsync(probe.fileno())
            free = shutil.disk_usage(folder).free // MEGABYTE
        if free < LEAST_FREE_MEGABYTES:
            tester.failed("little_room", megabytes=free)
        else:
            tester.passed("room", megabytes=free)
        for name, path, schema in (
            ("journal", folder / JOURNAL_FILE, JOURNAL_SCHEMA),
            ("league", folder / LEAGUE_FILE, LEAGUE_SCHEMA),
        ):
            if path.exists():
                with plain_errors(folder):
                    whole = schema.is_whole(path)
                what = Message(f"selftest.data_{name}")
                (tester.passed if whole else tester.failed)(
                    "whole" if whole else "damaged", data=what
                )
    except StorageError as error:
        tester.failed("cannot_save", cause=str(error))
