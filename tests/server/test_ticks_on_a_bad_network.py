"""Votes at once, by the page's own delivery code, through delays, dropped connections and cuts."""

from random import Random

from companion.server import context
from companion.server.app import create_app
from companion.table import Voting
from tests.support.network.links import Link
from tests.support.network.pages import LockstepNetwork, Pages
from tests.support.table import Night

SEATS = range(1, 11)
VOTES = 4
TICK = 0.25


def test_every_voters_ticks_reach_the_sheet():
    night = Night(moderator=False, vote=Voting.AT_ONCE)
    night.console("settings", settings={"rules": {"quiet_rounds": 0}})
    night.seat_all(buttons=False).deal().to_round_two()
    night.phones_report = False
    app, links = create_app(night.runner), {seat: Link(f"ticks {seat}") for seat in SEATS}
    chance, wished = Random(1), []
    with Pages("lockstep") as pages:
        network = LockstepNetwork(app, pages, night.clock, links)
        for seat in SEATS:
            pages.open(f"ticks {seat}", seat)
        for _ in range(VOTES):
            ticks = {seat: chance.choice([s for s in SEATS if s != seat]) for seat in SEATS}
            wished.append(ticks)
            night.wait_for("turn").finish_turns().get_ready()
            step = night.step.id
            while night.step.id == step:
                night.wait(TICK)
                context.parts(app).presence.review()
                # A phone sends this only once it shows the list, and one at a time.
                for seat in (seat for seat in SEATS if seat not in dict(night.ticks)):
                    args = {"seats": [ticks[seat]], "yes": True}
                    pages.tell("play", phone=f"ticks {seat}", step=step, intent="tick", args=args)
                network.run()
    votes = [move.yes for move in night.evening.dealt.sheet.moves if hasattr(move, "yes")]
    assert [{v: seat for seat, voters in yes for v in voters} for yes in votes] == wished
    assert "vote_again" in night.narrator.heard, "some phone must have come to the list late"
    assert sum(link.cuts for link in links.values()) > 3
