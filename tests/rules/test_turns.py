import pytest

from companion.editions import CLASSIC, Role
from companion.rules import (
    Call,
    Expel,
    IllegalMove,
    ImpossibleCast,
    Shoot,
    Side,
    Speak,
    Talk,
    Vote,
    knowledge,
    new_game,
    play,
    summary,
)
from companion.rules.knowledge import TalkMemory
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
    round_two,
    to_turn,
    to_vote,
    without,
)


def refusal(game, move):
    with pytest.raises(IllegalMove) as raised:
        play(game, move)
    return raised.value.rule


@pytest.mark.parametrize("players", range(8, 13))
def test_a_larger_table_only_adds_customers(players):
    game = new_game(CLASSIC, CLASSIC.roles(players))
    assert [p.role for p in game.players].count(Role.CUSTOMER) == players - 8
    assert [p.seat for p in game.players if p.armed] == [1, 2, 3, 4, 5, 6]
    assert [p.seat for p in game.players if p.vest] == [KESSLER, PILOT]
    assert game.owner_guns == 1


def test_an_impossible_cast_names_what_is_wrong():
    with pytest.raises(ImpossibleCast, match=r"1 pilot \(not 2\)"):
        new_game(CLASSIC, [*CLASSIC.roles(9), Role.PILOT])
    with pytest.raises(ImpossibleCast, match="8 to 12 players, not 7"):
        new_game(CLASSIC, CLASSIC.roles(8)[:7])


@pytest.mark.parametrize("move", [Talk(1, 2), Shoot(1, 2), Vote()])
def test_round_one_is_speeches_only(move):
    assert refusal(new_game(CLASSIC, CLASSIC.roles(10)), move) == "first_round"


def test_the_opener_rotates_past_players_who_are_out():
    game = round_two()
    assert game.waiting == (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
    assert after(game, Expel(3), Vote()).waiting == (4, 5, 6, 7, 8, 9, 10, 1, 2)


def test_a_fixed_opener_is_seat_one():
    assert after(round_two(opener="fixed"), Vote()).turn == 1


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ([], Speak(3), "not_your_turn"),
        ([], Speak(11), "no_such_seat"),
        ([], Speak(0), "no_such_seat"),
        ([], Vote(), "vote_early"),
        ([], Talk(2, 2), "oneself"),
        ([], Shoot(2, 2), "oneself"),
        ([], Shoot(2, 5, guess=5), "oneself"),
        ([], Talk(2, DOCTOR, arm=True), "cannot_arm"),
        ([], Talk(2, PILOT, arm=True), "cannot_arm"),
        ([], Talk(2, AGENT_2, arm=True), "cannot_arm"),
        ([], Talk(2, DOCTOR, claim=Role.PILOT), "false_claim"),
        ([Expel(5)], Talk(2, 5), "player_out"),
        ([Expel(5)], Shoot(2, 6, guess=5), "player_out"),
        ([Expel(5)], Expel(5), "player_out"),
        ([Talk(2, 3)], Shoot(3, 2), "talk_partner"),
        ([Talk(2, 9, arm=True)], Talk(3, 10, arm=True), "owner_empty"),
        ([Talk(2, 9), Talk(3, 9)], Talk(4, 9), "talk_limit"),
        ([Shoot(2, 9), Shoot(3, 10)], Shoot(4, 1), "shot_limit"),
        ([Call()], Speak(2), "game_over"),
    ],
)
def test_an_illegal_move_names_its_rule(before, move, rule):
    assert refusal(after(round_two(), *before), move) == rule


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (Speak(2), "vote_due"),
        (Vote(((3, (3,)),)), "oneself"),
        (Vote(((3, (4, 4)),)), "double_vote"),
        (Vote(((3, (4,)), (3, (5,)))), "double_vote"),
        (Vote(((3, (9,)),)), "player_out"),
        (Vote(((9, (3,)),)), "player_out"),
    ],
)
def test_an_illegal_vote_names_its_rule(move, rule):
    assert refusal(to_vote(without(round_two(), 9)), move) == rule


def test_a_fired_gun_is_gone():
    game = to_turn(after(round_two(), Shoot(2, 9)), 2)
    assert refusal(game, Shoot(2, 10)) == "no_gun"
    assert game.owner_guns == 1


