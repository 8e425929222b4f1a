"""All of a box's devices as one thing to start and close."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from companion.table import TABLE, Snapshot, TableRunner

from .input_router import InputRouter
from .lamps import lamps_for, lamps_move
from .pins import Pins, on_a_pi
from .profile import Profile
from .simulator import Simulator
from .trouble import shielded

if TYPE_CHECKING:
    from .inspection import DeviceWatch
    from .usb import UsbPads

TICK_SECONDS = 0.05


class Devices:
    """`simulate=None` takes real pins on a Pi, and real number pads on any machine.

    `on_shutdown` must not block. `wait` is how the simulator lets the table's clock run on.
    """

    def __init__(
        self,
        runner: TableRunner,
        profile: Profile,
        simulate: bool | None = None,
        on_shutdown: Callable[[], object] | None = None,
        *,
        wait: Callable[[float], object] = time.sleep,
    ) -> None:
        self.simulated = not on_a_pi() if simulate is None else simulate
        self._runner, self._profile = runner, profile
        self._reads_usb = profile.numpads and not simulate
        self._pins: Pins | None = None
        self._usb: UsbPads | None = None
        self._opening, self._lighting = threading.Lock(), threading.Lock()
        self._wake, self._closed = threading.Event(), False
        self._ticker = threading.Thread(target=self._keep_ticking, name="devices", daemon=True)
        self._router = InputRouter(runner, on_shutdown, self._wake.set)
        self.simulator = (
            Simulator(profile, self._open_pins, self._router, runner.table.clock, wait)
            if self.simulated
            else None
        )

    def start(self) -> None:
        """Raises DeviceError. Mock pins wait for their first use: gpiozero is slow to import."""
        if self._reads_usb:
            from .usb import UsbPads

            self._usb = UsbPads(self._router)
        if not self.simulated and (self._profile.buttons or self._profile.lamps):
            self._open_pins()
        self._runner.report("simulated", self.simulated)
        self._runner.table.watch(self._on_snapshot)
        self._ticker.start()
        if self._usb:
            self._usb.start()

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        if self._usb:
            self._usb.close()
        if self._ticker.is_alive() and self._ticker is not threading.current_thread():
            self._ticker.join(1)
        with self._opening:
            pins, self._pins = self._pins, None
        if pins:
            with shielded():
                pins.close()

    def tick(self) -> None:
        """Look at the clock. A thread does so by itself; a test need not wait for it."""
        self._router.tick()
        self._light()

    @contextmanager
    def lent_to(self, watch: "DeviceWatch") -> Iterator[Pins | None]:
        """For a self-test of the running box. Gives the pins, unless they are simulated."""
        self._router.self_test = watch
        try:
            yield None if self.simulated else self._pins
        finally:
            self._router.self_test = None
            self._light()

    def _open_pins(self) -> Pins:
        with self._opening:
            if not self._pins:
                self._pins = Pins(self._profile, self.simulated, self._router.button)
                self._wake.set()
            pins = self._pins
        self._light()
        return pins

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        self._light()
        if self._busy():
            self._wake.set()

    def _light(self) -> None:
        table = self._runner.table
        with self._lighting, shielded():
            if (pins := self._pins) and not self._router.watch:
                pins.show(lamps_for(table.snapshot.views[TABLE].public, table.clock()))

    def _busy(self) -> bool:
        public = self._runner.table.snapshot.views[TABLE].public
        return self._router.holding or bool(self._pins and lamps_move(public))

    def _keep_ticking(self) -> None:
        while not self._closed:
            self._wake.wait(TICK_SECONDS if self._busy() else None)
            self._wake.clear()
            self.tick()
