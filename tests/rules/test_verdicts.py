import pytest

from companion.rules import Fate, Shoot, Talk, Tally, Vote, tally
from tests.support.rules import (
    AGENT,
    CURTIS,
    CUSTOMER,
    CUSTOMER_2,
    DOCTOR,
    KESSLER,
    PILOT,
    RESCUER,
    after,
    round_two,
    without,
)


@pytest.mark.parametrize(
    ("before", "shot", "fate"),
    [
        ([], Shoot(3, DOCTOR, save=True), Fate.SELF_SAVE),
        ([], Shoot(3, DOCTOR), Fate.KILLED),
        ([Shoot(2, DOCTOR, save=True)], Shoot(3, DOCTOR, save=True), Fate.KILLED),
        ([], Shoot(3, KESSLER, guess=DOCTOR), Fate.NAMED_DOCTOR),
        ([], Shoot(3, RESCUER, guess=DOCTOR, save=True), Fate.NAMED_DOCTOR),
        ([], Shoot(3, KESSLER, guess=3, save=True), Fate.VEST),
        ([Shoot(2, KESSLER, guess=DOCTOR)], Shoot(3, KESSLER), Fate.VEST),
        ([Shoot(2, KESSLER, save=True)], Shoot(3, KESSLER), Fate.KILLED),
        ([], Shoot(3, RESCUER, save=True), Fate.SAVED),
        ([Shoot(2, DOCTOR, save=True)], Shoot(3, RESCUER, save=True), Fate.SAVED),
        ([Shoot(2, DOCTOR)], Shoot(3, RESCUER, save=True), Fate.KILLED),
    ],
)
def test_the_first_case_that_fits_settles_a_shot(before, shot, fate):
    game = after(round_two(), *before)
    assert game.edition.settle(game, shot) is fate
    assert after(game, shot).player(shot.target).in_game == (fate is not Fate.KILLED)


def test_a_loaded_gun_is_left_to_the_owner():
    assert after(round_two(), Shoot(AGENT, RESCUER)).owner_guns == 2


@pytest.mark.parametrize(
    ("shot", "pilot_stays"),
    [
        (Shoot(PILOT, RESCUER), False),
        (Shoot(PILOT, DOCTOR, save=True), False),
        (Shoot(PILOT, AGENT), True),
        (Shoot(PILOT, CUSTOMER), True),
    ],
)
def test_a_pilot_who_shoots_his_own_side_is_expelled(shot, pilot_stays):
    game = after(round_two(), Talk(CURTIS, PILOT, arm=True), shot)
    assert game.player(PILOT).in_game == pilot_stays
    assert not game.outcome


@pytest.mark.parametrize(
    ("yes", "expected"),
    [
        ({}, (None, "too_few")),
        ({1: (2, 3, 4, 5)}, (None, "too_few")),
        ({1: (2, 3, 4, 5, 6)}, (1, "expelled")),
        ({1: (3, 4, 5, 6, 7), 2: (3, 4, 5, 6, 7, 8)}, (2, "expelled")),
        ({1: (3, 4, 5, 6, 7), 2: (3, 4, 5, 6, 7)}, (None, "tie")),
        ({1: (3, 4, 5, 6, 7), PILOT: (1, 2, 3, 4, 5, 6)}, (None, "spared")),
    ],
)
def test_only_a_clear_top_with_half_the_table_is_expelled(yes, expected):
    game, vote = round_two(), Vote(tuple(yes.items()))
    assert tally(game, vote) == Tally(*expected)
    assert set(game.seats_in) - set(after(game, vote).seats_in) == {expected[0]} - {None}


def test_half_of_nine_is_five():
    game = without(round_two(), CUSTOMER_2)
    assert tally(game, Vote(((1, (2, 3, 4, 5)),))).expelled is None
