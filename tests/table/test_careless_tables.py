"""Everything is pressed in any order at a table with one phone and empty chairs."""

from itertools import pairwise
from random import Random

import pytest

from companion.bots.bot import Bot
from companion.table import Refused
from companion.table.lending import loans
from tests.support.shared_phone import SharedNight

CONSOLE = ["next", "next", "undo", "pause", "resume", "resume", "resume", "pass_phone"]


def press_something(night, chance, bots):
    roll, seat, screen = chance.random(), chance.choice(night.evening.numbers), night.shown()
    if roll < 0.15:
        night.console(chance.choice(CONSOLE))
    elif roll < 0.17:
        night.console(chance.choice(["show_papers", "show_papers", "end_loan"]), seat=seat)
    elif roll < 0.173:
        night.console("expel", seat=seat)
    elif roll < 0.18:
        night.boot()
        night.plug_pads()
    elif roll < 0.2:
        night.player(seat, "ask_papers")
    elif roll < 0.3:
        night.give_back()
    elif roll < 0.5 and screen and screen.get("handover"):
        night.take(screen["seat"])
    else:
        seat = chance.choice([seat, night.step.seat or seat, night.step.other or seat])
        if planned := bots[seat].planned(night.public, night.private(seat)):
            night.player(seat, planned.intent, **planned.args)


def holder(night):
    """Whose secrets the shared phone shows."""
    if (console := night.shown("console")) and console["secrets"]:
        assert not night.shown()
        return "moderator"
    screen = night.shown()
    return screen["seat"] if screen and not screen.get("handover") else None


@pytest.mark.parametrize("seed", range(4))
def test_the_phone_never_slides_between_two_people_and_the_game_ends(seed):
    chance = Random(seed)
    # A game may be over before the phone has gone far, and another is then played.
    assert any(len(set(holders_in_a_game(seed, chance))) > 3 for _ in range(4))


def holders_in_a_game(seed, chance):
    night = SharedNight(
        "hands" if seed == 0 else "house_phone",
        house=seed == 1,
        moderator=seed != 2,
        edition="classic" if seed % 2 else "reinhart",
        players=12,
    )
    night.console("deal", seats=chance.sample(range(1, 13), chance.randint(8, 11)))
    bots, holders = {seat: Bot(seed) for seat in night.evening.numbers}, [None]
    for _ in range(6000):
        if night.step.kind in ("over", "story"):
            break
        try:
            press_something(night, chance, bots)
        except Refused as refusal:
            assert refusal.code != "fault"  # noqa: PT017
        holders.append(holder(night))
        night.wait(chance.choice([0.3, 2, 6]))
        holders.append(holder(night))
        assert night.public["paused"] != "fault"
        assert not (night.public["eyes_closed"] and loans(night.evening))
    assert night.game.outcome
    assert all(None in pair or pair[0] == pair[1] for pair in pairwise(holders))
    return holders
