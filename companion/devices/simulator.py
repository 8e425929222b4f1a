"""The simulated box: fingers for mock pins and make-believe pads, and eyes for the lamps."""

import threading
from collections.abc import Callable, Hashable, Iterable
from math import inf

from .contacts import BOUNCE_SECONDS, DOUBLE_PRESS_SECONDS
from .input_router import InputRouter
from .keymap import KEYS, MODERATOR_KEYS, SEAT_KEYS
from .moderator import PAIRING_HOLD_SECONDS
from .pins import Pins
from .profile import Button, Profile

_LIFT_SECONDS = 1.5 * BOUNCE_SECONDS


class Simulator:
    """Seat 0 is the moderator. Simulated number pads go by numbers, and start unplugged."""

    keys = KEYS

    def __init__(
        self,
        profile: Profile,
        pins: Callable[[], Pins],
        router: InputRouter,
        clock: Callable[[], float],
        wait: Callable[[float], object],
    ) -> None:
        self._profile, self._pins, self._switchboard = profile, pins, router
        self._clock, self._wait = clock, wait
        self._lock = threading.Lock()
        self._lifted: dict[Hashable, float] = {}

    def buttons(self) -> list[tuple[str, int]]:
        """The name and seat of each button in the profile."""
        return [(button.name, button.seat) for button in self._profile.buttons]

    def press(self, name: str, seat: int = 0) -> None:
        with self._lock:
            self._pins().buttons[Button(name, seat)].pin.drive_low()

    def release(self, name: str, seat: int = 0) -> None:
        with self._lock:
            self._pins().buttons[Button(name, seat)].pin.drive_high()
            self._lifted[name, seat] = self._clock()

    def tap(self, name: str, seat: int = 0, hold: float = 0) -> None:
        self._lift((name, seat))
        self.press(name, seat)
        if hold:
            self._wait(hold)
        self.release(name, seat)

    def long_pause(self) -> None:
        """Long enough to open pairing, and far too short to shut the box down."""
        self.tap("pause", hold=PAIRING_HOLD_SECONDS + _LIFT_SECONDS)

    def pad_name(self, pad: int) -> str:
        """What the table knows this pad as."""
        return f"simulated-{pad}"

    def legend(self, moderator: bool) -> dict[str, str]:
        """What each key is for."""
        return MODERATOR_KEYS if moderator else SEAT_KEYS

    def plug(self, pad: int) -> None:
        self._switchboard.plug(self.pad_name(pad))

    def unplug(self, pad: int) -> None:
        self._switchboard.unplug(self.pad_name(pad))

    def key_down(self, pad: int, key: str) -> None:
        self._switchboard.key(self.pad_name(pad), key, True)

    def key_up(self, pad: int, key: str) -> None:
        self._switchboard.key(self.pad_name(pad), key, False)
        self._lifted[pad, key] = self._clock()

    def type(self, pad: int, keys: Iterable[str]) -> None:
        for key in keys:
            self._lift((pad, key))
            self.key_down(pad, key)
            self.key_up(pad, key)

    def lamps(self) -> dict[str, bool]:
        """The level of each lamp's mock pin."""
        return self._pins().lit()

    def _lift(self, switch: Hashable) -> None:
        # The same switch twice in one instant would rightly be taken for one press.
        if self._clock() < self._lifted.get(switch, -inf) + _LIFT_SECONDS:
            self._wait(DOUBLE_PRESS_SECONDS + _LIFT_SECONDS)
