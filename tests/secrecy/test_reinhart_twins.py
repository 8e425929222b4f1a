"""The twins of a game that has all that the Reinhart edition adds to the secrets."""

from functools import cache, partial
from random import Random

import pytest
from msgspec import structs
from msgspec.structs import replace

from companion.editions import EDITIONS
from companion.editions.reinhart import Guess, OwnTrait, guesses_left
from companion.rules import HouseRules, Side
from companion.table import Cue
from companion.table.core import STEPS, Draft
from companion.table.views import private
from tests.secrecy.proof import Leak, after, prove, shorten
from tests.secrecy.script import ROOM, Act, perform
from tests.secrecy.twins import Plot, choices_in
from tests.support.rules import AGENT, AGENT_2, CURTIS, DOCTOR, KESSLER, PILOT, RESCUER, RESCUER_2

EDITION, REINHART = EDITIONS["reinhart"], AGENT
SEED = 1  # odd, so there is no moderator


def act_out(chance, plot, kind, *seats, fixed=None):
    act = Act(kind, *seats, all_wake=True)
    act = replace(act, choices=choices_in(chance, act, plot.games[-1]) | (fixed or {}))
    plot.add(act, *perform(act, plot.games))


@cache
def game():
    """An exit, a save that the doctor did not choose, a bluff, two misses, and a night after."""
    chance, plot = Random(SEED), Plot(EDITION.roles(8), HouseRules(), EDITION)
    add = partial(act_out, chance, plot)

    def speeches(until=None):
        number = plot.games[-1].round
        while (now := plot.games[-1]).round == number and now.turn not in (None, until):
            add("speak", now.turn, fixed={now.turn: None})

    add("expel", RESCUER_2)
    speeches()
    speeches(until=CURTIS)
    answers = {AGENT_2: {"names": DOCTOR, "saves": False}, DOCTOR: {"names": None, "saves": False}}
    add("shoot", CURTIS, AGENT_2, fixed=answers)
    keen = {"asks": True, "picks": "rescue", "wants": "give", "agrees": True}
    add("talk", RESCUER, KESSLER, fixed={RESCUER: keen, KESSLER: keen})
    speeches()
    for night in range(3):
        speeches()
        add("night", fixed={REINHART: {"target": DOCTOR, "role": "curtis"}})
        if night < 2:
            seats = plot.games[-1].seats_in
            add("vote", fixed={seat: dict.fromkeys(seats, False) for seat in seats})
    return plot


def test_no_viewer_can_tell_the_game_from_its_twins():
    viewers = [KESSLER, REINHART, AGENT_2, RESCUER_2]
    differed = prove(SEED, viewers, real=game())
    assert differed["beats"] == len(game().beats) * len(viewers)
    assert differed["miss"], "not even his own side may learn of one"


def a_sound_at_a_miss(patch):
    def tell(_, draft, move):
        if isinstance(move, Guess) and move.target:
            draft.say(Cue("beat"))

    after(patch, Draft, "make", tell)


def _shorter_night(patch, when):
    shorten(patch, STEPS["guess"], lambda step, game: when(game))


def shorter_night_when_he_is_spent(patch):
    _shorter_night(patch, lambda game: not guesses_left(game))


def shorter_night_when_he_is_out(patch):
    _shorter_night(patch, lambda game: not game.holder(OwnTrait.GUESSES).in_game)


def doctor_told_of_a_spent_save(patch):
    patch.setattr(type(EDITION), "tells_saves", True)


def bluff_remembered_as_no_gun(patch):
    def honest_memory(known, game, seat):
        talks = (
            structs.replace(t, gun=t.gun and not game.has(t.other, OwnTrait.BLUFFS))
            for t in known.talks
        )
        return structs.replace(known, talks=tuple(talks))

    after(patch, private, "knowledge", honest_memory)


@pytest.mark.parametrize(
    ("plant", "secret", "viewer", "channel"),
    [
        (a_sound_at_a_miss, "miss", ROOM, "sound"),
        (shorter_night_when_he_is_spent, "spent", ROOM, "stream"),
        (shorter_night_when_he_is_out, "absent", ROOM, "stream"),
        (doctor_told_of_a_spent_save, "save spent", DOCTOR, "stream"),
        (bluff_remembered_as_no_gun, "bluff", RESCUER, "stream"),
    ],
)
def test_each_new_secret_is_kept_and_a_planted_leak_of_it_is_caught(
    monkeypatch, plant, secret, viewer, channel
):
    assert prove(SEED, [viewer], real=game(), secret=secret)[secret]
    plant(monkeypatch)
    with pytest.raises(Leak) as caught:
        prove(SEED, [viewer], real=game(), secret=secret)
    assert caught.value.channel == channel


@cache
def game_with_chaos():
    chance, plot = Random(SEED), Plot(EDITION.roles(8), HouseRules(), EDITION)
    for seat in (AGENT_2, DOCTOR, REINHART, CURTIS, RESCUER_2):
        act_out(chance, plot, "expel", seat)
    act_out(chance, plot, "choose", PILOT, KESSLER)
    return plot


# The room's first twin has another pilot, so it needs them all to get as far as chaos.
@pytest.mark.parametrize(("viewer", "secret"), [(ROOM, None), (PILOT, "sides in chaos")])
def test_chaos_does_not_tell_which_of_the_two_is_the_gestapo(monkeypatch, viewer, secret):
    assert prove(SEED, [viewer], real=game_with_chaos(), secret=secret)["sides in chaos"]
    shorten(monkeypatch, STEPS["plea"], lambda it, game: game.player(it.seat).side is Side.GESTAPO)
    with pytest.raises(Leak):
        prove(SEED, [viewer], real=game_with_chaos(), secret=secret)
