import pytest

from companion.editions import CLASSIC


@pytest.fixture
def night(encoder):
    """Round two, at the turn of seat 2, who is armed."""
    return encoder("numpads").sit_down().deal().to_round_two()


def type_in(night, seat, keys):
    night.simulator.type(seat, ["enter" if key == "=" else key for key in keys])


def test_a_whole_shot_by_number_pad(night):
    night.by_pad(2, "draw")
    night.by_pad(2, "shoot", target=10)
    night.wait_for("name_doctor").by_pad(10, "name_doctor", doctor=7)
    shot = night.wait_for("verdict").evening.dealt.sheet.moves[-1]
    assert (shot.seat, shot.target, shot.guess) == (2, 10, 7)


@pytest.mark.parametrize(
    ("keys", "guest"),
    [
        ("+5=", 5),
        ("+10=", 10),
        ("+1=", 1),
        ("+11=", 11),
        ("+12=", 12),
        ("+35=", 5),
        ("+13=", 3),
        ("+101=", 1),
        ("*+5=", 5),
        ("+5", None),
        ("5=", None),
        ("+=", None),
        ("+0=", None),
        ("+2=", None),
        ("+5.=", None),
        ("-5=", None),
        ("==", None),
    ],
)
def test_inviting_at_a_table_of_twelve(encoder, keys, guest):
    night = encoder("numpads", roles=CLASSIC.roles(12)).sit_down().deal().to_round_two()
    type_in(night, 2, keys)
    assert (night.step.kind, night.step.seat) == ("talk" if guest else "turn", 2)
    assert night.step.other == guest


@pytest.mark.parametrize(("keys", "guess"), [("7=", 7), ("7=0=", None), ("7=5=", 7), ("7=3", 7)])
def test_a_guess_stands_until_another_is_confirmed(night, keys, guess):
    type_in(night, 2, "*=5=")
    type_in(night.wait_for("name_doctor"), 5, keys)
    assert (night.private(5)["task"]["named"], night.named) == (True, guess)


def test_a_guess_cut_off_by_the_time_out_is_not_a_yes_to_saving(night):
    type_in(night, 2, "*=7=")
    night.wait_for("name_doctor").wait(10.5)
    type_in(night, 7, "3")
    type_in(night.wait_for("doctor"), 7, "=")
    assert (night.named, night.presses) == (None, ())
    type_in(night, 7, "=")
    assert night.presses == ((7, True),)


def test_a_half_typed_entry_dies_with_its_step_or_with_time(night):
    type_in(night, 2, "+5")
    night.box("pause")
    night.box("resume")
    night.wait(3)
    type_in(night, 2, "=-")
    night.wait(31)
    type_in(night, 2, "=")
    assert (night.step.kind, night.step.seat) == ("turn", 2)


def test_keys_typed_out_of_turn_do_not_wait_for_it(night):
    type_in(night, 3, "*")
    type_in(night, 2, "-=")
    night.wait(3)
    type_in(night, 3, "=")
    assert (night.step.kind, night.step.seat) == ("turn", 3)


def test_a_target_typed_in_the_last_second_of_the_speech_is_not_fired_at_unseen(night):
    type_in(night, 2, "*=5")
    type_in(night.wait_for("aim"), 2, "=")
    assert night.step.kind == "aim"
    type_in(night, 2, "5=")
    assert night.step.other == 5


def test_an_unarmed_draw_shows_nothing(night):
    night.finish_turns(until=9)
    before = night.public, len(night.narrator.heard)
    type_in(night, 9, "*=5=")
    assert (night.public, len(night.narrator.heard)) == before


def test_pads_are_tied_from_a_key_and_remembered(encoder):
    night = encoder(players=8)
    for pad in (5, 6):
        night.simulator.plug(pad)
    night.simulator.type(6, "1")
    assert night.narrator.heard[-1] == "pad_press 1"
    night.simulator.type(6, "123")
    night.wait(1)
    night.simulator.tap("next")
    night.simulator.type(5, "9")
    night.wait_for("lobby")
    night.simulator.plug(7)
    night.simulator.type(7, "1")  # a stray pad must not start it all again
    night.boot()
    assert night.step.kind == "lobby"
    assert dict(night.evening.pads) == {"simulated-6": 1, "simulated-5": 3}


def test_a_pad_for_a_seat_that_is_gone_does_nothing(encoder, caplog):
    night = encoder(players=8)
    night.simulator.tap("yes", 10)
    assert (night.step.kind, caplog.text) == ("lobby", "")


def test_two_buttons_end_a_speech_only_with_a_prompt_second_yes(encoder):
    night = encoder().sit_down().deal()
    for seat, button, wait in [(2, "yes", 0), (2, "yes", 0), (1, "yes", 3), (1, "yes", 0)]:
        night.simulator.tap(button, seat)
        night.wait(wait)
    night.simulator.tap("no", 1)
    night.simulator.tap("yes", 1)
    assert night.step.seat == 1
    night.simulator.tap("yes", 1)
    assert night.step.seat == 2


def test_a_bouncing_yes_does_not_end_a_speech(encoder):
    night = encoder().sit_down().deal()
    for down in (True, False, True, False, True):
        night.switch(1, yes=True, down=down)
        night.wait(0.01)
    assert night.step.seat == 1


@pytest.mark.parametrize("pads", ["buttons", "numpads"])
def test_pads_say_that_roles_have_been_seen(encoder, pads):
    night = encoder(pads).sit_down()
    night.simulator.tap("next")
    for seat in night.evening.numbers:
        assert night.step.kind == "roles"
        night.by_pad(seat, "ready")
    assert night.step.kind == "turn"


def test_untouched_buttons_are_not_there_and_a_secret_press_does_not_show_them(encoder):
    night = encoder().seat_all(buttons=False).deal().to_round_two().finish_turns()
    assert night.public["step"]["waiting"] == list(range(1, 11))
    night.simulator.tap("no", 3)
    night.get_ready()
    night.wait_for("ballot").wait(1)
    night.simulator.tap("yes", 4)
    assert night.presses == ((4, True),)
    assert [seat["seat"] for seat in night.public["seats"] if seat["buttons"]] == [3]
