"""A table at which bots play, everyone presses anything, phones drop out and the power fails."""

from collections import defaultdict
from random import Random

from companion.bots.bot import Bot
from companion.editions import EDITIONS
from companion.table import BOX, PRESETS, Input, Intent, Refused, Sender, SenderKind
from companion.table.core import intents_of
from companion.table.dispatch import all_intents
from tests.support.shared_phone import PIN, SharedNight

# These would otherwise end most games in their first round.
RARE = {"abandon": 0.03, "new_evening": 0.02, "call": 0.05, "expel": 0.3, "void_cards": 0.2}
REPORTS = ("condition", "say", "phones", "pads", "buttons")


class ClumsyTable:
    def __init__(self, seed, table, buttons=False, **settings):
        self.chance = Random(seed)
        house = table is Input.HOUSE_PHONE and settings["moderator"]
        self.night = night = self.set_the_table(table, house=house, **settings)
        night.phones_report = False
        night.visitor("assistant", "pair", key=night.evening.access.assistant_key)
        self.bots, self.buttons = defaultdict(lambda: Bot(seed)), buttons
        self.seat_everyone()

    set_the_table = SharedNight

    def attempt(self, sender, name, args, step=None, at=None):
        try:
            self.night.runner.ask(Intent(name, sender, step or self.night.step.id, args, at))
        except Refused as refusal:
            assert refusal.code != "fault", (name, args)  # noqa: PT017

    def console(self, name, /, **args):
        self.attempt(Sender(SenderKind.CONSOLE), name, args)

    def seat_everyone(self):
        evening = self.night.evening
        for seat in evening.numbers if evening.settings.input is Input.PHONES else ():
            guest = Sender(SenderKind.VISITOR, browser=f"phone-{seat}")
            self.attempt(guest, "claim", {"card": evening.access.cards[seat - 1]})
        self.reconnect()

    def reconnect(self, but=None):
        night, evening = self.night, self.night.evening
        night.box("pads", pads=[pad for pad, seat in evening.pads if seat != but])
        seats = [seat for seat in evening.numbers if evening.occupant(seat).browser]
        night.box("phones", seats=[seat for seat in seats if seat != but])
        if self.buttons:
            night.box("buttons", seats=list(evening.numbers)[::2])

    def meddle(self):
        night, roll = self.night, self.chance.random()
        if roll < 0.02:
            night.boot()
            self.reconnect()
        elif roll < 0.08:
            self.reconnect(but=self.chance.choice([None, *night.evening.numbers]))
        elif roll < 0.25:
            self.console(self.chance.choice(["next", "resume", "resume"]))
        else:
            self.press_anything()

    def press_anything(self):
        night, chance, specs = self.night, self.chance, all_intents()
        own = intents_of(type(night.step))
        spec = specs[chance.choice(sorted(own if own and chance.random() < 0.4 else specs))]
        if spec.name in REPORTS or chance.random() > RARE.get(spec.name, 1):
            return
        seat = chance.choice([*night.evening.numbers, night.step.seat or 1, night.step.other or 2])
        kinds = [*spec.by] * 4 + [SenderKind.CONSOLE, chance.choice(list(SenderKind))]
        sender = self._sender(chance.choice(kinds), seat)
        for_seat = sender.kind is SenderKind.CONSOLE and SenderKind.SEAT in spec.by
        optional = [key for key in spec.takes if chance.random() < 0.6]
        keys = (*spec.needs, *optional, *["seat"] * for_seat)
        values = self._values(seat)
        args = {key: chance.choice(values.get(key, ["word"])) for key in keys}
        late = chance.choice([None, None, 0, 0.3, 4])
        at = None if late is None else night.clock.now - late
        self.attempt(sender, spec.name, args, night.step.id - (chance.random() < 0.1), at)

    def _sender(self, kind, seat):
        phones = [f"phone-{seat}", self.night.shared, "stranger"]
        browsers = {
            SenderKind.SEAT: [None, *phones],
            SenderKind.VISITOR: phones,
            SenderKind.CONSOLE: [None, None, "console"],
            SenderKind.ASSISTANT: ["assistant"],
        }
        return Sender(kind, seat, self.chance.choice(browsers[kind])) if kind in browsers else BOX

    def _values(self, seat):
        night, chance, evening = self.night, self.chance, self.night.evening
        seats, edition = list(evening.numbers), night.edition
        changes = {"preset": PRESETS, "edition": EDITIONS, "input": Input, "lang": ("fa", "en")}
        return {
            **dict.fromkeys(
                ("other", "guest", "target", "doctor", "about", "to", "suspect"), seats
            ),
            **dict.fromkeys(("yes", "confirm", "on", "after", "awake"), (True, False)),
            "seat": [seat],
            "pin": (PIN, "0000"),
            "holder": [0, seat],
            "seats": [chance.sample(seats, size) for size in (1, 2, 8)],
            "role": [*edition.cast, *edition.identities],
            "roles": [list(edition.roles(len(seats)))],
            "want": ("give", "take"),
            "name": ("", "Sara", f"Guest {seat}"),
            "keys": [["sara"]],
            "card": evening.access.cards,
            "key": (evening.access.console_key, evening.access.house_key),
            "token": ["old", *(link["token"] for link in night.private("console")["links"])],
            "pad": [f"pad-{seat}"],
            "ended": [night.public["step"]["ended"] or 0],
            "since": (0, night.clock.now),
            "time": ["2026-03-21T21:00:00+03:30"],
            "settings": [{key: chance.choice(list(values))} for key, values in changes.items()],
        }

    def play(self):
        """What people who know the game would do next, and what their phones send by themselves."""
        night, step = self.night, self.night.public["step"]
        if (holder := night.waits_for()) is not None:
            taker = Sender(SenderKind.VISITOR, browser=night.shared)
            self.attempt(taker, "choose_pin", {"pin": PIN})
            self.attempt(taker, "take_phone", {"holder": holder, "pin": PIN})
        if step["kind"] in ("lobby", "story"):
            self.deal()
        elif step["kind"] in ("over", "roles", "papers") or not night.evening.in_game:
            self.console("next")
        else:
            for seat in night.game.seats_in:
                self._play_seat(seat, step)
            self._play_from_outside()

    def _play_seat(self, seat, step):
        night, sender = self.night, Sender(SenderKind.SEAT, seat)
        if step["ended"] is not None and night.public["seats"][seat - 1]["phone"] == "on":
            self.attempt(sender, "report", {"ended": step["ended"], "since": 0}, step["id"])
        elif seat in night.evening.numbers:
            planned = self.bots[seat].planned(night.public, night.private(seat))
            if planned:
                self.attempt(sender, planned.intent, planned.args)

    def _play_from_outside(self):
        """One who listens asks for a challenge, and one who is out marks a player."""
        night, pick = self.night, self.chance.choice
        if challengers := night.public["step"]["challengers"]:
            self.attempt(Sender(SenderKind.SEAT, pick(challengers)), "ask_challenge", {"on": True})
        for seat in night.evening.numbers:
            if notebook := night.private(seat)["notebook"]:
                hunch = {"about": pick(night.game.seats), "role": pick(notebook["roles"])}
                self.attempt(Sender(SenderKind.SEAT, seat), "hunch", hunch)

    def deal(self):
        self.seat_everyone()
        evening, chance = self.night.evening, self.chance
        seats = chance.sample(list(evening.numbers), chance.randint(8, len(evening.numbers)))
        cards = {"roles": list(self.night.edition.roles(len(seats)))}
        paper = cards if evening.settings.deals_paper else {}
        self.console("deal", confirm=True, seats=seats, **paper)
        self.bots.clear()

    def has_a_way_on(self):
        night = self.night
        self.reconnect()
        self.console("resume")
        step = night.step.id
        for _ in range(40):
            self.play()
            if night.evening.moderated:
                self.console("next")
            night.wait(6)
            if night.step.id != step:
                return True
        return False

    def stumble(self):
        (self.meddle if self.chance.random() < 0.6 else self.play)()
        self.night.wait(self.chance.choice([0, 0.3, 0.3, 2, 6, 12]))
