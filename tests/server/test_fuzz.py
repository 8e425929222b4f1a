"""Seeded nonsense, from every post and at every kind of step, is refused and breaks nothing."""

import json
from collections import Counter
from random import Random

import pytest

from companion.bots.bot import Bot
from companion.editions import EDITIONS, Role
from companion.reading.declaring import declared
from companion.server.app import create_app
from companion.table import REFUSALS, SenderKind, Timers, restore
from companion.table.core import STEPS, intents_of
from companion.table.dispatch import all_intents
from tests.support.table import Night

ODD = [
    *(None, True, False, 0, -1, 13, 1.5, 10**30, 1e308, float("nan"), float("inf")),
    *("", " ", "۳", "²", "yes", "\0", "\ud800", "\u202e", "<b>", "%s {0}", "'; --", "x" * 2000),
    *([], [[1]], {}, {"": None}, {"seat": {}}),
]
KINDS = {"turn", "talk", "draw", "name_doctor", "doctor", "ballot"}
SEATS = range(1, 11)
PLAUSIBLE = dict.fromkeys(("seat", "other", "guest", "target", "doctor"), SEATS) | {
    "yes": [True, False],
    "confirm": [True, False],
    "role": list(Role),
    "want": ["give", "take"],
    "name": ["نرگس", "Player 2", "e\u0301"],
}
# These would leave no game, no players or no shot to send nonsense to.
SELDOM = {"new_evening", "abandon", "call", "leave", "clear_seat", "move_seat", "expel", "pause"}
SELDOM |= {"undo", "next", "finish"}


def value(chance, key):
    if key == "settings" and chance.random() < 0.9:
        timers = {chance.choice(list(declared(Timers))): chance.choice(ODD)}
        rules = {chance.choice(["quiet_rounds", "parity", "doctor_counts"]): chance.choice(ODD)}
        plain = {chance.choice(["players", "lang", "volume"]): chance.choice(ODD)}
        return chance.choice([{"timers": timers}, {"rules": rules}, plain])
    return chance.choice(PLAUSIBLE.get(key, ODD) if chance.random() < 0.6 else ODD)


def takes(step, spec):
    of_a_step = any(spec is intents_of(kind).get(spec.name) for kind in STEPS.values())
    return spec.name in intents_of(type(step)) or (not of_a_step and step.stage in spec.during)


def nonsense(chance, night):
    """A browser and a body, right enough to get past the door."""
    now = [name for name, spec in all_intents().items() if takes(night.step, spec)]
    name = chance.choice(now if chance.random() < 0.9 else list(all_intents()))
    if name in SELDOM and chance.random() < 0.97:
        return nonsense(chance, night)
    spec = all_intents()[name]
    post = chance.choice([*spec.by, SenderKind.CONSOLE])
    seat = chance.choice([night.step.seat, night.step.other, None]) or chance.choice(SEATS)
    keys = [
        *spec.needs,
        *spec.takes,
        *["seat"] * (post is SenderKind.CONSOLE and post not in spec.by),
    ]
    args = {key: value(chance, key) for key in keys if chance.random() < 0.9}
    sender = post if post in (SenderKind.SEAT, SenderKind.VISITOR) else SenderKind.CONSOLE
    body = {"as": sender, "intent": name, "step": night.step.id, "args": args}
    if chance.random() < 0.1:
        body[chance.choice(list(body))] = chance.choice(ODD)
    data = bytearray(json.dumps(body).encode())
    if chance.random() < 0.05:
        data[chance.randrange(len(data))] = chance.randrange(256)
    return (f"phone-{seat}" if post is SenderKind.SEAT else post.value), bytes(data)


def move_on(night, bots):
    """One honest step, so that the nonsense meets every part of a game."""
    night.box("resume")
    for seat in night.evening.numbers if night.evening.in_game else ():
        planned = bots[seat].planned(night.public, night.private(seat))
        if planned and night.step.kind != "ballot":
            return night.player(seat, planned.intent, **planned.args)
    if night.step.kind in ("lobby", "story"):
        for seat in night.evening.numbers:
            night.console("seat_player", seat=seat)
    if night.evening.moderated or night.step.kind in ("lobby", "story", "over"):
        return night.console("next", confirm=True)
    return night.table.next_wake() and night.wait(night.table.next_wake() - night.clock.now)


@pytest.mark.parametrize("seed", [1, 2])
def test_no_intent_is_a_fault(seed, caplog):
    chance, night = Random(seed), Night(moderator=seed == 1).seat_all().deal().to_round_two()
    for post, key in (("console", "console_key"), ("assistant", "assistant_key")):
        night.visitor(post, "pair", key=getattr(night.evening.access, key))
    client = create_app(night.runner, phone_silence=None).test_client(use_cookies=False)
    bots, statuses, kinds = {seat: Bot(seed) for seat in range(1, 13)}, Counter(), set()
    for turn in range(600):
        if turn >= 100 and kinds >= KINDS and statuses[400] > 30 and statuses[200] > 30:
            break
        for _ in range(6):
            browser, data = nonsense(chance, night)
            before, sender = night.evening, {"REMOTE_USER": browser}
            reply = client.post(
                "/api/intent", data=data, content_type="application/json", environ_overrides=sender
            )
            statuses[reply.status_code] += 1
            if reply.status_code != 200:
                assert reply.status_code < 500, data
                assert reply.json["error"]["code"] in {*REFUSALS, "too_many"}
                assert night.evening == before, data
        kinds.add(night.step.kind)
        move_on(night, bots)
    assert caplog.text == ""
    assert min(statuses[status] for status in (200, 400, 403, 409)) > 30
    assert kinds >= KINDS
    assert restore(night.journal.load(), EDITIONS).seats == night.evening.seats
