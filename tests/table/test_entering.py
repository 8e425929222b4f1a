"""What the moderator enters and watches for players who have no device."""

import pytest

from companion.rules import Talk
from tests.support.table import Night, refusal


def by_hands(**settings):
    night = Night(**settings)
    for seat in night.evening.numbers:
        night.console("seat_player", seat=seat)
    return night.deal()


def first_ballot():
    night = by_hands().to_round_two().finish_turns().wait_for("ballot")
    night.wait(night.evening.timer.since - night.clock.now)
    return night


def watched(night):
    return {one["seat"]: one["sign"] for one in night.private("console")["secrets"]["watch"]}


def test_a_talk_is_entered_under_the_same_rules_as_on_phones():
    night = by_hands().to_round_two()
    night.console("invite", seat=2, guest=9)
    night.console("enter_answer", role="pilot")
    night.console("enter_gun", to=2)
    assert (night.step.secret.claim, night.step.secret.gun) == ("customer", False)
    assert refusal(night.console, "enter_gun", to=5) == "not_now"
    night.console("enter_gun", to=9)
    assert refusal(night.console, "enter_gun", to=2) == "not_now"
    night.console("next")
    assert night.evening.dealt.sheet.moves[-1] == Talk(2, 9, True, "customer")


def test_with_no_moderator_the_console_enters_nothing():
    night = Night(moderator=False).seat_all().deal().to_round_two()
    night.player(2, "invite", guest=9)
    assert refusal(night.console, "enter_answer", role="pilot") == "forbidden"
    assert refusal(night.console, "enter_gun", to=9) == "forbidden"


@pytest.mark.parametrize("hands", [(), (2, 3, 4, 5)])
def test_a_ballot_by_hands_lasts_six_seconds_however_many_go_up(hands):
    night = first_ballot()
    for seat in hands:
        night.console("press", seat=seat, yes=True)
    night.wait(5.9)
    assert night.step.seat == 1
    night.wait(0.2)
    assert night.step.seat == 2


def test_a_ballot_does_not_move_on_under_his_thumb():
    night = first_ballot()
    night.wait(5.5)
    for seat in (2, 3, 4):
        night.console("press", seat=seat, yes=True)
        night.wait(1.4)
    night.wait(0.2)
    assert (night.step.seat, night.ballots) == (2, ((1, (2, 3, 4)),))


def test_he_can_hold_one_ballot_until_his_next():
    night = first_ballot()
    night.console("hold_window")
    night.wait(600)
    night.console("press", seat=4, yes=True)
    night.box("next")
    assert (night.step.seat, night.ballots) == (2, ((1, (4,)),))
    night.wait_for("verdict")


def test_hands_are_lowered_before_eyes_open():
    night = first_ballot()
    night.console("pause")
    assert night.narrator.heard[-5:-2] == ["thumbs_down", "beat", "paused"]
    night.console("resume")
    night.wait_for("open")
    assert night.narrator.heard[-4:] == ["thumbs_down", "beat", "sound_open", "open_eyes"]


@pytest.mark.parametrize("edition", ["classic", "reinhart"])
def test_the_recognition_marks_only_what_the_open_eyes_may_know(edition):
    night = by_hands(edition=edition).finish_turns()
    assert watched(night) == {}
    assert watched(night.wait_for("agents")) == {2: "wakes", 3: "wakes"}
    assert watched(night.wait_for("kessler")) == {1: "thumb", 2: "wakes", 3: "wakes"}
    assert watched(night.wait_for("curtis")) == {1: "thumb", 4: "wakes", 7: "thumb", 8: "thumb"}
    # The agents are awake until this step's line has told them otherwise.
    assert night.private("console")["secrets"]["watch_from"] == night.evening.timer.since
    night.console("pause")
    assert watched(night) == {}
    night.console("resume")
    assert watched(night.wait_for("recognition_done")) == {}


def test_the_doctor_is_marked_only_when_he_answers_by_hand():
    for night, marks in ((by_hands(), {7: "decides"}), (Night().seat_all().deal(), {})):
        night.to_round_two().console("draw", seat=2)
        night.console("shoot", seat=2, target=5)
        assert watched(night.wait_for("name_doctor")) == {}
        assert watched(night.wait_for("doctor")) == marks


def test_the_emergency_night_marks_the_guesser():
    night = by_hands(edition="reinhart").to_round_two().finish_turns()
    assert watched(night.wait_for("guess")) == {2: "wakes"}


@pytest.mark.parametrize(
    ("intent", "pads"), [("finish_pads", {"c": 1, "b": 3}), ("cancel_pads", {"a": 1, "b": 3})]
)
def test_tying_pads_is_finished_early_or_cancelled(intent, pads):
    night = Night()
    night.console("bind_pads")
    night.box("pad_key", pad="a")
    night.console("next")
    night.box("pad_key", pad="b")
    night.console("finish_pads")
    night.console("bind_pads")
    night.box("pad_key", pad="c")
    night.boot()
    night.console(intent)
    assert (night.step.kind, dict(night.evening.pads)) == ("lobby", pads)
