"""Two devices, or two people, at nearly the same moment."""

import pytest
from msgspec.structs import replace

from companion.table import BOX, Intent, Sender, SenderKind
from tests.support.phones import SEATS, Phones
from tests.support.table import refusal


def press_next(night, sender=BOX):
    return night.runner.ask(Intent("next", sender, night.step.id, at=night.clock.now))


@pytest.mark.parametrize("sender", [BOX, Sender(SenderKind.CONSOLE)])
@pytest.mark.parametrize("ended_by", ["finish", "clock"])
def test_a_next_that_crosses_the_end_of_a_speech_spares_the_next_speaker(sender, ended_by):
    night = Phones()
    speaker = night.step.seat
    if ended_by == "finish":
        night.player(speaker, "finish")
    else:
        night.wait(night.evening.timer.ends - night.clock.now)
    night.wait(0.6)
    assert refusal(press_next, night, sender) == "stale"
    assert night.step.seat == speaker + 1
    for _ in range(2):  # and he may still pass over several on purpose
        night.wait(0.5)
        press_next(night, sender)
    assert night.step.seat == speaker + 3


def pad_and_phone(seat):
    night = Phones(moderator=False)
    night.box("buttons", seats=SEATS)
    night.finish_turns().wait_for("close")
    night.player(seat, "attend", awake=True)
    return night.settle()


def test_a_late_press_counts_from_the_phone_of_a_seat_that_has_a_pad_too():
    night = pad_and_phone(4)
    step, at = night.step.id, night.clock.now + 2
    night.settle(but=[4]).wait(3)
    night.late(4, step, at, "press", yes=True)
    night.report(4)
    assert (night.step.seat, night.ballots) == (2, ((1, (4,)),))


def test_if_that_phone_stays_away_its_seat_is_told_and_answers_again_by_pad():
    night = pad_and_phone(4)
    night.settle(but=[4]).wait(5)
    heard = night.narrator.heard
    assert (night.step.seat, heard[-1]) == (1, "candidate 1")
    assert heard.index("device_lost 4") < heard.index("once_more")
    night.player(4, "press", yes=True)
    assert night.wait_for("open").ballots == ((1, (4,)),)
    assert heard.count("device_lost 4") == 1


def test_nobody_waits_for_a_pad_holders_phone_that_was_put_to_sleep():
    night = pad_and_phone(4)
    night.player(4, "attend", awake=False)
    assert "once_more" not in night.wait_for("open").narrator.heard


def test_a_report_stands_if_its_seat_comes_to_be_waited_for_later():
    night = Phones(moderator=False)
    night.box("buttons", seats=[4])
    night.to_ballot().settle(but=[7])
    night.box("buttons", seats=[])
    night.report(7)
    assert night.step.seat == 2


@pytest.mark.parametrize("moderator", [True, False])
def test_expelling_the_player_whom_a_shot_waits_for_ends_the_wait(moderator):
    night = Phones(moderator=moderator).to_guess().settle().settle(but=[9])
    night.wait(10)
    assert night.public["step"]["waiting"] == [9]
    night.console("expel", seat=9)
    night.wait(30)
    assert "expelled 9" in night.narrator.heard


def test_nobody_waits_for_a_pad_holders_phone_that_has_changed_hands():
    night = Phones(moderator=False)
    night.box("buttons", seats=SEATS)
    night.player(4, "attend", awake=True)
    night.finish_turns().wait_for("close")
    night.evening.access = replace(night.evening.access, lent=(night.evening.occupant(4).browser,))
    assert "device_lost 4" not in night.wait_for("open").narrator.heard
