"""A game of bots with their own phones, timed on the fake clock."""

from random import Random

from companion.bots.bot import Bot
from companion.reading import Field
from companion.table import Settings, read_settings
from companion.voice.playback import Sequencer
from tests.support.table import KeyNarrator, Night

# Seconds after the step's line. A speech, a draw and a talk run to the end of their time.
THINKING = {"roles": 15, "ready": 4, "turn": 5, "aim": 3, "choose": 3}
QUICK = 1


class PacedNarrator(KeyNarrator):
    """Each line lasts as long as the box reckons from its text."""

    length = Sequencer(None).length


def minutes_of_a_game(seed, **table):
    """From the first Next to the winner. `table` is written as in the config file."""
    night = Night(narrator=PacedNarrator())
    night.console("settings", settings=table)
    settings = read_settings(Field(table), Settings())
    roles = list(night.edition.roles(settings.players))
    night.roles = Random(seed).sample(roles, len(roles))
    night.seat_all(buttons=False).wait(60)
    bots = {seat: Bot(seed) for seat in night.evening.numbers}
    began = night.clock.now
    while night.step.kind != "over":
        if night.step.kind == "lobby":
            night.console("next")
        _play_step(night, bots)
    return (night.evening.live.speech.ends - began) / 60


def _play_step(night, bots):
    step = night.step
    spoken = night.evening.live.speech.ends - night.clock.now
    waited = False
    for seat in bots:
        if night.private(seat)["ready_ahead"] is False:
            night.player(seat, "ready_ahead")
    while night.step.id == step.id and (plans := _plans(night, bots)):
        if not waited:
            night.wait(max(0, spoken) + THINKING.get(step.kind, QUICK))
            waited = True
        for seat, plan in plans:
            night.player(seat, plan.intent, **plan.args)
    while night.step.id == step.id:
        night.wait(max(0, night.table.next_wake() - night.clock.now))


def _plans(night, bots):
    """All but what would cut a speech short."""
    if night.step.kind == "draw":
        return []
    plans = ((seat, bot.planned(night.public, night.private(seat))) for seat, bot in bots.items())
    return [
        (seat, plan) for seat, plan in plans if plan and plan.intent not in ("finish", "return")
    ]
