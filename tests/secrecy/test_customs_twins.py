"""The twins of a game with challenges, last words, and a detective who is out."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from companion.editions import CLASSIC
from companion.rules import HouseRules
from companion.table.views import private, public
from tests.secrecy.proof import Leak, after, prove
from tests.secrecy.script import ROOM, Act, perform
from tests.secrecy.twins import Plot, choices_in

SEED = 2  # even, so there is a moderator
SHOT = 5  # a rescuer


@cache
def game():
    chance, plot = Random(SEED), Plot(CLASSIC.roles(8), HouseRules(), customs=True)

    def add(kind, other=None, choices=None, **public_facts):
        act = Act(kind, plot.games[-1].turn, other, last_words=True, **public_facts)
        act = replace(act, choices=choices or choices_in(chance, act, plot.games[-1]))
        plot.add(act, *perform(act, plot.games))

    for seat in range(1, 9):
        add("speak", choices={seat: None})
    add("shoot", SHOT, {seat: {"names": None, "saves": False} for seat in range(1, 9)})
    add("hunches", choices={SHOT: {"about": 1, "role": "kessler"}})
    add("challenge", 7, {4: "speak"}, brisk=False, upset=(0.7, "power_cut"))
    add("hunches", choices={SHOT: {"about": 2, "role": "pilot"}}, upset=(0.9, "power_cut"))
    add("challenge", 1, {7: "draw"})
    return plot


def test_no_viewer_can_tell_the_game_from_its_twins():
    viewers = [ROOM, 1, SHOT]
    differed = prove(SEED, viewers, real=game())
    assert differed["beats"] == len(game().beats) * len(viewers)
    assert differed["hunches"]
    assert differed["unarmed draw"]


def hunches_counted_on_the_screen(patch):
    def counted(seen, evening):
        return seen | {"marked": [hunch.about for hunch in evening.dealt.sheet.hunches]}

    after(patch, public, "_game", counted)


def a_notebook_that_says_what_is_right(patch):
    def marked(seen, evening, seat):
        truth = seen and [evening.game.player(about).role for about in evening.game.seats_in]
        return seen and seen | {"truth": truth}

    after(patch, private, "notebook_view", marked)


def papers_that_say_whose_press_counted(patch):
    def counted(seen, play):
        return {seat: mine | {"doctor": play.game.seat_of("doctor")} for seat, mine in seen.items()}

    after(patch, private, "own_presses", counted)


@pytest.mark.parametrize(
    ("plant", "viewer"),
    [
        (hunches_counted_on_the_screen, ROOM),
        (a_notebook_that_says_what_is_right, SHOT),
        (papers_that_say_whose_press_counted, 1),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, plant, viewer):
    plant(monkeypatch)
    with pytest.raises(Leak) as caught:
        prove(SEED, [viewer], real=game())
    assert caught.value.channel == "stream"
