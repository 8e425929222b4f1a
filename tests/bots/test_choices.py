from random import Random

import pytest

from companion.bots.choices import Choices
from companion.editions import EDITIONS
from companion.editions.reinhart import REINHART, Guess
from companion.editions.reinhart.tactics import best_guess
from companion.rules import Expel, HouseRules, Shoot, Talk, Vote, replay
from tests.support.matches import Match, levels, results
from tests.support.odds import odds_by_move, sheet_of
from tests.support.rules import AGENT, AGENT_2, CURTIS, DOCTOR, KESSLER, PILOT, RESCUER, RESCUER_2


def choices(seat, *moves, seed=0, easy=False, **game):
    return Choices(list(odds_by_move(sheet_of(*moves, **game), seat))[-1], Random(seed), easy)


def test_a_rescuer_holds_his_fire_until_he_knows_something():
    blind = choices(RESCUER, Vote())
    assert blind.shot(blind.others) is None
    told = choices(RESCUER, Talk(RESCUER, AGENT, claim="gestapo"), Vote())
    assert told.shot(told.others) == AGENT
    assert told.against(AGENT)
    assert told.guest([AGENT]) is None


def test_the_gestapo_spares_one_who_may_be_the_pilot_until_its_last_stand():
    survived = Shoot(RESCUER, PILOT)
    assert choices(AGENT, survived).shot([PILOT]) is None
    assert choices(AGENT, survived, Expel(KESSLER), Expel(AGENT_2)).shot([PILOT, CURTIS]) == PILOT


def test_only_those_who_may_lie_do_and_they_pass_for_the_harmless():
    def claims(seat):
        odds = choices(seat, Vote()).odds
        return {Choices(odds, Random(seed)).claim() for seed in range(40)}

    assert claims(KESSLER) == claims(PILOT) == {"curtis", "rescuer", "doctor", "customer"}
    assert claims(AGENT) == {"gestapo"}


def test_the_doctor_saves_himself_and_a_friend_and_not_an_enemy():
    moves = Talk(DOCTOR, AGENT, claim="gestapo"), Vote()
    doctor = choices(DOCTOR, *moves)
    assert doctor.saves(AGENT, DOCTOR)
    assert doctor.saves(AGENT, RESCUER_2)
    assert not doctor.saves(RESCUER_2, AGENT)


def test_even_an_easy_bot_does_not_shoot_one_it_knows_for_a_friend():
    odds = choices(AGENT, Vote()).odds
    shots = {Choices(odds, Random(seed), easy=True).shot([1, 3, 4, 9]) for seed in range(60)}
    assert shots == {None, 4, 9}


def test_reinhart_guesses_only_when_it_is_worth_it():
    blind = choices(AGENT, Vote(), edition=REINHART)
    assert best_guess(blind.odds, blind.others) == Guess()
    told = choices(AGENT, Talk(AGENT, RESCUER, claim="rescue"), edition=REINHART)
    assert best_guess(told.odds, told.others) == Guess(RESCUER, "rescuer")


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_each_side_does_better_with_bots_than_by_chance(edition):
    def wins(*sides):
        return results(Match(edition, 8, levels(*sides), seed).played() for seed in range(20))[0]

    assert wins("random", "normal") < wins("random", "random") < wins("normal", "random")


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_a_game_with_no_stalemate_still_ends(edition):
    for seed in range(8):
        match = Match(edition, 8, levels("normal", "normal"), seed, HouseRules(quiet_rounds=0))
        assert replay(match.played())[-1].outcome
