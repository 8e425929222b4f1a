"""Games of ten phones on a bad network, with no moderator."""

import time
from contextlib import contextmanager
from random import Random

from companion.editions import EDITIONS
from companion.server import context
from companion.server.app import create_app
from companion.server.transport.presence import SILENCE
from tests.support.server import Served
from tests.support.table import Night

from .links import Link
from .pages import LockstepNetwork, Pages
from .players import Players

SEATS = range(1, 11)
TICK = 0.1
LONGEST_GAME = 7200


def _night(seed, clock=None, edition="classic", **settings):
    roles = Random(seed).sample(EDITIONS[edition].roles(len(SEATS)), len(SEATS))
    night = Night(roles, moderator=False, edition=edition, **settings)
    night.phones_report = False
    if clock:
        night.clock = clock
        night.boot()
    night.seat_all(buttons=False).box("phones", seats=[])
    return night


@contextmanager
def live_table(seed, **settings):
    """Served on loopback, on the real clock."""
    night = _night(seed, time.monotonic, **settings)
    night.runner.start()
    try:
        with Served(night, phone_silence=SILENCE) as served:
            yield served
    finally:
        night.runner.stop()


def players_at(pages, night, seed, tally):
    def tap(seat, intent, args):
        pages.tell("tap", phone=f"{seed} {seat}", intent=intent, args=args)

    def play(seat, step, intent, args):
        pages.tell("play", phone=f"{seed} {seat}", step=step, intent=intent, args=args)

    return Players(night, seed, tally, tap, play)


def play_on_fake_clock(seed, tally, **settings):
    """One whole game, the same on any machine. Gives the links that it went through."""
    night = _night(seed, **settings)
    app, links = create_app(night.runner), {seat: Link(f"{seed} {seat}") for seat in SEATS}
    with Pages("lockstep") as pages:
        network = LockstepNetwork(app, pages, night.clock, links)
        players = players_at(pages, night, seed, tally)
        for seat in SEATS:
            pages.open(f"{seed} {seat}", seat)
        night.console("deal", confirm=True)
        while not players.over:
            assert night.clock.now < LONGEST_GAME, f"stuck at {night.step.kind}"
            night.wait(TICK)
            context.parts(app).presence.review()
            players.act(night.clock.now)
            network.run()
            players.tapped(night.clock.now)
    players.check()
    return list(links.values())
