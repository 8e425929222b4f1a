"""A press counts, or its window is taken again."""

import pytest

from companion.rules import Vote
from tests.support.phones import SEATS, Phones
from tests.support.table import Night, refusal


def test_the_doctors_yes_counts_when_his_phone_comes_back():
    night = Phones().to_guess().settle()
    step, at = night.step.id, night.clock.now + 2
    night.settle(but=[7]).wait(3)
    night.late(7, step, at, "press", yes=True)
    night.report(7)
    assert night.wait_for("verdict").narrator.heard[-1] == "stays 5"


def test_a_press_belongs_to_the_candidate_who_was_heard_not_the_one_on_the_screen():
    night = Phones().to_ballot(5)
    shown, began = night.step.id, night.clock.now
    night.settle()
    at = night.clock.now + 0.6
    night.settle(but=[4]).wait(20)
    assert (night.step.seat, night.public["eyes_closed"]) == (6, True)
    assert refusal(night.late, 4, shown, began + 1, "press", yes=True) == "stale"
    night.late(4, shown, at, "press", yes=True)
    assert refusal(night.late, 4, shown, night.clock.now, "press", yes=False) == "stale"
    night.report(4)
    night.wait(2)
    assert (night.step.seat, night.ballots) == (7, ((6, (4,)),))
    assert "open_eyes" not in night.narrator.heard[night.narrator.heard.index("vote") :]


def test_the_target_has_the_right_controls_before_each_window_begins():
    night = Phones()
    night.player(2, "draw")
    night.player(2, "shoot", target=5)
    night.get_ready()
    shown = night.to_end().step.id
    assert 7 in night.private(5)["task"]["seats"]
    at = night.settle().clock.now + 3
    assert night.to_end().private(5)["task"] is None
    night.late(5, shown, at, "name_doctor", doctor=7)
    night.report(5)
    assert (night.step.kind, night.named) == ("doctor", 7)


def test_a_window_is_taken_again_for_a_phone_that_showed_nothing_to_press():
    night = Phones().to_ballot()
    night.wait(1)
    for seat in SEATS:
        night.player(seat, "press", yes=False)
    night.settle(but=[3]).report(3, since=night.clock.now)
    assert (night.step.seat, night.narrator.heard[-1]) == (1, "candidate 1")
    night.player(2, "press", yes=False)
    assert night.public["clock"]["left"] == 3  # the first take's presses do not close it early
    night.player(3, "press", yes=True)
    assert night.settle().ballots == ((1, (3,)),)


def test_a_report_on_an_earlier_take_settles_nothing():
    night = Phones().to_ballot().to_end()
    ended = night.public["step"]["ended"]
    night.console("repeat")
    assert refusal(night.to_end().player, 3, "report", ended=ended, since=0) == "stale"


@pytest.mark.parametrize("moderator", [True, False])
def test_the_wait_is_the_same_whoever_is_the_doctor_and_whatever_was_pressed(moderator):
    def seen(roles, yes):
        night = Phones(roles=roles, moderator=moderator).to_guess().settle()
        views, at = [], night.clock.now + 1
        night.table.watch(lambda _: views.append((night.clock.now, night.public)))
        night.settle(but=[7]).wait(12)
        night.late(7, night.step.id, at, "press", yes=yes)
        night.report(7)
        night.wait_for("open")
        return views, night.narrator.heard

    roles = list(Night().seat_all().deal().evening.play.sheet.roles)
    swapped = [*roles[:5], roles[6], roles[5], *roles[7:]]
    assert seen(roles, True) == seen(swapped, False)


@pytest.mark.parametrize("tap", [("take_hand", {"seat": 7}), ("next", {})])
def test_one_tap_takes_a_seats_hand_for_the_rest_of_the_vote(tap):
    night = Phones().to_ballot(2).settle(but=[7])
    night.console("next")
    assert night.public["step"]["waiting"] == []
    night.wait(300)
    assert (night.public["step"]["waiting"], night.public["eyes_closed"]) == ([7], True)
    night.console(tap[0], **tap[1])
    while night.step.kind == "ballot":
        night.wait(30)
        night.console("press", seat=7, yes=night.step.seat in (2, 9))
        night.console("next")
        night.settle(but=[7])
    assert night.wait_for("verdict").evening.play.sheet.moves[-1] == Vote(((2, (7,)), (9, (7,))))
    assert not any(link.excused for link in night.evening.live.links)


def test_with_no_moderator_the_table_goes_on_without_a_dead_phone_and_says_so_once():
    night = Phones(moderator=False).to_ballot().settle(but=[7])
    night.box("phones", seats=[seat for seat in SEATS if seat != 7])
    assert refusal(night.console, "take_hand", seat=7) == "forbidden"
    began = night.clock.now
    while night.step.seat == 1:
        night.wait(1)
    assert 45 <= night.clock.now - began <= 60
    while night.step.kind == "ballot":
        night.settle(but=[7])
    night.wait_for("ready")
    assert 7 not in night.public["step"]["waiting"]
    assert night.narrator.heard.count("device_skipped 7") == 1
    night.box("phones", seats=SEATS)
    assert 7 in night.public["step"]["waiting"]


def test_every_seat_that_is_left_behind_is_told_and_is_awaited_again_once_it_reports():
    slow = [3, 5, 6, 7, 9]  # their pings arrive, and their reports do not
    night = Phones(moderator=False).to_ballot().settle(but=slow)
    while night.step.seat == 1:
        night.wait(1)
    assert {f"device_skipped {seat}" for seat in slow} <= set(night.narrator.heard)
    night.to_end().report(7)
    night.report(*(seat for seat in SEATS if seat not in slow))
    night.settle(but=slow).wait(6)
    assert night.public["step"]["waiting"] == [7]


def test_a_power_cut_during_the_wait_takes_the_window_again_in_full():
    night = Phones(moderator=False).to_ballot(3).settle(but=[7])
    night.boot()
    night.box("resume")
    assert (night.step.seat, night.public["clock"]["left"]) == (3, 3)


def test_a_ballot_with_raised_hands_waits_for_next_and_keeps_its_marks():
    night = Night().seat_all().deal().to_round_two().finish_turns().wait_for("ballot")
    night.wait(1)
    night.console("press", seat=4, yes=True)
    for seat in (2, 3, 5, 6, 7, 8, 9, 10):
        night.player(seat, "press", yes=False)
    night.wait(60)
    night.console("pause")
    night.boot()
    night.console("resume")
    night.wait(60)
    assert (night.step.seat, night.private("console")["secrets"]["entered"]) == (1, [4])
    night.console("next")
    assert (night.step.seat, night.ballots) == (2, ((1, (4,)),))
