"""Every edge of every button and key comes here, real or simulated, and leaves as an intent."""

import threading
from collections import defaultdict
from collections.abc import Callable

from msgspec import Struct

from companion.table import BOX, MODERATOR, Intent, Sender, SenderKind, Snapshot, TableRunner

from .contacts import DOUBLE_PRESS_SECONDS, Contact
from .inspection import DeviceWatch
from .keymap import MODERATOR_KEYS
from .moderator import Moderator
from .profile import Button
from .seat_pads import SECRET_PRESSES, ButtonPad, NumberPad, PlannedIntent
from .trouble import shielded


class _Press(Struct, frozen=True):
    key: str
    step: int
    at: float


class InputRouter:
    """Any thread may call it. It waits for no answer from the table, and raises nothing."""

    def __init__(
        self,
        runner: TableRunner,
        on_shutdown: Callable[[], object] | None,
        on_hold: Callable[[], None],
    ) -> None:
        self._runner, self._table, self._on_hold = runner, runner.table, on_hold
        self._lock = threading.RLock()
        self._moderator = Moderator(runner, on_shutdown)
        self._buttons: dict[Button, Contact] = defaultdict(Contact)
        self._button_pads: dict[int, ButtonPad] = defaultdict(ButtonPad)
        self._wired = set(runner.table.snapshot.overview.buttons)
        self._keys: dict[str, dict[str, Contact]] = {}  # of each pad that is plugged in
        self._number_pads: dict[int, NumberPad] = defaultdict(NumberPad)
        self._last: dict[int | str, _Press] = {}  # of each seat's buttons, and each number pad
        self.self_test: DeviceWatch | None = None

    @property
    def watch(self) -> DeviceWatch | None:
        """The self-test, which has the presses and lamps for as long as no game is on."""
        return None if self._table.snapshot.overview.in_game else self.self_test

    @property
    def holding(self) -> bool:
        return self._moderator.holding

    def tick(self) -> None:
        with self._lock, shielded():
            self._moderator.tick(self._table.clock())

    def button(self, button: Button, down: bool) -> None:
        with self._lock, shielded():
            snapshot, now, contact = (
                self._table.snapshot,
                self._table.clock(),
                self._buttons[button],
            )
            pressed = contact.move(down, now)
            if pressed and (watch := self.watch):
                watch.button(button, down)
            elif pressed and button.seat == MODERATOR:
                self._moderate(button.name, button, contact, snapshot, now)
            elif pressed:
                self._seat_button(button, snapshot, now)
            elif not down:
                self._moderator.tick(now)

    def key(self, pad: str, key: str, down: bool) -> None:
        with self._lock, shielded():
            if pad not in self._keys:
                return
            snapshot, now, contact = self._table.snapshot, self._table.clock(), self._keys[pad][key]
            pressed = contact.move(down, now)
            if pressed and (watch := self.watch):
                watch.key(pad, key, down)
            elif pressed:
                self._pad_key(pad, key, contact, snapshot, now)
            elif not down:
                self._moderator.tick(now)

    def plug(self, *pads: str) -> None:
        """Also for a pad that is in already, when it is no longer known which keys are down."""
        with self._lock, shielded():
            known = self._keys.keys() >= set(pads)
            for pad in pads:
                self._keys[pad] = defaultdict(Contact)
                self._moderator.forget(pad)
            if not known:
                self._report_pads()

    def unplug(self, pad: str) -> None:
        with self._lock, shielded():
            self._moderator.forget(pad)
            if self._keys.pop(pad, None) is not None:
                self._number_pads.pop(self.seat_of(pad) or 0, None)
                self._report_pads()

    def seat_of(self, pad: str) -> int | None:
        return dict(self._table.snapshot.overview.pads).get(pad)

    def is_tied(self, pad: str) -> bool:
        return self.seat_of(pad) is not None

    def trouble(self, cause: str | None) -> None:
        self._runner.report("devices", cause)

    def _report_pads(self) -> None:
        self._runner.send(Intent("pads", BOX, args={"pads": sorted(self._keys)}))

    def _moderate(
        self, control: str, device: Button | str, contact: Contact, snapshot: Snapshot, now: float
    ) -> None:
        self._moderator.press(control, device, contact, snapshot, now)
        self._on_hold()

    def _spills_over(self, pad: int | str, press: _Press) -> bool:
        """Whether this is the second half of a double press, whose first half ended a step."""
        last = self._last.get(pad)
        doubled = last and last.key == press.key and press.at - last.at < DOUBLE_PRESS_SECONDS
        self._last[pad] = _Press(last.key, last.step, press.at) if last and doubled else press
        return self._last[pad].step != press.step

    def _seat_button(self, button: Button, snapshot: Snapshot, now: float) -> None:
        seat = button.seat
        if self._spills_over(seat, _Press(button.name, snapshot.overview.step.id, now)):
            return
        # An open switch and a bare pin read alike, so a pad is there once it has been pressed.
        # Being there is public, so a secret press cannot be the one that shows it.
        if seat not in self._wired and snapshot.overview.step.kind not in SECRET_PRESSES:
            self._wired.add(seat)
            self._runner.send(Intent("buttons", BOX, args={"seats": sorted(self._wired)}))
        if view := snapshot.views.get(seat):
            self._send(self._button_pads[seat].press(button.name, view, now), seat, snapshot)

    def _pad_key(
        self, pad: str, key: str, contact: Contact, snapshot: Snapshot, now: float
    ) -> None:
        step, seats = snapshot.overview.step, dict(snapshot.overview.pads)
        seat = seats.get(pad)
        if self._spills_over(pad, _Press(key, step.id, now)):
            return
        if step.kind == "pads":
            self._runner.send(Intent("pad_key", BOX, step.id, {"pad": pad}))
        elif seat is None:
            if step.kind == "lobby" and not seats.keys() & self._keys.keys():
                self._runner.send(Intent("bind_pads", BOX, step.id))
        elif seat == MODERATOR:
            if key in MODERATOR_KEYS:
                self._moderate(MODERATOR_KEYS[key], pad, contact, snapshot, now)
        elif view := snapshot.views.get(seat):
            self._send(self._number_pads[seat].press(key, view, now), seat, snapshot)

    def _send(self, planned: PlannedIntent | None, seat: int, snapshot: Snapshot) -> None:
        if planned:
            sender = Sender(SenderKind.SEAT, seat)
            self._runner.send(
                Intent(planned.intent, sender, snapshot.overview.step.id, planned.args)
            )
