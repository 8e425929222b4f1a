"""The games of load.py, played as fast as the box answers."""

import sys
from contextlib import suppress

from companion.bots.bot import Bot
from scripts.bench.speed_probes import Stale

CHOOSING = ("turn", "talk", "draw", "name_doctor")
LAST_ROUND = 2  # then the game is called: a whole one takes thousands of requests
MOST_TRIES = 50  # at one step


def play(console, phones, streams, seed):
    """Bots choose for the phones, and the console presses Next whenever nobody wants anything."""
    bots, last, tries = [Bot(seed) for _ in phones], None, 0
    console.do("deal", confirm=True)
    while (step := (table := console.view()["public"])["step"])["kind"] != "story":
        streams.drain(0)
        last, tries = step["id"], tries + 1 if step["id"] == last else 0
        if tries > MOST_TRIES:
            sys.exit(f"stuck at {step}")
        with suppress(Stale):  # its timers run in real time
            _move_on(console, phones, bots, table)
    for phone in phones:
        phone.call("/story/panel")
    console.call("/league")


def _move_on(console, phones, bots, table):
    step = table["step"]
    if step["ended"]:
        for phone, seat in zip(phones, table["seats"], strict=True):
            if seat["in"]:
                _send(phone, step, "report", {"ended": step["ended"], "since": 0})
    elif table["game"]["round"] > LAST_ROUND and step["kind"] == "turn":
        console.do("call", step["id"])
    elif not _choose(phones, bots, step):
        console.do("next", step["id"])


def _choose(phones, bots, step):
    for seat in {step["seat"], step["other"]} - {None} if step["kind"] in CHOOSING else ():
        view = phones[seat - 1].call("/api/view?as=seat")
        if planned := bots[seat - 1].planned(view["public"], view["private"]):
            _send(phones[seat - 1], step, planned.intent, planned.args)
            if step["kind"] != "name_doctor":
                return True
    return False


def _send(phone, step, intent, args):
    phone.call("/api/intent", {"as": "seat", "intent": intent, "step": step["id"], "args": args})
