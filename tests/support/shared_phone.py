"""A night at a table where players have no phones."""

from companion.table import Input, Sender, SenderKind
from tests.support.table import Night

PIN = "4471"


def pin_wanted(night, browser):
    viewer = night.table.snapshot.permits.viewer(browser, "seat")
    return viewer and night.private(viewer).get("pin", {}).get("wanted")


def take_phone(night, browser, seat):
    """Leave the hand-over screen. The moderator gives his PIN wherever it is asked for."""
    if pin_wanted(night, browser) == "choose":
        night.visitor(browser, "choose_pin", pin=PIN)
    pin = {"pin": PIN} if pin_wanted(night, browser) else {}
    night.visitor(browser, "take_phone", holder=seat, **pin)


class SharedNight(Night):
    """`shared` names the phone that goes round: the console's, or a house phone's."""

    def __init__(self, table, roles=None, house=False, **settings):
        super().__init__(roles, input=Input(table), **settings)
        self.shared = "house" if house else "console"
        self.visitor("console", "pair", key=self.evening.access.console_key)
        if house:
            self.console("new_house_phone")
            self.visitor("house", "pair", key=self.evening.access.house_key)
        if table == Input.HOUSE_PHONE:
            self.console("bind_pads")
            for seat in self.evening.numbers:
                self.box("pad_key", pad=f"pad-{seat}")
            self.console("next")
            self.plug_pads()

    def plug_pads(self):
        self.box("pads", pads=[pad for pad, _ in self.evening.pads])

    def shown(self, kind="seat"):
        """What the shared phone is sent, if anything."""
        viewer = self.table.snapshot.permits.viewer(self.shared, kind)
        return viewer and self.private(viewer)

    def waits_for(self):
        """Whom the hand-over screen names."""
        screen = self.shown()
        return screen["seat"] if screen and screen.get("handover") else None

    def take(self, seat):
        take_phone(self, self.shared, seat)

    def on_phone(self, intent, /, **args):
        return self.send(Sender(SenderKind.SEAT, browser=self.shared), intent, **args)

    def give_back(self):
        self.visitor(self.shared, "give_back")

    def deal(self, **args):
        """Up to the first speech, with the phone going all the way round."""
        self.console("deal", confirm=True, **args)
        while self.step.kind == "roles" and (seat := self.waits_for()):
            self.take(seat)
            self.on_phone("ready")
        if self.waits_for() == 0:
            self.take(0)
        if self.step.kind == "roles":
            self.console("next")
        return self
