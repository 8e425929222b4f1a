"""The demo at tables where no player has a phone: pads and a house phone, and hands."""

from companion.bots.bot import PlannedIntent
from companion.devices.keymap import keys_for
from companion.server.client import Json
from companion.table import MODERATOR

from .bot_game import NAMES, QUICK, THINKING, BotGame
from .players import BotPlayer

PASSING = 2  # seconds for the phone to change hands
LOOKING = 4
PIN = "1944"


class _SharedPhoneGame(BotGame):
    """The console's is the only phone. A bot decides from its seat's view, as a pad does."""

    def _seat_players(self) -> None:
        names = NAMES[self._runner.table.snapshot.overview.settings.lang].split()
        for player, name in zip(self._players, names, strict=True):
            self._console.do("console", "seat_player", seat=player.seat, name=name)

    def _play_step(self, step: Json) -> None:
        if screen := self._lent_screen():
            self._use_phone(screen, step)
        elif step["kind"] == "roles":
            self._press_next()
        else:
            super()._play_step(step)

    def _planned(self, player: BotPlayer) -> PlannedIntent | None:
        view = self._runner.table.snapshot.views[player.seat]
        assert view.seat
        return player.bot.planned(view.public, view.seat)

    def _lent_screen(self) -> Json | None:
        lent = self._runner.table.snapshot.permits.is_lent(self._console.browser)
        screen: Json | None = self._console.view("seat")["private"] if lent else None
        return screen

    def _use_phone(self, screen: Json, step: Json) -> None:
        phone, seat = self._console, screen["seat"]
        if screen.get("handover"):
            self._listen(PASSING if seat != MODERATOR else QUICK)
            wanted = screen.get("pin", {}).get("wanted")
            if wanted == "choose":
                phone.do("visitor", "choose_pin", pin=PIN)
            elif self._lent_screen() == screen:
                phone.do("visitor", "take_phone", holder=seat, **{"pin": PIN} if wanted else {})
            return
        planned = self._planned(self._players[seat - 1])
        if step["kind"] == "talk":
            planned = planned or PlannedIntent("return", {})
        self.wait(LOOKING)
        if planned and step["kind"] in ("roles", "talk"):
            phone.do("seat", planned.intent, step["id"], **planned.args)
        else:
            phone.do("visitor", "give_back")


class HousePhoneGame(_SharedPhoneGame):
    def _act(self, player: BotPlayer, planned: PlannedIntent, step: Json) -> None:
        keys = keys_for(planned.intent, planned.args)
        assert keys, "outside a talk, a number pad can do everything"
        self._simulator.type(player.seat, keys)


class HandsGame(_SharedPhoneGame):
    def _play_step(self, step: Json) -> None:
        if step["kind"] not in ("doctor", "ballot") or self._lent_screen():
            super()._play_step(step)
            return
        self._listen(QUICK)
        for player in self._players:
            if (planned := self._planned(player)) and planned.args["yes"]:
                self._act(player, planned, step)
        self.wait(THINKING["name_doctor"])
        self._console.do("console", "next", step["id"])

    def _act(self, player: BotPlayer, planned: PlannedIntent, step: Json) -> None:
        """The moderator enters what the player says or shows."""
        console, intent, args = self._console, planned.intent, planned.args
        if intent != "guess":
            console.do("console", intent, step["id"], seat=player.seat, **args)
            return
        seats = console.view("console")["private"]["secrets"]["seats"]
        # Nobody else has their eyes open to point.
        if seats[player.seat - 1]["own"]["guesses_left"]:
            console.do("console", "enter_guess", step["id"], **args)
