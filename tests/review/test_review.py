import re
from random import Random

import pytest

from companion.editions import EDITIONS
from companion.review import TurningPoint, review
from companion.rules import Call, Expel, Shoot, Side, Talk, Vote
from companion.server.text.review_teller import ReviewTeller, tenths
from tests.support.night import ODD_NAMES, Reader, plain, play, seat, told
from tests.support.odds import sheet_of, with_claims
from tests.support.rules import (
    AGENT,
    AGENT_2,
    CURTIS,
    CUSTOMER,
    DOCTOR,
    KESSLER,
    RESCUER,
    RESCUER_2,
    random_sheet,
)
from tests.support.table import Night

ASKED = Talk(RESCUER, AGENT, claim="gestapo")
MOVES = ASKED, Shoot(RESCUER_2, AGENT_2), Vote(((AGENT, (RESCUER,)), (DOCTOR, (RESCUER_2,))))


def part(night, name, **query):
    """Each request waits a little for the review, so this does not spin."""
    reader = Reader(night)
    while (
        reply := reader.client.get(f"/story/review/{name}", query_string=query)
    ).status_code == 202:
        pass
    assert reply.status_code == 200
    return reply.text


def test_the_three_moments_and_the_best_player():
    made = review(sheet_of(*MOVES, Call()))
    luck, deduction = made.luckiest_shot, made.best_deduction
    assert (luck.seat, luck.target) == (RESCUER_2, AGENT_2)
    assert luck.enemy_chance == pytest.approx(3 / 9)
    assert (deduction.seat, deduction.target, deduction.kind) == (RESCUER, AGENT, "vote")
    assert not made.turning_point.took_lead
    assert made.best_player == RESCUER


def test_the_turning_point_is_where_the_winners_took_the_lead_for_good():
    sheet = sheet_of(Shoot(AGENT, CURTIS), Shoot(AGENT_2, RESCUER), Vote(), Call())
    took_lead = sheet.moves.index(Shoot(AGENT_2, RESCUER)) + 1
    assert review(sheet).turning_point == TurningPoint(took_lead, True)


def test_one_whom_the_moderator_expelled_is_not_suggested():
    assert review(sheet_of(*MOVES, Expel(RESCUER), Call())).best_player != RESCUER


def test_a_choice_is_judged_by_the_odds_before_it_and_not_by_what_it_showed():
    own = review(sheet_of(Shoot(RESCUER, DOCTOR), Call())).own_games[RESCUER]
    [shot] = own.decisions
    assert shot.shares == pytest.approx({Side.GESTAPO: 3 / 9, Side.RESCUE: 4 / 9, None: 2 / 9})
    assert own.moments[-1].shares[DOCTOR] != shot.shares


def test_a_player_is_told_what_was_certain_and_since_when():
    night = told(Talk(AGENT, CUSTOMER, True), Shoot(RESCUER, KESSLER), Call())
    agent, rescuer = plain(part(night, AGENT)), plain(part(night, RESCUER))
    assert "Since round 1: Recognition P1’s role: Colonel Kessler P3’s role: Gestapo agent" in agent
    assert "Since round 2: P2’s talk with P9 P9’s role: Customer" in agent
    assert "there was room for doubt about everyone" in rescuer
    assert (
        "Lucky P5 shot at P1. Truth: Colonel Kessler Of 10 games that look the same to P5, "
        "P1 is Gestapo in 3, customer in 2 and rescue group in 5."
    ) in rescuer


def test_a_recognition_that_was_broken_off_taught_nothing():
    sheet = sheet_of(Call("recognition"))
    assert review(sheet).own_games[AGENT].sure_of_role(KESSLER) is None
    assert review(sheet_of(Call())).own_games[AGENT].sure_of_role(KESSLER)


def test_none_of_it_is_served_before_the_reveal():
    night = play(seat(Night()).deal().to_round_two(), Call())
    for name in ("moments", "best", "1"):
        assert Reader(night).client.get(f"/story/review/{name}").status_code == 409


def test_a_part_that_does_not_exist_is_not_found_and_names_stay_text():
    night = told(*MOVES, Call(), names=ODD_NAMES[:10])
    for name in ("0", "11", "worst"):
        assert Reader(night).client.get(f"/story/review/{name}").status_code == 404
    for name in ("moments", RESCUER):
        assert "<b>x</b>" not in part(night, name)
        assert "<b>x</b>" in plain(part(night, name))


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_any_game_is_put_into_words(edition):
    for seed in range(6):
        sheet = with_claims(random_sheet(Random(seed), None, 8 + seed % 2, edition), Random(seed))
        teller = ReviewTeller(sheet, review(sheet), "fa" if seed % 2 else "en")
        said = [teller.best_player(), *(each.headline + each.line for each in teller.highlights())]
        for game in teller.review.own_games.values():
            said += (since + "".join(lines) for since, lines in teller.certainties(game))
            for made in game.decisions:
                said += teller.did(made), teller.could_tell(made), teller.truth(made)
                assert made.shares[edition.cast[sheet.roles[made.target - 1]].side] > 0
        assert not re.search(r"None|[{}]", " ".join(said))


@pytest.mark.parametrize(
    ("shares", "counters"),
    [
        ((1, 0, 0), [10, 0, 0]),
        ((0.99, 0.005, 0.005), [8, 1, 1]),
        ((1 / 3, 1 / 3, 1 / 3), [4, 3, 3]),
    ],
)
def test_ten_counters_of_a_kind_mean_certain(shares, counters):
    by_side = dict(zip((Side.GESTAPO, None, Side.RESCUE), shares, strict=True))
    assert list(tenths(by_side).values()) == counters
