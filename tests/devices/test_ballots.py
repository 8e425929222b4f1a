"""Each way in which a ballot can go wrong, on both kinds of pad."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

SEATS = range(1, 11)


@pytest.fixture(params=["buttons", "numpads"])
def night(request, encoder):
    return encoder(request.param).sit_down().deal().to_round_two()


@pytest.fixture
def ballot(night):
    """Seat 1 has just been called."""
    night.finish_turns().wait_for("ballot").wait(1)
    return night


def presses(night):
    return dict(night.presses)


def next_candidate(night):
    step = night.step.id
    while night.step.id == step:
        night.wait(0.1)


def test_ten_presses_in_one_instant_all_count(ballot):
    together = Barrier(len(SEATS))

    def vote(seat):
        together.wait()
        ballot.by_pad(seat, "press", yes=seat % 2 == 0)

    ballot.runner.start()
    with ThreadPoolExecutor(len(SEATS)) as players:
        list(players.map(vote, SEATS))
    ballot.runner.stop()
    assert presses(ballot) == {seat: seat % 2 == 0 for seat in SEATS}


def test_a_press_can_be_corrected_until_the_ballot_closes(ballot):
    for seat in SEATS:
        ballot.by_pad(seat, "press", yes=seat in (2, 3))
    ballot.wait(0.8)
    ballot.by_pad(2, "press", yes=False)
    ballot.by_pad(4, "press", yes=True)
    ballot.wait(0.3)
    ballot.by_pad(3, "press", yes=False)
    assert ballot.ballots == ((1, (3, 4)),)


def test_silence_is_a_no(ballot):
    ballot.by_pad(2, "press", yes=True)
    next_candidate(ballot)
    assert ballot.ballots == ((1, (2,)),)


def test_a_bouncing_release_does_not_undo_a_correction(ballot):
    ballot.switch(2, yes=True, down=True)
    ballot.wait(0.3)
    ballot.by_pad(2, "press", yes=False)
    for down in (False, True, False, True, False):
        ballot.switch(2, yes=True, down=down)
        ballot.wait(0.005)
    assert presses(ballot) == {2: False}


def test_a_bouncing_press_counts(ballot):
    for down in (True, False, True, False, True):
        ballot.switch(2, yes=True, down=down)
        ballot.wait(0.002)
    assert presses(ballot) == {2: True}


def test_a_held_key_counts_for_one_candidate_even_if_it_bounces_on_release(ballot):
    ballot.switch(5, yes=True, down=True)
    next_candidate(ballot)
    ballot.wait(1)
    for down in (True, False, True, False):  # the first is a key's autorepeat
        ballot.switch(5, yes=True, down=down)
        ballot.wait(0.005)
    assert (ballot.ballots, presses(ballot)) == (((1, (5,)),), {})


def test_a_stuck_key_never_votes_and_the_other_key_still_works(night):
    night.switch(1, yes=True, down=True)
    night.finish_turns().wait_for("ballot")
    next_candidate(night)
    night.wait(1)
    assert presses(night) == {}
    night.by_pad(1, "press", yes=False)
    assert presses(night) == {1: False}
    assert night.wait_for("open").ballots == ()


def test_a_press_meant_for_the_last_candidate_does_not_land_on_the_next(ballot):
    next_candidate(ballot)
    ballot.switch(5, yes=True, down=True)
    ballot.wait(1)
    ballot.switch(5, yes=True, down=False)
    assert (ballot.ballots, presses(ballot)) == ((), {})


def test_a_press_that_the_table_gets_after_the_time_out_is_dropped(ballot):
    ballot.clock.now += 5  # with no tick, so the pad still sees the old candidate
    ballot.by_pad(5, "press", yes=True)
    assert (ballot.step.seat, ballot.ballots, presses(ballot)) == (2, (), {})


def test_a_player_who_is_out_is_neither_counted_nor_awaited(night):
    night.console("expel", seat=9)
    night.finish_turns().wait_for("ballot").wait(1)
    for seat in SEATS:
        night.by_pad(seat, "press", yes=seat in (1, 2, 9))
    night.wait(1.1)
    assert night.ballots == ((1, (2,)),)  # nor is the candidate's own yes


def test_a_secret_press_makes_no_sound_and_moves_no_lamp(ballot):
    def outward():
        voice = ballot.narrator
        return ballot.public, ballot.simulator.lamps(), voice.clicks, voice.cuts, len(voice.heard)

    before = outward()
    ballot.by_pad(2, "press", yes=True)
    ballot.by_pad(3, "press", yes=False)
    assert (outward(), presses(ballot)) == (before, {2: True, 3: False})


def test_the_doctor_saves_by_pad(night):
    night.player(2, "draw")
    night.player(2, "shoot", target=5)
    night.wait_for("doctor").by_pad(7, "press", yes=True)
    assert 5 in night.wait_for("verdict").game.seats_in


@pytest.mark.parametrize("night", ["numpads"], indirect=True)
def test_a_pulled_pad_holds_the_ballot_and_works_again(ballot):
    ballot.simulator.key_down(4, "enter")
    ballot.simulator.unplug(4)
    ballot.wait(5)
    assert "device_lost 4" in ballot.narrator.heard
    ballot.simulator.plug(4)
    assert (ballot.step.seat, "once_more" in ballot.narrator.heard) == (1, True)
    ballot.wait(1)
    ballot.by_pad(4, "press", yes=False)
    assert presses(ballot) == {4: False}
    ballot.by_pad(4, "press", yes=True)  # though its release was never seen
    assert presses(ballot) == {4: True}
