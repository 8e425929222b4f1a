"""Bots play while a careless moderator presses everything and the power keeps failing."""

from random import Random

import pytest

from companion.bots.bot import Bot
from companion.rules import replay
from companion.table import Refused, restore
from tests.support.table import Night

MEDDLING = ["next", "next", "undo", "pause", "resume", "resume", "repeat", "add_time"]


def meddle(night, chance):
    roll, seat = chance.random(), chance.choice(night.evening.numbers)
    if roll < 0.12:
        night.console(chance.choice(MEDDLING))
    elif roll < 0.14:
        night.console("undo", confirm=True)
    elif roll < 0.15:
        night.console(chance.choice(["expel", "lend_seat"]), seat=seat)
    elif roll < 0.152:
        night.console("call")
    elif roll < 0.16:
        night.boot()
    elif roll < 0.18:
        night.box("phones", seats=[s for s in night.evening.numbers if chance.random() < 0.9])


@pytest.mark.parametrize("seed", range(16))
def test_no_order_of_presses_faults_sticks_or_saves_a_different_evening(seed):
    chance = Random(seed)
    edition = "classic" if seed < 10 else "reinhart"
    night = Night(players=8 + seed % 5, moderator=seed % 2 == 0, edition=edition)
    night.seat_all(buttons=seed % 3 == 0)
    bots = {seat: Bot(seed) for seat in night.evening.numbers}
    night.deal()
    for _ in range(3000):
        if night.step.kind == "story":
            break
        seat = chance.choice(night.evening.numbers)
        codes = []
        try:
            meddle(night, chance)
            for actor in {seat, night.step.seat or seat, night.step.other or seat}:
                if planned := bots[actor].planned(night.public, night.private(actor)):
                    night.player(actor, planned.intent, **planned.args)
        except Refused as refusal:
            codes.append(refusal.code)
        assert codes != ["fault"]
        night.wait(chance.choice([0.3, 2, 6]))
        assert night.public["paused"] != "fault"
        if chance.random() < 0.1:
            saved = restore(night.journal.load())
            assert (saved.step, saved.play) == (night.step, night.evening.play)
    (kept,) = night.journal.finished
    assert replay(kept.sheet)[-1].outcome
