"""Ready is gathered during the speech before a shot or a vote."""

import pytest

from tests.support.table import Night

SEATS = range(1, 11)


@pytest.fixture
def night():
    return Night().seat_all(buttons=False).deal().to_round_two()


def offered(night):
    return {night.private(seat)["ready_ahead"] for seat in night.game.seats_in}


def get_ready(night, but=None):
    for seat in SEATS:
        if seat != but:
            night.player(seat, "ready_ahead")


def test_with_everyone_ready_eyes_close_as_the_target_is_named(night):
    assert offered(night) == {None}
    night.player(2, "draw")
    assert (offered(night), night.narrator.heard[-1]) == ({False}, "ready")
    get_ready(night)
    night.player(2, "shoot", target=5)
    assert night.step.kind == "close"
    assert night.narrator.heard[-4:] == ["sound_shot", "shot_at 5", "sound_close", "close_eyes"]


def test_the_shot_is_fired_at_once_and_only_the_late_are_waited_for(night):
    night.player(2, "draw")
    get_ready(night, but=7)
    night.player(2, "shoot", target=5)
    assert night.narrator.heard[-3:] == ["sound_shot", "shot_at 5", "ready"]
    assert night.public["step"]["waiting"] == [7]
    night.player(7, "ready_ahead")  # tapped before the step changed
    assert night.step.kind == "close"
    assert night.narrator.heard.count("sound_shot") == 1


def test_the_vote_follows_the_last_speech_at_once_and_the_next_round_asks_again(night):
    night.finish_turns(until=10)
    assert offered(night) == {None}
    night.player(10, "finish")
    assert (offered(night), night.narrator.heard[-2:]) == ({False}, ["ready", "turn 1"])
    get_ready(night)
    night.player(1, "finish")
    assert night.step.kind == "close"
    assert offered(night.vote().wait_for("turn")) == {None}


def test_a_phone_that_was_locked_or_cut_off_is_waited_for(night):
    night.finish_turns(until=1)
    get_ready(night)
    night.player(3, "attend", awake=False)
    night.box("phones", seats=[seat for seat in SEATS if seat != 4])
    night.box("phones", seats=list(SEATS))
    night.player(1, "finish")
    assert night.public["step"]["waiting"] == [3, 4]


def test_whoever_is_shot_is_no_longer_told_that_he_is_ready_to_vote(night):
    night.finish_turns(until=1).shoot(5)
    assert (offered(night), night.private(5)["ready_ahead"]) == ({True}, None)


@pytest.mark.parametrize("question", ["shot", "vote"])
def test_nobody_is_told_to_stay_ready_once_the_last_question_is_over(night, question):
    if question == "shot":
        night.shoot(5)
    else:
        night.finish_turns().vote()
    assert (night.step.kind, offered(night)) == ("verdict", {None})


def test_a_tap_that_nobody_asked_for_counts_for_nothing(night):
    get_ready(night)
    assert night.finish_turns().public["step"]["waiting"] == list(SEATS)


def test_a_tap_shows_to_nobody_else(night):
    night.player(2, "draw")
    before = night.table.snapshot.views
    night.player(6, "ready_ahead")
    after = night.table.snapshot.views
    assert [viewer for viewer in before if before[viewer] != after[viewer]] == [6]


def test_a_table_of_pads_hears_no_call_for_ready():
    night = Night().seat_all().deal().to_round_two()
    night.shoot(5).wait_for("turn").finish_turns(until=1)
    assert offered(night) == {None}
    assert "ready" not in night.narrator.heard


def test_a_reinhart_night_asks_once_and_a_round_with_a_shot_not_at_all():
    night = Night(edition="reinhart").seat_all(buttons=False).deal().to_round_two()
    night.finish_turns(until=1)
    get_ready(night)
    night.player(1, "finish")
    night.wait_for("ballot")
    assert night.narrator.heard.count("ready") == 1
    night.wait_for("turn").shoot(9).wait_for("turn")
    assert offered(night.finish_turns(until=2)) == {None}
