"""The self-test's walk through a profile's buttons, number pads and lamps."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from operator import ne
from queue import Empty, SimpleQueue
from typing import Protocol, TypeVar

from .keymap import USED_KEYS
from .lamps import Lamps
from .pins import Pins
from .profile import Button, Profile
from .trouble import DeviceError
from .usb import SCAN_SECONDS, SCANS_BEFORE_COMPLAINT, UsbPads

Event = TypeVar("Event")

SILENT_BUTTONS_TO_GIVE_UP = 3
LOOK_UP_SECONDS = 0.1


class Tester(Protocol):
    """Whoever runs the test, and the record of what it finds. Keys are of the topic selftest."""

    attended: bool  # whether somebody is there to press, look and listen
    patience: float  # seconds to wait for them

    def tell(self, key: str, /, **values: object) -> None: ...
    def passed(self, key: str, /, **values: object) -> None: ...
    def skipped(self, key: str, /, **values: object) -> None: ...
    def failed(self, key: str, /, **values: object) -> None: ...
    def confirm(self, key: str, /, **values: object) -> None: ...

    def go_on(self) -> None:
        """Called often while waiting. It raises if the test is to be broken off."""


def inspect_pins(profile: Profile, simulated: bool, tester: Tester) -> None:
    """Opens the pins itself, so the box must not be running."""
    watch = DeviceWatch()
    if not (profile.buttons or profile.lamps):
        tester.skipped("no_pins")
        return
    try:
        pins = Pins(profile, simulated, watch.button)
    except DeviceError as error:
        tester.failed("cannot_open", cause=str(error))
        return
    try:
        walk_pins(profile, None if simulated else pins, watch, tester)
    finally:
        pins.close()


def walk_pins(profile: Profile, pins: Pins | None, watch: "DeviceWatch", tester: Tester) -> None:
    """With no `pins`, they are simulated."""
    if not (profile.buttons or profile.lamps):
        tester.skipped("no_pins")
    elif not pins:
        tester.skipped("simulated", buttons=len(profile.buttons), lamps=len(profile.lamps))
    else:
        tester.passed("pins_opened", count=len(pins.buttons) + len(pins.lamps))
        _inspect_buttons(profile, pins, watch.presses, tester)
        _inspect_lamps(profile, pins, tester)


def _inspect_buttons(
    profile: Profile, pins: Pins, presses: SimpleQueue[Button], tester: Tester
) -> None:
    wired, stuck, silent = profile.buttons, pins.held(), 0
    for button in stuck:
        tester.failed("button_stuck", button=button, pin=wired[button])
    if not tester.attended:
        tester.skipped("nobody_presses")
        return
    last = None
    for button in (button for button in wired if button not in stuck):
        if silent == SILENT_BUTTONS_TO_GIVE_UP:
            tester.skipped("ground_wire")
            return
        tester.tell("press", button=button)
        # The last button, pressed twice, is not a crossed wire.
        pressed = _next(presses, tester, partial(ne, last))
        silent, last = (0, pressed) if pressed else (silent + 1, last)
        if pressed == button:
            tester.passed("button", button=button, pin=wired[button])
        elif pressed:
            wrong = {"other": pressed, "other_pin": wired[pressed]}
            tester.failed("button_crossed", button=button, pin=wired[button], **wrong)
        else:
            tester.failed("button_silent", button=button, pin=wired[button])


def _inspect_lamps(profile: Profile, pins: Pins, tester: Tester) -> None:
    if profile.lamps and not tester.attended:
        tester.skipped("nobody_looks")
        return
    for name, pin in profile.lamps.items():
        tester.go_on()
        pins.show(Lamps(**{name: True}))
        tester.confirm("lamp", lamp=name, pin=pin)


class DeviceWatch:
    """Listens to the buttons and pads in the table's place."""

    def __init__(self) -> None:
        self.presses: SimpleQueue[Button] = SimpleQueue()
        self.plugged: set[str] = set()
        self.pressed: set[str] = set()
        self.keys: SimpleQueue[tuple[str, str]] = SimpleQueue()
        self.cause: str | None = None

    def button(self, button: Button, down: bool) -> None:
        if down:
            self.presses.put(button)

    def plug(self, *pads: str) -> None:
        self.plugged.update(pads)

    def unplug(self, pad: str) -> None:
        self.plugged.discard(pad)

    def key(self, pad: str, key: str, down: bool) -> None:
        if down:
            self.pressed.add(pad)
            self.keys.put((pad, key))

    def is_tied(self, pad: str) -> bool:
        return pad in self.pressed

    def trouble(self, cause: str | None) -> None:
        self.cause = cause


def inspect_pads(wanted: int, tester: Tester) -> None:
    """Reads the pads itself, so the box must not be running. `wanted` seats have no other pad."""
    watch = DeviceWatch()
    try:
        reader = UsbPads(watch)
    except DeviceError as error:
        tester.failed("cannot_open", cause=str(error))
        return
    reader.start()
    try:
        time.sleep((SCANS_BEFORE_COMPLAINT + 0.5) * SCAN_SECONDS)
        walk_pads(watch, wanted, tester)
    finally:
        reader.close()


def walk_pads(watch: DeviceWatch, wanted: int, tester: Tester) -> None:
    if watch.cause:
        tester.failed("cannot_open", cause=watch.cause)
    elif not watch.plugged:
        tester.failed("no_pads")
    else:
        tester.passed("pads_found", count=len(watch.plugged))
        _inspect_keys(watch, wanted, tester)


def _inspect_keys(watch: DeviceWatch, wanted: int, tester: Tester) -> None:
    if not tester.attended:
        tester.skipped("nobody_presses")
        return
    tried: set[str] = set()
    while watch.plugged - tried:
        tester.tell("take_pad", number=len(tried) + 1, keys=_faces(USED_KEYS))
        first = _next(watch.keys, tester, lambda press: press[0] not in tried)
        if not first:
            break
        tried.add(first[0])
        if dead := _keys_not_pressed(watch, *first, tester):
            tester.failed("dead_keys", number=len(tried), keys=_faces(dead))
        else:
            tester.passed("pad", number=len(tried))
    silent = len(watch.plugged - tried)
    if silent and len(tried) < wanted:
        tester.failed("pads_silent", count=silent)
    elif len(tried) < wanted:
        tester.skipped("pads_short", count=len(tried), wanted=wanted)
    elif silent:
        tester.skipped("maybe_keyboard", count=silent)


def _keys_not_pressed(watch: DeviceWatch, pad: str, first: str, tester: Tester) -> list[str]:
    left = [key for key in USED_KEYS if key != first]
    while left and (press := _next(watch.keys, tester, lambda p: p[0] == pad and p[1] in left)):
        left.remove(press[1])
        if left:
            tester.tell("keys_left", keys=_faces(left))
    return left


def _faces(keys: Iterable[str]) -> str:
    return " ".join(key.capitalize() for key in keys)


def _next(
    events: SimpleQueue[Event], tester: Tester, counts: Callable[[Event], bool]
) -> Event | None:
    deadline = time.monotonic() + tester.patience
    while True:
        tester.go_on()
        left = deadline - time.monotonic()
        try:
            event = events.get(timeout=min(max(left, 0), LOOK_UP_SECONDS))
        except Empty:
            if left <= 0:
                return None
        else:
            if counts(event):
                return event
