"""A night at a table with simulated buttons, pads and lamps."""

from companion.admin.selftest import Tester
from companion.devices.all_devices import Devices
from companion.devices.keymap import buttons_for, keys_for
from companion.devices.profile import load_profile
from tests.support.table import Night


class WiredNight(Night):
    """With `pads` "numpads", simulated pad n is tied to seat n, and pad 0 to the moderator."""

    def __init__(self, pads="buttons", profile="arcade", **settings):
        super().__init__(**settings)
        self.pads, self.shutdowns = pads, []
        self.devices = Devices(
            self.runner,
            load_profile(profile),
            simulate=True,
            on_shutdown=lambda: self.shutdowns.append(self.clock.now),
            wait=self.wait,
        )
        self.devices.start()
        self.simulator = self.devices.simulator

    def wait(self, seconds):
        super().wait(seconds)
        self.devices.tick()

    def sit_down(self):
        """A phone and a pad for everyone."""
        self.seat_all(buttons=False)
        if self.pads == "buttons":
            for seat in self.evening.numbers:
                self.simulator.tap("no", seat)
        else:
            self.console("bind_pads")
            for pad in (*self.evening.numbers, 0):
                self.simulator.plug(pad)
                self.simulator.type(pad, "5")
        self.wait(1)
        return self

    def by_pad(self, seat, intent, **args):
        if self.pads == "buttons":
            for button in buttons_for(intent, args):
                self.simulator.tap(button, seat)
        else:
            self.simulator.type(seat, keys_for(intent, args))

    def switch(self, seat, yes, down):
        """One edge of a seat's yes or no."""
        if self.pads == "buttons":
            (button,) = buttons_for("press", {"yes": yes})
            (self.simulator.press if down else self.simulator.release)(button, seat)
        else:
            (key,) = keys_for("press", {"yes": yes})
            (self.simulator.key_down if down else self.simulator.key_up)(seat, key)


class ScriptedTester(Tester):
    """Somebody at the self-test, who does `obey(what was asked)` and gives `answer(question)`."""

    attended = True

    def __init__(self, obey, answer=lambda question: True, patience=0.01):
        self._obey, self._answer, self.patience = obey, answer, patience
        self.passes, self.skips, self.faults = [], [], []

    def begin(self, part):
        pass

    def instruct(self, message):
        if message.key != "selftest.keys_left":
            self._obey(message.text("en"))

    def ask(self, question):
        return self._answer(question.text("en"))

    def record(self, verdict, message):
        """Keeps the finding, without the cure that follows it."""
        kept = {"ok": self.passes, "untested": self.skips, "FAULT": self.faults}[verdict]
        kept.append(message.text("en").split(". ")[0])
