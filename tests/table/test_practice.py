"""The practice: a dummy shot and a dummy vote, which show what each press registered as."""

import pytest

from companion.table import Voting
from tests.support.table import Night, refusal
from tests.support.timed_game import PacedNarrator


def practising(night=None, **settings):
    night = night or Night(**settings).seat_all()
    night.console("practise")
    return night


def shown(night, seat, *fields):
    answers = night.wait_for("drill").public["practice"]["answers"]
    return [tuple(one[field] for field in fields) for one in answers if one["seat"] == seat]


def test_each_player_sees_what_their_press_registered_as():
    night = practising().wait_for("name_doctor")
    target = night.step.other
    night.player(target, "name_doctor", doctor=7)
    night.wait_for("doctor")
    for seat in range(1, 10):
        night.player(seat, "press", yes=seat == 4)
    assert night.public["practice"] == {"answers": None}
    assert shown(night, 4, "asked", "yes", "missed") == [("doctor", True, False)]
    assert shown(night, target, "seats", "yes") == [((7,), None), ((), False)]
    assert shown(night, 10, "yes", "missed") == [(None, True)]
    assert night.narrator.heard[-2:] == ["practice_seen", "practice_missed 10"]

    night.wait_for("ballot").wait(1)
    night.player(4, "press", yes=True)
    night.player(4, "press", yes=False)
    while night.step.seat != 3:
        night.wait(1)
    night.wait(1)
    night.player(4, "press", yes=True)
    assert shown(night, 4, "about", "yes") == [(1, False), (2, None), (3, True)]
    assert shown(night, 1, "about") == [(2,), (3,)]
    assert night.wait_for("lobby").narrator.heard[-1] == "practice_done"


def test_a_hand_is_shown_as_the_moderator_entered_it():
    night = Night()
    for seat in night.evening.numbers:
        night.console("seat_player", seat=seat)
    practising(night).wait_for("doctor").console("press", seat=5, yes=True)
    night.console("next")
    assert shown(night, 5, "by_hand", "yes", "missed") == [(True, True, False)]
    assert shown(night, 6, "by_hand", "yes", "missed") == [(True, False, False)]


def test_it_practises_the_vote_that_the_table_will_use():
    night = practising(vote=Voting.AT_ONCE).wait_for("ticks")
    night.player(4, "tick", seats=[9, 2], yes=True)
    assert shown(night, 4, "asked", "seats") == [("ticks", (2, 9))]


def test_in_the_reinhart_edition_everyone_tries_a_guess():
    night = practising(edition="reinhart").wait_for("guess")
    night.player(9, "guess", target=7, role="doctor")
    assert shown(night, 9, "asked", "seats", "role") == [("guess", (7,), "doctor")]
    assert night.wait_for("ballot").public["game"]["history"] == []


@pytest.mark.parametrize("edition", ["classic", "reinhart"])
def test_it_shows_no_role_puts_nobody_out_and_keeps_nothing(edition):
    night = practising(edition=edition)
    while night.step.kind != "lobby":
        assert not any(night.private(seat)["secret"] for seat in range(1, 11))
        assert all(seat["in"] for seat in night.public["seats"])
        if night.step.kind == "ballot":
            night.wait(1)
            for seat in range(1, 11):
                night.player(seat, "press", yes=night.step.seat == 1)
        assert refusal(night.console, "call") == "not_now"
        assert refusal(night.console, "expel", seat=1) == "not_now"
        assert refusal(night.console, "undo") == "nothing_to_undo"
        night.wait(night.table.next_wake() - night.clock.now)
    assert (night.evening.play, night.evening.last_deal, night.journal.finished) == (None, "", [])
    assert night.deal().evening.dealt.sheet.moves == ()
    assert night.public["practice"] is None


@pytest.mark.parametrize("ending", ["end_lesson", "abandon", "new_evening", "power cut"])
def test_broken_off_in_the_dark_it_opens_all_eyes_and_leaves_the_lobby(ending):
    night = practising().wait_for("doctor")
    night.narrator.heard.clear()
    night.boot() if ending == "power cut" else night.console(ending)
    assert "open_eyes" in night.narrator.heard
    night.boot()
    assert (night.step.kind, night.evening.play, night.evening.paused) == ("lobby", None, None)
    assert night.journal.finished == []


def test_it_cannot_break_into_a_game():
    night = Night().seat_all().deal()
    assert refusal(night.console, "practise") == refusal(night.console, "end_lesson") == "not_now"


def test_it_names_those_who_are_not_seated():
    night = Night()
    assert night.console("practise") is False
    assert (night.step.kind, night.narrator.heard[-1]) == ("lobby", "seat_empty 3")


def test_beginners_get_it_from_next_once_an_evening():
    night = Night(practice=True).seat_all()
    assert night.private("console")["practice_due"]
    night.box("next")
    night.wait_for("doctor").wait_for("lobby").boot()
    night.box("buttons", seats=list(range(1, 11)))
    night.box("next")
    assert night.step.kind == "roles"
    night.console("new_evening")
    assert night.private("console")["practice_due"]


@pytest.mark.parametrize("lang", ["fa", "en"])
def test_it_takes_about_two_minutes(lang):
    night = Night(narrator=PacedNarrator(), lang=lang).seat_all()
    practising(night)
    began = night.clock.now
    assert 90 < night.wait_for("lobby").clock.now - began < 150


def test_empty_chairs_are_left_out_and_stay_free():
    night = Night().seat_all()
    for seat in (2, 5):
        night.console("clear_seat", seat=seat)
    practising(night).wait_for("doctor")
    answers = night.wait_for("drill").public["practice"]["answers"]
    assert {answer["seat"] for answer in answers} == {1, 3, 4, 6, 7, 8, 9, 10}
    assert len(night.wait_for("lobby").public["seats"]) == 10
