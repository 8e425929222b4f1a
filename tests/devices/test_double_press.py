"""Two presses 150 ms apart are one, on every button and key."""

import pytest

from companion.devices.keymap import CONFIRM, MODERATOR_KEYS

KEYS = {control: key for key, control in MODERATOR_KEYS.items()}


def twice(night, press):
    press()
    night.wait(0.15)
    press()
    night.wait(0.5)


@pytest.mark.parametrize("pads", ["buttons", "numpads"])
def test_the_moderators_controls(encoder, pads):
    night = encoder(pads).sit_down().deal().finish_turns(until=5)
    fingers = night.simulator

    def double(name):
        twice(
            night, lambda: fingers.tap(name) if pads == "buttons" else fingers.type(0, [KEYS[name]])
        )

    double("next")
    assert night.step.seat == 6
    double("back")
    assert night.step.seat == 5
    night.to_round_two().shoot(5)
    double("back")
    assert 5 not in night.game.seats_in
    double("pause")
    assert night.evening.paused


def test_the_key_that_starts_tying_pads_does_not_also_take_seat_one(encoder):
    night = encoder("numpads")
    night.simulator.plug(4)
    twice(night, lambda: night.simulator.type(4, "5"))
    assert (night.step.kind, night.step.seat, night.evening.pads) == ("pads", 1, ())


def test_a_guess_confirmed_twice_at_its_last_moment_is_no_yes_to_the_doctor(encoder):
    night = encoder("numpads").sit_down().deal().to_round_two()
    night.player(2, "draw")
    night.player(2, "shoot", target=7)
    night.wait_for("name_doctor").wait(night.evening.timer.ends - night.clock.now - 0.1)
    night.simulator.type(7, "3")
    twice(night, lambda: night.simulator.type(7, [CONFIRM]))
    assert (night.step.kind, night.named, night.presses) == ("doctor", 3, ())
