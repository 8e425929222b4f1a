"""The demo's evening: seating the bots, and moving the clock whenever they have nothing to do."""

from math import inf

from msgspec.structs import replace

from companion.bots.bot import Bot, PlannedIntent
from companion.devices.keymap import MODERATOR_KEYS
from companion.devices.simulator import Simulator
from companion.editions import EDITIONS
from companion.rules import VOTE, Phase, Sheet, new_game
from companion.server.client import Client, Json
from companion.table import MODERATOR, TABLE, FakeClock, TableRunner

from .players import BotPlayer, DemoFailed

NAMES = {
    "fa": "آرش بهار پویا ترانه جواد دریا رضا سارا کیان مینا",
    "en": "Arash Bahar Pouya Taraneh Javad Darya Reza Sara Kian Mina",
}
# Seconds after the step's line that a bot takes over each intent.
THINKING = {
    "finish": 15,
    "shoot": 20,
    "invite": 2,
    "draw": 2,
    "ready": 3,
    "name_doctor": 3,
    "guess": 3,
    "tick": 3,
    "return": 10,
}
QUICK = 0.7
MOST_STEPS = 20_000
_NEXT_KEY = next(key for key, name in MODERATOR_KEYS.items() if name == "next")


class BotGame:
    def __init__(
        self,
        runner: TableRunner,
        simulator: Simulator,
        port: int,
        clock: FakeClock,
        pads: str,
        seed: int,
    ) -> None:
        self._runner, self._simulator, self._clock, self._pads = runner, simulator, clock, pads
        self._console = Client(port)
        self._players = [
            BotPlayer(seat, Bot(seed), Client(port), pads, self._simulator)
            for seat in runner.table.snapshot.overview.numbers
        ]

    def play(self) -> Sheet:
        self._set_the_table()
        self._press_next()
        for _ in range(MOST_STEPS):
            step = self._step()
            if step["kind"] in ("lobby", "over"):  # the lobby comes again after a practice
                self._press_next()
                step = self._step()
            if sheet := self._runner.table.snapshot.overview.revealed_sheet:
                return sheet
            self._get_ready(step)
            self._play_step(step)
        raise DemoFailed("the bots' game did not end")

    def _set_the_table(self) -> None:
        overview, console = self._runner.table.snapshot.overview, self._console
        key = self._runner.table.snapshot.permits.console_key  # as printed at start
        self._listen()
        console.pair(key)
        self._seat_players()
        if self._pads == "numpads":
            self._listen()
            console.do("console", "bind_pads", self._step()["id"])
            for pad in (*overview.numbers, MODERATOR):
                self._simulator.plug(pad)
                self._listen(QUICK)
                self._simulator.type(pad, "5")

    def _seat_players(self) -> None:
        names = NAMES[self._runner.table.snapshot.overview.settings.lang].split()
        cards = self._console.view("console")["private"]["cards"]
        for player, card, name in zip(self._players, cards, names, strict=True):
            player.sit_down(card, name)

    def _planned(self, player: BotPlayer) -> PlannedIntent | None:
        return player.planned()

    def _act(self, player: BotPlayer, planned: PlannedIntent, step: Json) -> None:
        player.act(planned, step["id"])

    def _press_next(self) -> None:
        self._listen(3)
        if self._pads == "buttons":
            self._simulator.tap("next")
        elif self._pads == "numpads":
            self._simulator.type(MODERATOR, [_NEXT_KEY])
        else:
            self._console.do("console", "next", self._step()["id"])
        self._runner.ask(None)

    def _get_ready(self, step: Json) -> None:
        for player in self._players:
            mine = self._runner.table.snapshot.views[player.seat].seat
            if mine and mine["ready_ahead"] is False:
                player.phone.do("seat", "ready_ahead", step["id"])

    def _play_step(self, step: Json) -> None:
        everyone = step["kind"] in ("roles", "ready", "doctor", "ballot", "ticks", "guess")
        called = [g for g in self._players if everyone or g.seat in (step["seat"], step["other"])]
        plans = [(player, planned) for player in called if (planned := self._planned(player))]
        if plans and plans[0][1].intent == "draw" and self._would_cancel_the_first_vote():
            plans = [(plans[0][0], PlannedIntent("finish"))]
        if plans:
            self._listen(min(THINKING.get(plans[0][1].intent, QUICK), self._seconds_left() - QUICK))
            if self._runner.table.snapshot.overview.step.id != step["id"]:
                return  # a short timer has moved on, and the next step asks again
            for player, planned in plans:
                self._act(player, planned, step)
        if plans and step["kind"] == "talk":
            return
        table = self._runner.table
        self._runner.ask(None)
        while table.snapshot.overview.step.id == step["id"]:
            if (wake := table.next_wake()) is None:
                raise DemoFailed(f"the bots' game is stuck at a step of kind {step['kind']}")
            self._run_to(wake)

    def _would_cancel_the_first_vote(self) -> bool:
        """A demo should show how a round ends, so its bots hold such a shot back."""
        public = self._runner.table.snapshot.views[TABLE].public
        edition = EDITIONS[public["edition"]]
        after_shot = replace(new_game(edition, edition.roles(len(self._players))), round=2, shots=1)
        voted = public["game"] and any(past["event"] == VOTE for past in public["game"]["history"])
        return not voted and Phase.VOTE not in edition.round_order(after_shot)

    def _seconds_left(self) -> float:
        """A preset may give less time than a bot likes to think."""
        clock = self._runner.table.snapshot.views[TABLE].public["clock"]
        return clock["left"] if clock else inf

    def wait(self, seconds: float) -> None:
        self._run_to(self._clock.now + seconds)

    def _run_to(self, time: float) -> None:
        self._tick()  # presses already made are dealt with first
        self._clock.run_to(time, self._runner.table, self._tick)

    def _tick(self) -> None:
        """When a window's time is up, each phone reports that it has sent all that it had."""
        self._runner.ask(None)
        for player in self._players:
            public = self._runner.table.snapshot.views[TABLE].public
            step, seat = public["step"], public["seats"][player.seat - 1]
            if step["ended"] is not None and seat["in"] and seat["phone"]:
                player.phone.do("seat", "report", step["id"], ended=step["ended"], since=0)

    def _listen(self, then: float = 0) -> None:
        self._runner.ask(None)
        ends = self._runner.table.snapshot.overview.speech_ends
        self.wait(max(ends - self._clock.now, 0) + then)

    def _step(self) -> Json:
        step: Json = self._console.view("table")["public"]["step"]
        return step
