"""A warning, and the loss of a speech."""

import re

import pytest

from companion.rules import Sanction, Speak
from companion.server.text.story_teller import Teller
from tests.support.table import Night, refusal


def round_two(**settings):
    """Seat 2 has the floor."""
    return Night(**settings).seat_all().deal().to_round_two()


def seat(night, number):
    return night.public["seats"][number - 1]


def test_a_warning_is_spoken_and_noted_and_the_speaker_keeps_the_floor():
    night = round_two()
    step, timer = night.step, night.evening.timer
    night.console("warn", seat=5)
    assert night.narrator.heard[-1] == "warned 5"
    assert (night.step, night.evening.timer) == (step, timer)
    assert night.evening.dealt.sheet.warnings == (Sanction(10, 5),)
    assert seat(night, 5)["warnings"] == 1


@pytest.mark.parametrize("edition", ["classic", "reinhart"])
def test_a_lost_speech_leaves_one_short_turn_to_invite_or_shoot(edition):
    night = round_two(edition=edition)
    night.console("take_speech", seat=3)
    night.console("next")
    assert night.narrator.heard[-2:] == ["turn_silent 3", "silent_choices"]
    assert (night.evening.timer.total, seat(night, 3)["speeches_owed"]) == (15, 0)
    assert night.private(3)["task"]["invite"]["seats"]
    night.player(3, "draw")
    assert night.step.kind == "aim"


def test_in_round_one_the_turn_is_passed_over_and_the_next_is_whole():
    night = Night().seat_all().deal()
    night.console("take_speech", seat=2)
    night.console("next")
    night.wait(10)
    assert (night.step.seat, night.evening.dealt.sheet.moves[-1]) == (3, Speak(2))
    night.to_round_two()
    assert (night.step.seat, night.step.silent) == (2, False)


def test_the_speaker_loses_the_next_speeches_one_for_each_sanction():
    night = round_two()
    for _ in range(2):
        night.console("take_speech", seat=2)
    assert [(it.seat, it.round) for it in night.evening.dealt.silenced] == [(2, 3), (2, 4)]
    assert not night.step.silent


def test_sanctions_outlast_an_undo_and_a_power_cut():
    night = round_two()
    night.console("next")
    night.console("warn", seat=5)
    night.console("take_speech", seat=4)
    night.console("undo")
    night.boot()
    night.console("resume")
    sheet = night.evening.dealt.sheet
    assert (sheet.warnings, sheet.lost_speeches) == ((Sanction(10, 5),), (Sanction(10, 4),))
    night.finish_turns(until=5)
    night.console("undo")
    assert (night.step.seat, night.step.silent) == (4, True)
    night.boot()
    assert night.step.silent


def test_a_slip_is_taken_back_aloud():
    night = round_two()
    for intent in ("warn", "take_speech", "withdraw_warning", "restore_speech"):
        night.console(intent, seat=3)
    assert night.narrator.heard[-2:] == ["warning_withdrawn 3", "speech_restored 3"]
    play = night.evening.dealt
    assert (play.sheet.warnings, play.sheet.lost_speeches, play.silenced) == ((), (), ())
    assert refusal(night.console, "withdraw_warning", seat=3) == "not_now"
    assert refusal(night.console, "restore_speech", seat=3) == "not_now"


def test_nobody_is_named_in_the_dark_or_after_leaving():
    night = round_two()
    night.console("expel", seat=9)
    assert refusal(night.console, "warn", seat=9) == "player_out"
    night.finish_turns().wait_for("ballot")
    assert refusal(night.console, "take_speech", seat=3) == "not_now"


def test_both_show_in_the_story_under_the_right_player_with_a_chair_empty():
    night = Night().seat_all()
    night.console("clear_seat", seat=2)
    night.console("deal", seats=[1, *range(3, 11)], confirm=True)
    night.console("next")
    night.console("warn", seat=5)
    night.console("take_speech", seat=7)
    assert [chair["seat"] for chair in night.public["seats"] if chair["warnings"]] == [5]
    night.console("call")
    teller = Teller(night.evening.dealt.sheet, "en")
    told = " ".join(str(teller.tell(beat)) for beat in teller.beats)
    assert re.search("Player 5[^ ]* was given a warning", told)
    assert re.search("Player 7[^ ]* lost a speech", told)


def test_the_practice_has_no_sanctions():
    night = Night().seat_all()
    night.console("practise")
    assert refusal(night.console, "warn", seat=3) == "not_now"
