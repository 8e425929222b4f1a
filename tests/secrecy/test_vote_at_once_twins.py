"""The twins of a game whose votes are taken at once, with eyes open."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from companion.editions import CLASSIC
from companion.rules import HouseRules
from companion.table import Voting
from companion.table.views import public
from tests.secrecy.proof import Leak, after, around_intent, prove
from tests.secrecy.script import ROOM, Act, perform
from tests.secrecy.twins import Plot, choices_in
from tests.support.rules import CURTIS, KESSLER

SEED = 1  # odd, so there is no moderator


@cache
def game():
    """Two votes, with a power cut in the second."""
    chance, plot = Random(SEED), Plot(CLASSIC.roles(8), HouseRules(), vote=Voting.AT_ONCE)
    for upset in (None, (0.8, "power_cut")):
        while turn := plot.games[-1].turn:
            act = Act("speak", turn, choices={turn: None})
            plot.add(act, *perform(act, plot.games))
        act = Act("vote", at_once=True, upset=upset)
        act = replace(act, choices=choices_in(chance, act, plot.games[-1]))
        plot.add(act, *perform(act, plot.games))
    return plot


def test_no_viewer_can_tell_the_game_from_its_twins():
    viewers = [ROOM, KESSLER, CURTIS]
    differed = prove(SEED, viewers, real=game())
    assert differed["beats"] == len(game().beats) * len(viewers)
    assert differed["ballots"]


def _answers(step):
    return step.occasion.answers if step.kind == "ticks" else ()


def ticks_counted_on_the_screen(patch):
    def counted(seen, evening):
        return seen | {"ticks": sum(len(answer.seats) for answer in _answers(evening.step))}

    after(patch, public, "_game", counted)


def a_sound_for_each_tick(patch):
    def noisy(handle, draft, request):
        handle(draft, request)
        draft.say(*draft.evening.step.cues * len(request.args["seats"].items()))

    around_intent(patch, "tick", noisy)


@pytest.mark.parametrize(
    ("plant", "channel"),
    [(ticks_counted_on_the_screen, "stream"), (a_sound_for_each_tick, "sound")],
)
def test_a_planted_leak_of_the_ticks_is_caught(monkeypatch, plant, channel):
    plant(monkeypatch)
    with pytest.raises(Leak) as caught:
        prove(SEED, [ROOM], real=game(), secret="ballots")
    assert caught.value.channel == channel
