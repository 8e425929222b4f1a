"""The moderator says the lines himself."""

import pytest

from companion.table import SOUNDS, Voting
from tests.support.shared_phone import SharedNight
from tests.support.table import Night, refusal


def narrated(**settings):
    night = Night(**settings).seat_all()
    night.console("narrate", on=True)
    night.narrator.heard.clear()
    return night.deal()


def prompt(night):
    return night.public["prompt"]["line"]["en"]


def lead_to(night, kind):
    """Say each line, press Next, and let what is fixed run its length."""
    while night.step.kind != kind:
        step, fixed = night.step, night.public["prompt"]["fixed"]
        night.wait(100)
        assert night.step.id == step.id, f"{step.kind} did not wait"
        night.console("next")
        if fixed:
            night.wait(night.evening.timer.total)
        assert night.step.id != step.id
    return night


@pytest.mark.parametrize("edition", ["classic", "reinhart"])
def test_every_step_of_two_rounds_waits_and_the_box_plays_only_effects(edition):
    night = lead_to(narrated(edition=edition), "ballot")
    lead_to(night, "turn")
    assert night.game.round == 3
    assert set(night.narrator.heard) == set(SOUNDS) - {"beat", "sound_shot"}


def test_a_window_keeps_its_length_whoever_presses_and_whatever_he_taps():
    night = lead_to(narrated(), "ballot")
    night.wait(5)
    assert (prompt(night), night.public["clock"]["since"]) == ("candidate 1", None)
    night.console("next")
    for seat in range(2, 11):
        night.player(seat, "press", yes=True)
    night.wait(2.9)
    assert refusal(night.console, "next") == "window_open"
    night.wait(0.2)
    assert (prompt(night), night.ballots) == ("candidate 2", ((1, tuple(range(2, 11))),))


def test_a_notice_joins_the_line_that_he_has_yet_to_say():
    night = narrated()
    night.wait(1)
    night.console("warn", seat=4)
    assert prompt(night) == "round_first turn_first 1 warned 4"


def test_a_pause_rings_no_bell_on_raised_thumbs_and_resuming_closes_eyes_again():
    night = lead_to(narrated(), "kessler")
    night.narrator.heard.clear()
    night.console("pause")
    assert (prompt(night), night.narrator.heard) == ("thumbs_down paused open_eyes", [])
    night.console("resume")
    night.wait(100)
    assert prompt(night) == "resumed close_eyes agents_again kessler"


def test_a_speech_that_has_run_out_can_be_given_more_time():
    night = narrated()
    night.wait(100)
    night.console("add_time")
    night.wait(100)
    assert (night.step.seat, night.narrator.heard.count("sound_time_up")) == (1, 2)


def test_the_choice_outlasts_a_power_cut_and_the_box_can_take_over_in_mid_game():
    night = lead_to(narrated(), "agents")
    night.boot()
    assert night.narrator.heard[-1] == "box_resume"
    night.console("resume")
    assert prompt(night).endswith("agents")
    night.console("narrate", on=False)
    assert (night.public["prompt"], night.narrator.heard[-1]) == (None, "agents")
    night.wait_for("turn")


def test_a_console_that_is_not_trusted_cannot_keep_the_box_quiet():
    assert refusal(Night(moderator=False).console, "narrate", on=True) == "forbidden"
    night = narrated()
    night.box("open_pairing")
    night.visitor("stranger", "pair")
    night.console("ask_secrets")
    assert "secrets_asked" in night.narrator.heard


def test_the_vote_at_once_starts_at_his_word_and_runs_its_length():
    night = lead_to(narrated(vote=Voting.AT_ONCE), "ticks")
    lead_to(night, "verdict")
    assert prompt(night) == "nobody_leaves"


def test_he_can_narrate_the_practice_to_its_end():
    night = Night().seat_all()
    night.console("narrate", on=True)
    night.console("practise")
    lead_to(night, "lobby")
    assert "candidate 1" not in night.narrator.heard


def test_the_box_speaks_while_his_phone_goes_round_and_says_when_it_is_taken_back():
    night = SharedNight("hands", edition="reinhart")
    night.console("narrate", on=True)
    night.narrator.heard.clear()
    heard = night.deal().narrator.heard
    assert heard[:3] == ["edition_reinhart", "dealt_shared", "your_look 1"]
    assert heard[-2:] == ["phone_to_moderator", "console_back"]
    assert prompt(night) == "round_first turn_first 1"
