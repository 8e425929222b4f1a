"""The Reinhart edition's rules. The seats are the classic ones; Reinhart is the first agent."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.editions import EDITIONS, Role
from companion.editions.reinhart import Choose, Guess, OwnPhase, guesses_left, nameable_roles
from companion.rules import (
    Announcement,
    Call,
    Counts,
    Expel,
    Fate,
    HouseRules,
    IllegalMove,
    Outcome,
    Shoot,
    Speak,
    Talk,
    Vote,
    knowledge,
    legal_moves,
    play,
    replay,
    sights,
    summary,
)
from companion.rules.knowledge import Seen
from tests.support.rules import (
    AGENT,
    AGENT_2,
    CURTIS,
    CUSTOMER,
    CUSTOMER_2,
    DOCTOR,
    KESSLER,
    PILOT,
    RESCUER,
    RESCUER_2,
    after,
    random_move,
    random_sheet,
    round_two,
    to_turn,
    to_vote,
    without,
)

EDITION = EDITIONS["reinhart"]
REINHART = AGENT


def start(**rules):
    return round_two(edition=EDITION, **rules)


def refusal(game, *moves):
    with pytest.raises(IllegalMove) as illegal:
        after(game, *moves)
    return illegal.value.rule


def against(game, seat):
    return Vote(((seat, tuple(other for other in game.seats_in if other != seat)),))


def test_the_agent_learns_who_reinhart_is_and_kessler_learns_nothing():
    game, kessler = start(), Seen("kessler", (KESSLER,), True)
    assert sights(game, AGENT_2) == (Seen("reinhart", (REINHART,), True), kessler)
    assert sights(game, REINHART) == (Seen("fellow_agent", (AGENT_2,), True), kessler)
    assert sights(game, KESSLER) == ()


def test_a_guest_tells_a_side_and_only_two_may_lie():
    for guest, claim in [
        (CUSTOMER, "none"),
        (DOCTOR, "rescue"),
        (KESSLER, "none"),
        (PILOT, "none"),
    ]:
        after(start(), Talk(REINHART, guest, claim=claim))
    assert refusal(start(), Talk(CURTIS, REINHART, claim="rescue")) == "false_claim"


def test_nobody_fires_twice():
    game = after(start(), Talk(CURTIS, CUSTOMER, True), Shoot(CUSTOMER, AGENT_2))
    assert game.owner_guns == 1
    assert refusal(game, Talk(RESCUER, CUSTOMER, True)) == "cannot_arm"


def test_kesslers_bluff_moves_nothing_works_once_and_looks_like_arming_the_pilot():
    bluffed = after(start(), Talk(CURTIS, KESSLER, True))
    assert (bluffed.owner_guns, bluffed.player(KESSLER).side) == (1, "gestapo")
    assert refusal(bluffed, Talk(RESCUER, KESSLER, True)) == "cannot_arm"
    assert refusal(start(), Talk(REINHART, KESSLER, True)) == "cannot_arm"
    assert (
        refusal(start(), Talk(CURTIS, PILOT, True), Talk(RESCUER, KESSLER, True)) == "owner_empty"
    )
    emptied = after(start(), Shoot(KESSLER, PILOT), Talk(CURTIS, KESSLER, True))
    assert not emptied.player(KESSLER).armed
    [bluff], [real] = (
        knowledge(game, CURTIS).talks
        for game in (bluffed, after(start(), Talk(CURTIS, PILOT, True)))
    )
    assert replace(bluff, other=PILOT) == real


SAVED_TWICE = Shoot(REINHART, CUSTOMER, save=True), Shoot(AGENT_2, CUSTOMER_2, DOCTOR)


@pytest.mark.parametrize(
    ("moves", "fate", "saves"),
    [
        ([Shoot(CURTIS, KESSLER, DOCTOR, True)], Fate.VEST, 0),
        ([Shoot(CURTIS, KESSLER), Shoot(RESCUER, KESSLER, DOCTOR, True)], Fate.BEYOND_HELP, 0),
        ([SAVED_TWICE[0], Shoot(CURTIS, CUSTOMER, DOCTOR, True)], Fate.BEYOND_HELP, 1),
        ([*SAVED_TWICE, Shoot(CURTIS, REINHART, DOCTOR, True)], Fate.NO_HELP_LEFT, 2),
        ([Expel(DOCTOR), Shoot(CURTIS, REINHART, save=True)], Fate.NO_HELP_LEFT, 0),
        ([Shoot(CURTIS, REINHART, DOCTOR)], Fate.NAMED_DOCTOR, 1),
        ([Shoot(REINHART, DOCTOR, save=True)], Fate.SAVED, 1),
        ([Shoot(CURTIS, REINHART)], Fate.KILLED, 0),
    ],
)
def test_the_first_line_that_fits_settles_a_shot(moves, fate, saves):
    *earlier, shot = moves
    game = after(start(), *earlier)
    game = to_turn(to_vote(game) if game.shots == 2 else game, shot.seat)
    assert EDITION.settle(game, shot) is fate
    game = play(game, shot)
    assert (game.player(shot.target).in_game, game.saves_spent) == (not fate.fatal, saves)
    assert knowledge(game, DOCTOR).self_saved is None


def test_only_a_round_with_no_shot_has_a_night_and_a_vote():
    assert after(start(), Shoot(KESSLER, PILOT)).round == 3
    night = to_vote(start())
    assert summary(night)["next"] == "guess"
    assert summary(play(night, Guess()))["next"] == "vote"
    for game, move, rule in [
        (night, Vote(), "guess_due"),
        (night, Speak(1), "guess_due"),
        (night, Guess(DOCTOR), "half_a_guess"),
        (night, Guess(REINHART, Role.REINHART), "oneself"),
        (play(night, Guess()), Guess(), "vote_due"),
        (start(), Guess(), "no_guess_due"),
        (start(), Choose(1), "no_choice_due"),
        (to_vote(round_two()), Guess(), "vote_due"),
    ]:
        with pytest.raises(IllegalMove) as illegal:
            play(game, move)
        assert illegal.value.rule == rule


def test_reinharts_power_ends_with_a_hit_a_second_miss_or_his_exit():
    right, wrong = Guess(DOCTOR, Role.DOCTOR), Guess(DOCTOR, Role.CURTIS)
    hit = after(start(), wrong, Guess(KESSLER, Role.KESSLER))
    assert not hit.player(KESSLER).in_game
    missed = after(start(), wrong, Guess(PILOT, Role.PILOT))
    assert len(missed.seats_in) == 10
    for game in (hit, missed, without(start(), REINHART)):
        assert refusal(game, right) == "guess_spent"
        after(game, Guess())
    joined = after(start(), Talk(CURTIS, CUSTOMER, True), Guess(CUSTOMER, Role.CUSTOMER))
    assert (joined.player(CUSTOMER).in_game, joined.owner_guns) == (False, 1)
    assert nameable_roles(EDITION) == (
        "curtis",
        "rescuer",
        "doctor",
        "customer",
        "kessler",
        "gestapo",
    )


def test_the_pilot_is_spared_one_vote_and_a_tie_does_not_use_that_up():
    game = start(quiet_rounds=0, pilot_expelled="gestapo_wins")
    game = after(game, Vote(against(game, PILOT).yes + against(game, 1).yes), against(game, PILOT))
    assert game.player(PILOT).in_game
    assert after(game, against(game, PILOT)).outcome == Outcome("gestapo", "pilot_expelled")


def test_the_status_waits_for_two_exits_and_gives_sides_and_three_counts():
    game = after(without(start(), CUSTOMER), Talk(CURTIS, DOCTOR), Vote())
    assert game.announced == ()
    [status] = to_vote(after(game, Shoot(RESCUER, AGENT_2))).announced
    assert status == Announcement((AGENT_2, CUSTOMER), ("gestapo", "none"), False, Counts(1, 1, 2))


def test_a_shot_breaks_a_run_of_quiet_rounds():
    game = after(start(), Vote(), Vote(), Shoot(CURTIS, KESSLER), Vote(), Vote())
    assert not game.outcome
    assert after(game, Vote()).outcome == Outcome("rescue", "stalemate")


def test_chaos_stops_the_round_and_the_spared_side_wins():
    game = without(start(), KESSLER, AGENT_2, CURTIS, DOCTOR, RESCUER_2, CUSTOMER, CUSTOMER_2)
    assert (summary(game)["next"], game.round, game.announced) == ("choose", 2, ())
    kinds = {type(move) for move in legal_moves(game)}
    assert kinds == {Choose, Expel, Call}
    assert play(game, Choose(REINHART)).outcome == Outcome("rescue", "chaos")
    lost = play(game, Choose(RESCUER))
    assert (lost.outcome, lost.player(PILOT).in_game) == (Outcome("gestapo", "chaos"), True)
    assert refusal(game, Choose(PILOT)) == "oneself"


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(8, 12), st.integers(0, 2**32))
def test_random_games_hold_the_editions_invariants(players, seed):
    sheet = random_sheet(Random(seed), players=players, edition=EDITION)
    games = replay(sheet)
    rounds, survived = {}, Counter()
    for move, (before, game) in zip(sheet.moves, pairwise(games), strict=True):
        rounds.setdefault(before.round, []).append(type(move))
        if isinstance(move, Shoot):
            survived[move.target] += game.player(move.target).in_game
        sides = Counter(game.player(seat).side for seat in game.seats_in)
        assert game.outcome or sides["rescue"] > sides["gestapo"] > 0
        assert game.outcome or (game.phase is OwnPhase.CHOOSE) <= (len(game.seats_in) == 3)
    for number, kinds in rounds.items():
        if 1 < number < games[-1].round:
            assert kinds.count(Guess) == kinds.count(Vote) == (Shoot not in kinds)
    shooters = [move.seat for move in sheet.moves if isinstance(move, Shoot)]
    assert len(shooters) == len(set(shooters))
    assert max(survived.values(), default=0) <= 1
    assert games[-1].saves_spent <= 2
    assert guesses_left(games[-1]) >= 0
    told = [seat for status in games[-1].announced for seat in status.seats]
    assert len(told) == len(set(told))


def test_random_games_reach_every_ending():
    reached = set()
    for seed in (0, 2, 3, 11, 14, 21, 62, 174):
        rules = HouseRules(pilot_expelled="gestapo_wins", quiet_rounds=1) if seed % 2 else None
        reached.add(replay(random_sheet(Random(seed), rules, edition=EDITION))[-1].outcome.ending)
    # Parity comes before `rescue_out` unless the pilot kills his last friend, so start near that.
    late = after(start(), Talk(CURTIS, PILOT, True))
    late = without(late, KESSLER, AGENT_2, CURTIS, DOCTOR, RESCUER_2)
    for seed in range(60):
        game, chance = late, Random(seed)
        while not game.outcome:
            game = play(game, random_move(game, chance))
        reached.add(game.outcome.ending)
    assert reached == set(EDITION.endings)
