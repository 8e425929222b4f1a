"""What the league needs of the table: the date, a friendly game, a name that shows."""

from datetime import date

import pytest

from companion.league import Month
from companion.rules import Shoot
from companion.server.text.story_beats import beats
from tests.support.night import NAMES, play, seat
from tests.support.store import finish_game, recent, results
from tests.support.table import Night, refusal


@pytest.fixture
def night(store):
    """Its own clock always says 21 March 2026, as if it had resumed from there."""
    return seat(Night(journal=store.journal, table_name="میز ۲"), NAMES)


def test_weekly_nights_are_dated_by_the_consoles_phone(night, league):
    for day in (18, 25):
        night.boot()
        night.console("set_time", time=f"2026-12-{day}T23:50:00+03:30")
        night.wait(20 * 60)
        finish_game(night)
    assert league.game(2)[1].played == "2026-12-26T00:10:00+03:30"
    assert [(game.day.day, game.table) for game in recent(league)] == [(26, "میز ۲"), (19, "میز ۲")]
    assert results(league, month=Month(1405, 10))["Reza"] == (1, 1)
    night.boot()
    assert night.table.today() == date(2026, 12, 26), "with no console, time does not go back"


def test_a_game_dealt_before_the_console_came_is_dated_when_it_does(night):
    night.deal().console("set_time", time="2026-12-25T20:00:00+03:30")
    night.console("set_time", time="2026-12-26T20:00:00+03:30")
    assert night.evening.dealt.sheet.played == "2026-12-25T20:00:00+03:30"


def test_a_game_dealt_by_a_phone_that_is_years_ahead_is_dated_again_by_a_right_one(night):
    night.console("set_time", time="2090-01-01T20:00:00+03:30")
    night.deal().console("set_time", time="2026-12-25T20:00:00+03:30")
    assert night.evening.dealt.sheet.played == "2026-12-25T20:00:00+03:30"


@pytest.mark.parametrize("time", ["1970-01-01T00:00+00:00", "2026-12-25T20:00", "soon", 5])
def test_an_absurd_time_is_refused(night, time):
    assert refusal(night.console, "set_time", time=time) == "bad_request"


def test_a_friendly_is_marked_before_the_deal_and_lasts_one_game(night, league):
    night.console("friendly", on=True)
    night.deal().console("abandon")
    night.boot()
    assert refusal(night.deal().console, "friendly", on=False) == "not_now"
    night.console("call")
    night.console("next")
    finish_game(night)
    assert [game.friendly for game in recent(league)] == [False, True]
    assert results(league)["Reza"] == (1, 1)


@pytest.mark.parametrize("intent", ["abandon", "new_evening"])
def test_a_game_dropped_at_its_last_verdict_does_not_count(night, league, intent):
    play(night.deal().to_round_two(), Shoot(2, 8), Shoot(3, 8)).wait_for("verdict")
    assert night.game.outcome
    night.console(intent)
    assert recent(league) == []


def test_a_name_that_shows_nothing_is_refused_and_a_blank_one_is_no_name(night):
    assert refusal(night.player, 1, "rename", name="\u3164") == "name_unseen"
    assert night.player(1, "rename", name=" ")


def test_a_warning_and_a_substitution_at_the_table_reach_the_right_players(night, league):
    night.deal().console("warn", seat=3)
    night.player(1, "finish")
    night.console("move_seat", seat=3, name="Nima")
    night.console("seat_substitute", seat=3)
    night.console("warn", seat=3)
    assert night.public["seats"][2]["warnings"] == 1
    night.player(2, "finish")
    night.console("expel", seat=3)
    night.console("call")
    night.console("next")
    points = {row.name: row.points for row in league.standings()}
    assert (points[NAMES[2]], points["Nima"]) == (-1, -4)
    told = [beat.names[2] for beat in beats(league.game(1)[1]) if beat.kind == "warned"]
    assert told == [NAMES[2], "Nima"]