def test_each_player_invites_once_a_game_or_once_a_guest():
    assert refusal(to_turn(after(round_two(), Talk(2, 9)), 2), Talk(2, 10)) == "invite_spent"
    game = to_turn(after(round_two(talks="once_per_guest"), Talk(2, 9)), 2)
    assert refusal(game, Talk(2, 9)) == "guest_spent"
    assert len(play(game, Talk(2, 10)).talks) == 2


def test_talk_partners_may_shoot_each_other_next_round():
    assert not after(round_two(), Talk(2, 5), Vote(), Shoot(2, 5)).player(5).in_game


@pytest.mark.parametrize("talk", [Talk(AGENT, CUSTOMER, True), Talk(CUSTOMER, AGENT, True)])
def test_a_customer_joins_the_side_that_arms_him(talk):
    game = after(round_two(), talk)
    assert (game.player(CUSTOMER).side, game.player(CUSTOMER).armed) == (Side.GESTAPO, True)
    assert game.player(AGENT).armed
    assert game.owner_guns == 0


def test_only_his_own_side_arms_a_customer_again():
    game = after(round_two(), Talk(AGENT, CUSTOMER, True), Shoot(CUSTOMER, RESCUER))
    assert refusal(to_turn(game, CURTIS), Talk(CURTIS, CUSTOMER, True)) == "cannot_arm"
    assert after(game, Talk(KESSLER, CUSTOMER, True)).player(CUSTOMER).armed


def test_a_principal_who_has_fired_may_still_arm_the_pilot():
    game = after(round_two(), Shoot(CURTIS, CUSTOMER), Talk(PILOT, CURTIS, True))
    assert game.player(PILOT).armed


def test_two_exits_in_a_round_are_announced_after_its_last_turn():
    game = after(round_two(), Talk(AGENT, CUSTOMER, True), Shoot(AGENT_2, RESCUER), Expel(CUSTOMER))
    assert summary(game)["announced"] == []
    assert summary(to_vote(game))["announced"] == [["customer", "rescuer"]]


def test_expelling_the_last_speaker_ends_the_turns():
    game = play(to_turn(without(round_two(), CUSTOMER), KESSLER), Expel(KESSLER))
    assert (summary(game)["next"], game.announced[-1].seats) == ("vote", (KESSLER, CUSTOMER))


def test_exits_in_round_one_or_after_the_turns_are_not_announced():
    game = without(new_game(CLASSIC, CLASSIC.roles(10)), CUSTOMER, CUSTOMER_2)
    game = without(to_vote(to_vote(game)), RESCUER, RESCUER_2)
    assert to_vote(play(game, Vote())).announced == ()


def test_a_move_that_ends_the_game_announces_nothing():
    game = after(round_two(), Shoot(AGENT, PILOT), Expel(CUSTOMER), Shoot(KESSLER, PILOT))
    assert game.outcome
    assert game.announced == ()


def test_the_recognition_comes_after_the_introductions():
    def learned(game):
        known = {seat: knowledge(game, seat) for seat in range(1, 11)}
        seen = {seat: {one.key: one.seats for one in k.seen} for seat, k in known.items()}
        return {seat: facts for seat, facts in seen.items() if facts}

    assert learned(to_turn(new_game(CLASSIC, CLASSIC.roles(10)), 10)) == {}
    assert learned(round_two()) == {
        AGENT: {"fellow_agent": (AGENT_2,), "kessler": (KESSLER,)},
        AGENT_2: {"fellow_agent": (AGENT,), "kessler": (KESSLER,)},
        CURTIS: {"shown": (KESSLER, DOCTOR, PILOT)},
    }
    assert AGENT not in learned(to_vote(without(new_game(CLASSIC, CLASSIC.roles(10)), AGENT)))


def test_only_the_inviter_remembers_the_claim():
    game = after(round_two(), Talk(CURTIS, KESSLER, claim=Role.DOCTOR))
    assert knowledge(game, CURTIS).talks == (TalkMemory(2, KESSLER, True, Role.DOCTOR, False),)
    assert knowledge(game, KESSLER).talks == (TalkMemory(2, CURTIS, False, None, False),)
