"""The games of load.py, played as fast as the box answers."""

import sys

from companion.bots.bot import Bot
from companion.server.client import Declined

CHOOSING = ("turn", "talk", "draw", "name_doctor")
LAST_ROUND = 2  # then the game is called: a whole one takes thousands of requests
MOST_TRIES = 50  # at one step


def play(console, phones, streams, seed):
    """Bots choose for the phones, and the console presses Next whenever nobody wants anything."""
    bots, last, tries = [Bot(seed) for _ in phones], None, 0
    console.do("console", "deal", console.view()["public"]["step"]["id"], confirm=True)
    while (step := (table := console.view("console")["public"])["step"])["kind"] != "story":
        streams.drain(0)
        last, tries = step["id"], tries + 1 if step["id"] == last else 0
        if tries > MOST_TRIES:
            sys.exit(f"stuck at {step}")
        try:
            _move_on(console, phones, bots, table)
        except Declined as refusal:
            if refusal.reply.code != "stale":  # its timers run in real time
                raise
    for phone in phones:
        phone.get("/story/panel").accepted()
    console.get("/league").accepted()


def _move_on(console, phones, bots, table):
    step = table["step"]
    if step["ended"]:
        for phone, seat in zip(phones, table["seats"], strict=True):
            if seat["in"]:
                _send(phone, step, "report", {"ended": step["ended"], "since": 0})
    elif table["game"]["round"] > LAST_ROUND and step["kind"] == "turn":
        console.do("console", "call", step["id"])
    elif not _choose(phones, bots, step):
        console.do("console", "next", step["id"])


def _choose(phones, bots, step):
    for seat in {step["seat"], step["other"]} - {None} if step["kind"] in CHOOSING else ():
        view = phones[seat - 1].view("seat")
        if planned := bots[seat - 1].planned(view["public"], view["private"]):
            _send(phones[seat - 1], step, planned.intent, planned.args)
            if step["kind"] != "name_doctor":
                return True
    return False


def _send(phone, step, intent, args):
    phone.do("seat", intent, step["id"], **args)
