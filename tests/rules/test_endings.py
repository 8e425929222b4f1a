import pytest

from companion.editions import CLASSIC
from companion.rules import Call, Expel, Outcome, Shoot, Talk, Vote
from tests.support.endings import ALL_FIRED, ENDINGS, LONE_KESSLER, PILOT_VEST
from tests.support.rules import (
    CURTIS,
    CUSTOMER,
    DOCTOR,
    KESSLER,
    PILOT,
    RESCUER,
    RESCUER_2,
    after,
    round_two,
)

LONE_CURTIS = [Expel(RESCUER), Expel(RESCUER_2)]
BOTH = {"last_stand": "both_sides"}


def test_there_is_a_way_to_every_ending():
    assert [ending for *_, ending in ENDINGS] == list(CLASSIC.endings)


@pytest.mark.parametrize(
    ("rules", "moves", "winner", "ending"),
    [
        *ENDINGS,
        ({}, [PILOT_VEST, Shoot(CURTIS, PILOT)], "gestapo", "pilot_killed"),
        ({}, [PILOT_VEST, *LONE_CURTIS, Shoot(CURTIS, PILOT)], "rescue", "last_stand"),
        (BOTH, [*LONE_KESSLER, Shoot(KESSLER, PILOT)], "rescue", "pilot_killed"),
        (BOTH, [*LONE_KESSLER, *LONE_CURTIS, Shoot(KESSLER, PILOT)], "gestapo", "last_stand"),
        (
            {},
            [PILOT_VEST, Talk(3, CUSTOMER, True), Expel(2), Expel(3), Shoot(KESSLER, PILOT)],
            "rescue",
            "pilot_killed",
        ),
        (
            {"pilot_expelled": "gestapo_wins"},
            [Talk(CURTIS, PILOT, True), Shoot(PILOT, RESCUER, save=True)],
            "gestapo",
            "pilot_expelled",
        ),
        ({}, [Expel(CURTIS), Call()], "rescue", "called"),
        ({"doctor_counts": False}, [Expel(CURTIS), Call()], "gestapo", "called"),
        ({"quiet_rounds": 1}, [Vote()], "rescue", "stalemate"),
    ],
)
def test_ending(rules, moves, winner, ending):
    assert after(round_two(**rules), *moves).outcome == Outcome(winner, ending)


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ({}, [Expel(PILOT)]),
        ({}, [Expel(CURTIS), Expel(RESCUER)]),
        ({}, ALL_FIRED),
        ({}, [Vote(), Vote(), Talk(2, 3), Vote(), Vote(), Vote()]),
        ({}, [Vote(), Vote(), Vote(((CUSTOMER, (1, 2, 3, 4, 5)),))]),
        ({"quiet_rounds": 0}, [Vote()] * 12),
        ({"doctor_counts": False}, [Expel(seat) for seat in (4, 5, 6, PILOT)]),
    ],
)
def test_play_goes_on(rules, moves):
    assert after(round_two(**rules), *moves).outcome is None


def test_the_owners_gun_is_dead_once_nobody_can_meet_to_pass_it():
    talks = [Talk(seat, DOCTOR) for seat in (CURTIS, RESCUER, RESCUER_2, PILOT)]
    spent = [*ALL_FIRED, Vote(), *talks[:2], Vote(), *talks[2:]]
    game = after(round_two(players=8), *spent)
    assert (game.outcome, game.owner_guns) == (Outcome("rescue", "bullets_out"), 1)
    assert after(round_two(players=8, talks="once_per_guest"), *spent).outcome is None
