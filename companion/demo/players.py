"""The demo's people: each sees only their own phone, and acts by phone or by pad."""

from companion.bots.bot import Bot, PlannedIntent
from companion.devices.keymap import buttons_for, keys_for
from companion.devices.simulator import Simulator
from companion.server.client import Client


class DemoFailed(Exception):
    """The bots could not finish their game."""


class BotPlayer:
    def __init__(self, seat: int, bot: Bot, phone: Client, pad: str, simulator: Simulator) -> None:
        self.seat, self.bot, self.phone = seat, bot, phone
        self._pad, self._simulator = pad, simulator

    def sit_down(self, card: str, name: str) -> None:
        self.phone.claim(card, name)
        self.phone.ping().accepted()
        if self._pad == "buttons":
            self._simulator.tap("no", self.seat)  # a pad counts once it has been touched

    def planned(self) -> PlannedIntent | None:
        view = self.phone.view("seat")
        return self.bot.planned(view["public"], view["private"])

    def act(self, planned: PlannedIntent, step: int) -> None:
        """By pad where the pad can, and otherwise by phone."""
        if self._pad == "buttons" and (buttons := buttons_for(planned.intent, planned.args)):
            for button in buttons:
                self._simulator.tap(button, self.seat)
        elif self._pad == "numpads" and (keys := keys_for(planned.intent, planned.args)):
            self._simulator.type(self.seat, keys)
        else:
            self.phone.do("seat", planned.intent, step, **planned.args)
