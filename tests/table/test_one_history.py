"""What holds at every step of an evening: for a substitute, an undo, and a look at the papers."""

from copy import copy

import pytest

from companion.league.scoring import entry_for
from companion.rules import Call, Shoot, Talk
from companion.table import Refused
from companion.table.lending import loans
from tests.support.night import play, seat, told
from tests.support.table import Night
from tests.support.tour import tour


def every_moment_of_a_game():
    """What a test does at one moment is forgotten before the next."""
    night = Night()
    night.visitor("console", "pair", key=night.evening.access.console_key)
    for moment, _ in tour(night):
        if night.evening.in_game and not night.evening.practising:
            kept = copy(night.evening), night.clock.now
            yield moment, night
            night.table.evening, night.clock.now = kept
            night.box("phones", seats=list(night.evening.numbers))


def substitute(night, number, name="Nima"):
    night.console("move_seat", seat=number, name=name)
    night.console("seat_substitute", seat=number)


def names_in_history(night):
    present = {str(one["seat"]): one["name"] for one in night.public["seats"]}
    return [present | event.get("held_by", {}) for event in night.public["game"]["history"]]


def test_no_substitution_changes_who_did_what_before_it():
    for moment, night in every_moment_of_a_game():
        before = names_in_history(night)
        for number in (2, 4, 5, 9):
            substitute(night, number, f"Nima {number}")
        substitute(night, 5, "Third")
        assert names_in_history(night) == before, moment
    assert len(before) > 3


def test_a_substitutes_own_moves_are_theirs():
    night = play(seat(Night()).deal().to_round_two(), Talk(2, 9))
    substitute(night.wait_for("turn"), 3)
    play(night, Shoot(3, 4))
    assert [names["3"] for names in names_in_history(night)] == ["نیلوفر", "Nima"]


def test_a_substitute_is_on_the_sheet_only_if_the_seat_has_something_left_to_play():
    noted = set()
    for moment, night in every_moment_of_a_game():
        for number in (4, 9):
            plays = night.evening.is_in(number) and not night.game.outcome
            substitute(night, number, f"Nima {number}")
            assert (f"Nima {number}" in night.evening.dealt.sheet.names) == plays, moment
            noted.add((number, plays))
    assert len(noted) == 4


def test_the_win_is_a_latecomers_only_if_the_ending_is_undone():
    night = seat(Night()).deal().to_round_two()
    night.console("call")
    substitute(night, 4)
    assert "Nima" not in [score.name for score in entry_for(night.evening.dealt.sheet).scores]
    night.boot()
    night.console("undo", confirm=True)
    sheet = night.evening.dealt.sheet
    assert (sheet.names[3], [gone.was for gone in sheet.substitutions]) == ("Nima", ["Reza"])


@pytest.mark.parametrize("expelling", [False, True])
def test_an_undo_is_marked_on_the_sheet_whenever_the_console_says_so(expelling):
    deferred = 0
    for moment, night in every_moment_of_a_game():
        if expelling and night.evening.in_play:
            night.console("expel", seat=10)
            deferred += bool(night.evening.dealt.to_expel)
        if back := night.private("console")["undo"]:
            night.console("undo", confirm=True)
            marks = [mark.move for mark in night.evening.dealt.sheet.undone]
            assert marks == ([back["heard"]] if back["heard"] else []), moment
    assert bool(deferred) == expelling


def test_papers_are_shown_at_once_or_refused_and_never_later():
    refused = set()
    for moment, night in every_moment_of_a_game():
        offered = night.private("console")["may_show_papers"]
        try:
            night.console("show_papers", seat=10)
        except Refused:
            refused.add(night.step.kind)
        assert [loan.seat for loan in loans(night.evening)] == [10] * offered, moment
        night.console("end_loan", seat=10)
        for _ in range(6):
            assert not loans(night.evening), moment
            night.wait(20)
    assert "talk" in refused
    assert "turn" not in refused


def test_a_look_that_a_talk_broke_off_does_not_come_back(night):
    night.visitor("console", "pair", key=night.evening.access.console_key)
    night.console("show_papers", seat=10)
    night.player(2, "invite", guest=9)
    assert not loans(night.wait_for("turn").evening)


def test_only_a_name_that_is_in_the_story_makes_its_pages_fetch_it_again():
    night = told(Call())
    step = night.step.id
    night.box("player_renamed", keys=["stranger"], name="Nima")
    assert night.step.id == step
    night.box("player_renamed", keys=["p3"], name="")
    assert (night.step.kind, night.step.id) == ("story", step + 1)
