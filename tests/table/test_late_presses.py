"""With eyes open too, a press is judged by when the finger went down."""

import pytest

from companion.rules import Shoot, Talk
from tests.support.phones import SEATS, Phones
from tests.support.table import refusal

CUSTOMER = 9


def awake(**settings):
    """Seat 2, who is armed, has the turn."""
    night = Phones(**settings)
    for seat in SEATS:
        night.player(seat, "attend", awake=True)
    return night


def in_talk(night):
    night.player(2, "invite", guest=CUSTOMER)
    night.player(2, "gun", want="give")
    return night


def in_draw(night):
    night.player(2, "draw")
    return night


def last_second(night):
    night.wait(night.evening.timer.ends - night.clock.now - 1)
    return night.step.id, night.clock.now


# How to reach the step, who presses what in its last second, and the step that this leads to.
PRESSES = {
    "turn": (lambda night: night, 2, "draw", {}, "draw"),
    "talk": (in_talk, CUSTOMER, "agree", {"yes": True}, "talk"),
    "draw": (in_draw, 2, "shoot", {"target": 5}, "ready"),
}


@pytest.mark.parametrize("moderator", [True, False])
@pytest.mark.parametrize("kind", PRESSES)
def test_a_press_in_a_steps_last_second_counts_when_its_phone_comes_back(kind, moderator):
    arrive, seat, intent, args, then = PRESSES[kind]
    night = arrive(awake(moderator=moderator))
    step, at = last_second(night)
    night.wait(12)
    night.late(seat, step, at, intent, **args)
    assert night.step.kind == then


@pytest.mark.parametrize("kind", PRESSES)
def test_a_press_outlasts_a_pause_and_nothing_fires_during_one(kind):
    arrive, seat, intent, args, then = PRESSES[kind]
    night = arrive(awake())
    step, at = night.step.id, night.clock.now
    night.box("pause")
    assert refusal(night.late, seat, step, at, intent, **args) == "paused"
    assert refusal(night.console, intent, seat=seat, **args) == "paused"
    night.box("resume")
    night.late(seat, step, at, intent, **args)
    assert night.step.kind == then


@pytest.mark.parametrize("kind", ["turn", "talk"])
def test_a_press_after_the_time_is_up_does_not_count(kind):
    arrive, seat, intent, args, _ = PRESSES[kind]
    night = arrive(awake())
    step, _ = last_second(night)
    night.wait(3)
    assert refusal(night.late, seat, step, night.clock.now, intent, **args) == "stale"


def test_a_gun_agreed_in_time_passes_and_a_target_named_in_time_is_shot():
    night = in_talk(awake())
    step, at = last_second(night)
    night.wait(5)
    night.late(CUSTOMER, step, at, "agree", yes=True)
    night.report(2, CUSTOMER)
    assert night.evening.dealt.sheet.moves[-1] == Talk(2, CUSTOMER, arm=True)
    night.wait_for("turn").player(3, "draw")
    step, at = last_second(night)
    night.wait(40)
    night.late(3, step, at, "shoot", target=5)
    night.phones_report = True
    night.get_ready()
    assert night.wait_for("verdict").evening.dealt.sheet.moves[-1] == Shoot(3, 5)


def test_an_invitation_is_late_only_if_it_was_pressed_late():
    night = awake()
    step, began = night.step.id, night.evening.timer.since
    night.wait(began + 20 - night.clock.now)
    assert refusal(night.late, 2, step, began + 16, "invite", guest=4) == "invite_late"
    night.late(2, step, began + 10, "invite", guest=4)
    assert night.step.kind == "talk"


def test_the_wait_for_a_phone_is_the_same_whatever_it_holds():
    def seen(agrees):
        night, views = in_talk(awake()), []
        step, at = last_second(night)
        night.table.watch(lambda _: views.append((night.clock.now, night.public)))
        night.wait(9)
        night.late(CUSTOMER, step, at, "agree", yes=agrees)
        night.report(2, CUSTOMER)
        return views, night.narrator.heard

    assert seen(True) == seen(False)
    assert {"device_lost 2", "device_lost 9", "talk_over"} <= set(seen(True)[1])


def test_nobody_waits_for_a_phone_that_is_asleep_or_long_gone():
    night = awake()
    night.player(2, "attend", awake=False)
    night.box("phones", seats=[seat for seat in SEATS if seat != 3])
    for speaker in (2, 3):
        last_second(night)
        night.wait(1)
        assert night.step.seat == speaker + 1


def test_the_wait_ends_by_itself_or_with_a_second_next():
    night = awake()
    last_second(night)
    night.wait(25)
    assert night.step.seat == 3
    night.console("next")
    night.console("next")
    assert night.step.seat == 3  # a double tap
    night.wait(2)
    night.console("next")
    assert night.step.seat == 4
