"""The moderator's controls, be they buttons on the box or keys on a pad."""

from collections.abc import Callable, Hashable
from math import inf

from msgspec import Struct

from companion.table import BOX, Intent, Snapshot, TableRunner

from .contacts import BOUNCE_SECONDS, DOUBLE_PRESS_SECONDS, Contact

PAIRING_HOLD_SECONDS = 2.0
SHUTDOWN_HOLD_SECONDS = 6.0


class _Hold(Struct):
    contact: Contact
    since: float
    resumed: bool
    long: bool = False


class Moderator:
    def __init__(self, runner: TableRunner, on_shutdown: Callable[[], object] | None) -> None:
        self._runner, self._on_shutdown = runner, on_shutdown
        self._holds: dict[Hashable, _Hold] = {}
        self._pressed_at: dict[str, float] = {}

    @property
    def holding(self) -> bool:
        return bool(self._holds)

    def press(
        self, control: str, device: Hashable, contact: Contact, snapshot: Snapshot, now: float
    ) -> None:
        last, self._pressed_at[control] = self._pressed_at.get(control, -inf), now
        if now - last < DOUBLE_PRESS_SECONDS:
            return
        self._runner.table.click()
        paused = bool(snapshot.overview.paused)
        if control == "pause":
            # Only a press starts a hold, so a button stuck since boot never does.
            self._holds[device] = _Hold(contact, now, resumed=paused)
        names = {"back": "undo", "pause": "resume" if paused else "pause"}
        step = snapshot.overview.step.id
        self._runner.send(Intent(names.get(control, control), BOX, step, at=now))

    def forget(self, device: Hashable) -> None:
        self._holds.pop(device, None)

    def tick(self, now: float) -> None:
        for device, hold in list(self._holds.items()):
            down = hold.contact.closed
            held = (now if down else hold.contact.opened_at) - hold.since
            if held >= PAIRING_HOLD_SECONDS and not hold.long:
                self._grown_long(hold)
            if held >= SHUTDOWN_HOLD_SECONDS and self._on_shutdown:
                self.forget(device)
                self._on_shutdown()
            elif not down and hold.long:
                self.forget(device)
                self._runner.send(Intent("open_pairing", BOX))
            elif not down and now - hold.contact.opened_at >= BOUNCE_SECONDS:
                self.forget(device)

    def _grown_long(self, hold: _Hold) -> None:
        hold.long = True
        self._runner.table.click()  # tells the finger that it may let go
        if hold.resumed:  # which is not what a long press was for
            self._runner.send(Intent("pause", BOX))
