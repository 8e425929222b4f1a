import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.editions import EDITIONS, odds_from
from companion.editions.reinhart import REINHART, Guess
from companion.rules import (
    HOUSE_CHOICES,
    Expel,
    HouseRules,
    Shoot,
    Side,
    Talk,
    Vote,
    evidence_by_move,
    replay,
)
from companion.rules.odds import all_of
from tests.support import rules as seats
from tests.support.odds import fitting_deals, odds_by_move, shares, sheet_of, with_claims
from tests.support.rules import random_sheet
from tests.support.store import run, save

house_rules = st.builds(
    HouseRules,
    doctor_counts=st.booleans(),
    quiet_rounds=st.integers(0, 4),
    **{key: st.sampled_from(choices) for key, choices in HOUSE_CHOICES.items()},
)
each_edition = pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)


def last_odds(sheet, seat):
    return list(odds_by_move(sheet, seat))[-1]


@each_edition
@pytest.mark.parametrize(("players", "games"), [(8, 15), (9, 15), (10, 12), (11, 4), (12, 2)])
def test_the_truth_is_never_ruled_out(edition, players, games):
    @settings(max_examples=games, derandomize=True, deadline=None, database=None)
    @given(house_rules, st.randoms(use_true_random=True))
    def check(rules, chance):
        sheet = random_sheet(chance, edition.house_rules(rules), players, edition)
        sheet = with_claims(sheet, chance)
        for viewer in chance.sample(range(1, players + 1), 2):
            for odds in odds_by_move(sheet, viewer):
                dealt = (odds._deck.where(s, [role]) for s, role in enumerate(sheet.roles, 1))
                assert (odds._fitting & all_of(dealt)).bits.any()

    check()


@each_edition
@pytest.mark.parametrize("role", ["kessler", "gestapo", "curtis", "doctor"])
def test_at_eight_players_they_are_the_brute_forces(edition, role):
    chance = Random(role)
    sheet = with_claims(random_sheet(chance, players=8, edition=edition), chance)
    viewer = sheet.roles.index(role) + 1
    for odds, deals in zip(odds_by_move(sheet, viewer), fitting_deals(sheet, viewer), strict=True):
        assert odds.deals == len(deals)
        assert [odds.roles(seat) for seat in range(1, 9)] == shares(deals)


@each_edition
def test_they_are_the_same_afresh_as_step_by_step_and_after_an_undo(edition):
    sheet = with_claims(random_sheet(Random(5), players=9, edition=edition), Random(5))
    stepped = list(odds_by_move(sheet, 3))
    for odds in stepped[::7]:
        assert odds_from(odds.evidence).deals == odds.deals
        assert stepped[-1].after(odds.evidence).deals == odds.deals
    assert stepped[0].deals > stepped[-1].deals


def test_redrawing_what_a_seat_may_not_know_changes_nothing():
    one = sheet_of(Talk(2, 9, True, "customer"), Shoot(3, 6, guess=7), Vote(((3, (1,)),)))
    other = sheet_of(Talk(2, 9), Shoot(3, 6, save=True), Vote())
    roles = list(other.roles)
    roles[0], roles[1], roles[7], roles[9] = roles[1], roles[0], roles[9], roles[7]
    other = replace(other, roles=tuple(roles))

    def seen(sheet, seat):
        return list(evidence_by_move(replay(sheet), sheet.moves, seat))

    assert seen(one, seats.RESCUER) == seen(other, seats.RESCUER)
    assert seen(one, seats.CUSTOMER) != seen(other, seats.CUSTOMER)


def test_ten_players_have_453600_deals():
    first = [next(odds_by_move(sheet_of(Vote()), seat)) for seat in (1, 2, 4, 5, 7, 8, 9)]
    assert sum(odds.deals for odds in first) == 453_600


def test_a_claim_is_true_or_a_liars_and_a_talk_without_one_teaches_nothing():
    asked = last_odds(sheet_of(Talk(5, 7, claim="doctor")), 5)
    assert asked.roles(7) == pytest.approx({"kessler": 1 / 3, "doctor": 1 / 3, "pilot": 1 / 3})
    *_, before, after = odds_by_move(sheet_of(Talk(5, 7)), 5)
    assert before.deals == after.deals


def test_the_owners_one_gun_cannot_have_armed_two():
    moves = Talk(2, 9, True), Talk(3, 5), Vote(), Shoot(5, 1)
    assert set(last_odds(sheet_of(*moves), 9).roles(5)) == {
        "kessler",
        "gestapo",
        "curtis",
        "rescuer",
    }
    assert "customer" in last_odds(sheet_of(*moves), 7).roles(5)


def test_a_customer_knows_the_side_of_whoever_armed_him_and_the_giver_knows_his():
    sheet = sheet_of(Talk(2, 9, True))
    assert last_odds(sheet, 9).of_side(2, Side.GESTAPO) == 1
    assert last_odds(sheet, 2).of_side(9, Side.GESTAPO) == 1
    assert last_odds(sheet, 2).roles(9) == {"customer": 1}


def test_a_gun_that_seemed_to_pass_may_have_been_kesslers_bluff():
    sheet = sheet_of(Talk(5, 1, True, "rescue"), edition=REINHART)
    assert set(last_odds(sheet, 5).roles(1)) == {"kessler", "pilot"}
    assert last_odds(sheet, 1).of_side(5, Side.RESCUE) == 1


def test_reinhart_learns_from_a_miss_that_nobody_else_hears_of():
    sheet = sheet_of(Guess(5, "doctor"), edition=REINHART)
    assert "doctor" not in last_odds(sheet, 2).roles(5)
    assert "doctor" in last_odds(sheet, 3).roles(5)


def test_a_game_that_goes_on_has_not_lost_its_pilot_where_that_would_end_it():
    assert "pilot" in last_odds(sheet_of(Expel(9)), 5).roles(9)
    assert "pilot" not in last_odds(sheet_of(Expel(9), pilot_expelled="gestapo_wins"), 5).roles(9)


def test_replay_prints_a_line_for_each_move(tmp_path, capsys):
    sheet = sheet_of(Shoot(2, 5))
    status, out, err = run(capsys, "replay", "--odds", "--seat", "4", save(tmp_path / "g", sheet))
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert [line["move"] for line in lines] == list(range(1, len(sheet.moves) + 1))
    assert all(sum(seat.values()) == pytest.approx(1) for line in lines for seat in line["roles"])
    assert lines[-1]["roles"][3] == {"curtis": 1}
    assert lines[-1]["roles"][0] == dict.fromkeys(["kessler", "doctor", "pilot"], 1 / 3)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--odds"], "go together"),
        (["--seat", "1"], "go together"),
        (["--odds", "--seat", "0"], "1 to 10"),
        (["--odds", "--seat", "11"], "1 to 10"),
        (["--odds", "--seat", "1", "second.json"], "one file"),
    ],
)
def test_replay_names_what_is_wrong(tmp_path, capsys, flags, cause):
    status, out, err = run(capsys, "replay", *flags, save(tmp_path / "g", sheet_of(Vote())))
    assert (status, out) == (1, "")
    assert cause in err
