"""Any table, preset and edition, with a moderator who presses everything and a failing supply."""

from collections import defaultdict
from random import Random

import pytest

from companion.bots.bot import Bot
from companion.editions import EDITIONS, Role
from companion.rules import replay
from companion.table import PRESETS, Input, Refused, restore
from tests.support.shared_phone import SharedNight

SANCTIONS = ("warn", "withdraw_warning", "take_speech", "restore_speech")
# Expelling these from a table of eight leaves the three of chaos.
BEFORE_CHAOS = (Role.GESTAPO, Role.RESCUER, Role.KESSLER, Role.RESCUER, Role.DOCTOR)


def attempt(act, *args, **kwargs):
    try:
        act(*args, **kwargs)
    except Refused as refusal:
        assert refusal.code != "fault", args  # noqa: PT017


class Table:
    def __init__(self, seed, table, **settings):
        self.chance = Random(seed)
        house = table is Input.HOUSE_PHONE and settings["moderator"]
        self.night = night = SharedNight(table, house=house, **settings)
        self.bots = defaultdict(lambda: Bot(seed))
        if table is Input.PHONES:
            night.seat_all(buttons=False)

    def reconnect(self):
        evening = self.night.evening
        self.night.plug_pads()
        self.night.box("phones", seats=[s for s in evening.numbers if evening.occupant(s).browser])

    def meddle(self):
        night, chance = self.night, self.chance
        evening = night.evening
        seat, other = chance.sample(list(evening.numbers), 2)
        setting = chance.choice([("preset", PRESETS), ("edition", EDITIONS), ("input", Input)])
        presses = [
            *[(intent, {}) for intent in ("next", "resume") * 4],
            *[(intent, {}) for intent in ("undo", "pause", "repeat", "hold_window", "pass_phone")],
            *[(intent, {"seat": seat}) for intent in (*SANCTIONS, "show_papers", "take_hand")],
            ("undo", {"confirm": True}),
            ("narrate", {"on": chance.random() < 0.4}),
            ("enter_accusation", {"target": seat, "role": "doctor"}),
            ("press", {"seat": seat, "yes": True}),
            ("shoot", {"seat": night.step.seat or seat, "target": other}),
        ]
        if not evening.in_game:
            chosen = {setting[0]: chance.choice(list(setting[1]))}
            presses = [("settings", {"settings": chosen}), ("brief", {}), ("practise", {})]
        roll = chance.random()
        if roll < 0.04:
            night.boot()
            self.reconnect()
        elif roll < 0.07:
            night.box("pads", pads=[pad for pad, _ in evening.pads[1:]])
            night.box("phones", seats=[s for s in evening.live.phones if s != seat])
        elif roll < 0.08:
            attempt(night.console, "expel", seat=seat)
        else:
            intent, args = chance.choice(presses)
            attempt(night.console, intent, **args)

    def play(self):
        """What people who know the game would do next."""
        night, step = self.night, self.night.step
        if (holder := night.waits_for()) is not None:
            attempt(night.take, holder)
        if step.kind in ("lobby", "story"):
            self.deal()
        elif step.kind in ("over", "roles"):
            attempt(night.console, "next")
        elif night.evening.in_game:
            for seat in night.game.seats_in:
                if planned := self.bots[seat].planned(night.public, night.private(seat)):
                    attempt(night.player, seat, planned.intent, **planned.args)

    def deal(self):
        evening, chance = self.night.evening, self.chance
        seats = chance.sample(list(evening.numbers), chance.randint(8, len(evening.numbers)))
        cards = {"roles": list(evening.edition.roles(len(seats)))}
        paper = cards if evening.settings.deals_paper else {}
        attempt(self.night.console, "deal", confirm=True, seats=seats, **paper)
        self.bots.clear()

    def has_a_way_on(self):
        night = self.night
        self.reconnect()
        night.console("resume")
        step = night.step.id
        for _ in range(40):
            self.play()
            if night.evening.moderated:
                attempt(night.console, "next")
            night.wait(6)
            if night.step.id != step:
                return True
        return False

    def walk(self, presses):
        night = self.night
        for press in range(presses):
            (self.meddle if self.chance.random() < 0.5 else self.play)()
            night.wait(self.chance.choice([0.3, 2, 6, 12]))
            evening = night.evening
            assert evening.paused != "fault"
            assert evening.console_trusted or not night.private("console")["secrets"]
            if press % 10 == 0 and not evening.practising:
                saved = restore(night.journal.load())
                assert (saved.step, saved.play) == (evening.step, evening.play)
                assert self.has_a_way_on(), night.step
        for kept in night.journal.finished:
            assert kept.sheet.played, "a practice reached the league"
            assert replay(kept.sheet)[-1].outcome


@pytest.mark.parametrize("moderator", [True, False])
@pytest.mark.parametrize(("seed", "table"), list(enumerate(Input)))
def test_no_mixture_faults_sticks_or_saves_another_evening(seed, table, moderator):
    mixed = Table(seed, table, moderator=moderator, paper_cards=moderator, edition="reinhart")
    mixed.night.console("settings", settings={"preset": "quick" if moderator else "beginners"})
    mixed.night.console("practise")
    mixed.walk(130)
    assert mixed.night.evening.last_deal


@pytest.mark.parametrize(("seed", "table"), list(enumerate(Input)))
def test_nor_does_chaos(seed, table):
    mixed = Table(seed, table, moderator=False, edition="reinhart", players=8)
    night = mixed.night.deal().to_round_two()
    for role in BEFORE_CHAOS:
        seats = (seat for seat in night.game.seats_in if night.game.player(seat).role is role)
        night.console("expel", seat=next(seats))
        night.wait(5)
    night.wait_for("plea")
    mixed.walk(60)
    assert night.journal.finished
