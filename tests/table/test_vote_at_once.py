"""The vote with eyes open: one window, the same tally, and no tick lost."""

from random import Random

import pytest

from companion.devices.keymap import keys_for
from companion.devices.seat_pads import NumberPad
from companion.rules import Vote
from companion.table import Voting
from tests.support.table import Night, refusal
from tests.table.test_windows import Phones


def at_the_vote(**settings):
    night = Phones(vote=Voting.AT_ONCE, **settings)
    night.finish_turns().get_ready()
    return night


def recorded(night):
    return night.wait_for("verdict").evening.dealt.sheet.moves[-1]


@pytest.mark.parametrize("seed", range(6))
def test_the_sheet_and_the_verdict_are_those_of_a_blind_vote(seed):
    chance, seats = Random(seed), range(1, 11)
    hated = (seed + 4, 3)  # with seed 4, the pilot
    yes = {
        seat: [v for v in seats if v != seat and chance.random() < (0.7 if seat in hated else 0.2)]
        for seat in seats
    }
    blind = Night().seat_all().deal().to_round_two().finish_turns().vote(yes)
    night = at_the_vote()
    for voter in seats:
        night.player(voter, "tick", seats=[seat for seat in seats if voter in yes[seat]], yes=True)
    assert recorded(night.settle()) == recorded(blind)
    assert night.narrator.heard[-1] == blind.narrator.heard[-1]


def test_eyes_stay_open_for_fifteen_seconds_whoever_has_answered():
    night = at_the_vote()
    assert (night.public["eyes_closed"], night.public["clock"]["total"]) == (False, 15)
    ends = night.evening.timer.ends
    for seat in range(1, 11):
        night.player(seat, "tick", seats=[seat % 10 + 1], yes=True)
    assert refusal(night.console, "next") == "window_open"
    assert night.to_end().public["step"]["ended"] == pytest.approx(ends)


def test_a_tick_can_be_repeated_and_taken_back_and_a_bad_one_changes_nothing():
    night = Phones(vote=Voting.AT_ONCE)
    night.console("expel", seat=10)
    night.finish_turns().get_ready()
    for seats, yes in (([3], True), ([3], True), ([5], True), ([5], False)):
        night.player(4, "tick", seats=seats, yes=yes)
    assert refusal(night.player, 4, "tick", seats=[2, 4], yes=True) == "oneself"
    assert refusal(night.player, 4, "tick", seats=[2, 10], yes=True) == "player_out"
    assert refusal(night.player, 10, "tick", seats=[2], yes=True) == "player_out"
    assert refusal(night.player, 4, "tick", seats=[2, 11], yes=True) == "bad_request"
    assert night.private(4)["task"]["ticked"] == [3]
    assert recorded(night.settle()) == Vote(((3, (4,)),))


def test_a_tick_made_in_time_counts_when_its_phone_comes_back():
    night = at_the_vote()
    step, at = night.step.id, night.clock.now + 9
    night.narrator.heard.clear()
    night.settle(but=[4]).wait(12)
    assert night.public["step"]["waiting"] == [4]
    night.late(4, step, at, "tick", seats=[3], yes=True)
    assert refusal(night.late, 4, step, night.clock.now, "tick", seats=[5], yes=True) == "stale"
    night.report(4)
    assert recorded(night) == Vote(((3, (4,)),))
    assert night.narrator.heard == ["device_lost 4", "nobody_leaves"], "nothing about eyes"


@pytest.mark.parametrize(("late", "again"), [(0, False), (3, True)])
def test_a_phone_that_showed_the_list_late_gets_everyone_the_time_again(late, again):
    night = at_the_vote()
    shown = night.evening.timer.since + late
    night.player(5, "tick", seats=[3], yes=True)
    night.settle(but=[4]).report(4, since=shown)
    assert ("vote_again" in night.narrator.heard) is again
    if again:
        assert night.public["clock"]["left"] == 15
        night.settle()
    assert recorded(night) == Vote(((3, (5,)),))


@pytest.mark.parametrize("upset", ["pause", "power cut"])
def test_ticks_outlast_a_break_and_the_window_starts_afresh(upset):
    night = at_the_vote()
    night.player(5, "tick", seats=[3], yes=True)
    night.wait(12)
    night.console("pause") if upset == "pause" else night.boot()
    night.console("resume")
    assert (night.public["clock"]["left"], night.private(5)["task"]["ticked"]) == (15, [3])


def test_taking_a_lost_phones_hand_closes_all_eyes_first():
    night = at_the_vote()
    night.settle(but=[4]).wait(6)
    night.console("take_hand", seat=4)
    assert (night.step.kind, night.public["step"]["purpose"]) == ("close", "vote")
    night.settle(but=[4]).console("press", seat=4, yes=True)
    assert (night.step.kind, night.public["eyes_closed"]) == ("ballot", True)


@pytest.mark.parametrize("buttons", [[], [10]])
def test_one_seat_that_cannot_name_a_player_makes_the_vote_blind(buttons):
    night = Night(vote=Voting.AT_ONCE).seat_all(buttons=False)
    night.console("clear_seat", seat=10)
    night.console("seat_player", seat=10)
    night.box("buttons", seats=buttons)
    night.deal().to_round_two().finish_turns()
    assert not night.public["step"]["at_once"]
    night.get_ready()
    assert night.step.kind == "close"


def test_a_seat_with_two_buttons_is_asked_to_wake_its_phone():
    night = Night(vote=Voting.AT_ONCE).seat_all().deal().to_round_two().finish_turns()
    assert night.public["step"]["at_once"]
    assert night.public["step"]["waiting"] == list(range(1, 11))


def test_a_number_pad_ticks_by_number_and_clears_with_zero():
    night, pad = at_the_vote(), NumberPad()

    def typed(keys):
        for key in keys:
            if planned := pad.press(key, night.table.snapshot.views[4], night.clock.now):
                night.player(4, planned.intent, **planned.args)
        return night.private(4)["task"]["ticked"]

    assert typed(keys_for("tick", {"seats": [1, 10, 4], "yes": True})) == [1, 10]
    assert typed(["1", "enter", "enter"]) == [1, 10]
    assert typed(["0", "enter"]) == []


def test_with_no_moderator_the_vote_goes_on_without_a_phone_that_stays_away():
    night = at_the_vote(moderator=False)
    night.player(5, "tick", seats=[3], yes=True)
    assert recorded(night.settle(but=[4])) == Vote(((3, (5,)),))
    assert "device_skipped 4" in night.narrator.heard


def test_a_moderator_who_narrates_starts_the_window_and_cannot_end_it():
    night = Phones(vote=Voting.AT_ONCE)
    night.console("narrate", on=True)
    night.finish_turns().get_ready()
    night.wait(60)
    assert night.public["clock"]["left"] == 15
    night.console("next")
    night.wait(5)
    assert refusal(night.console, "next") == "window_open"
    assert night.settle().step.kind == "verdict"
