"""Points, months and seasons."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.league import (
    Month,
    Points,
    Reader,
    Scope,
    Standing,
    Tally,
    figure_text,
    leaders,
    open_league,
)
from companion.league.points import ranked
from companion.rules import Call, Expel, Sanction
from companion.store import read_sheet
from companion.table import Refused
from tests.support.store import add, called, results, seated, sheet_of, who
from tests.support.table import refusal


def order(points, **tallies):
    rows = (Standing(0, name, tally, points.earned(tally)) for name, tally in tallies.items())
    return [(row.place, row.name) for row in ranked(rows, points)]


def games_on(*days, **seats):
    """One game a day, each with a stranger of its own."""
    return [called([*seated(**seats)[:9], f"On {day}"], played=day) for day in days]


def test_attendance_alone_earns_nothing_by_default():
    tallies = {"always": Tally(30, 9), "sharp": Tally(4, 3), "once": Tally(1, 1), "lost": Tally(40)}
    assert order(Points(), **tallies) == [(1, "sharp"), (2, "always"), (3, "lost"), (None, "once")]
    assert order(Points(rank_by="total"), **tallies)[0] == (1, "always")


def test_a_short_run_of_luck_does_not_beat_a_long_good_record():
    tallies = {"3 of 3": Tally(3, 3), "15 of 20": Tally(20, 15), "10 of 20": Tally(20, 10)}
    assert order(Points(), **tallies) == [(1, "15 of 20"), (2, "3 of 3"), (3, "10 of 20")]
    assert order(Points(rank_by="average"), **tallies)[0] == (1, "3 of 3")


def test_a_season_closed_by_an_earlier_release_keeps_its_order(data):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/data-2", data)
    (data / "league.backup").unlink()
    with closing(sqlite3.connect(data / "league.db")) as db, db:  # its points were never set
        db.executescript("UPDATE league SET points = '{}'; UPDATE seasons SET points = '{}'")
    scopes = (Scope(season=1), Scope())
    ranks = [open_league(data).read(scope, lambda r: r.points.rank_by) for scope in scopes]
    assert ranks == ["average", "rating"]


@pytest.mark.parametrize(
    ("wins", "kept"),
    [([9, 8, 7, 6], 3), ([9, 8, 7, 7, 7, 1], 5), ([9, 8, 7, 7, 7, 7], 2), ([9] * 6, 0)],
)
def test_a_short_list_has_all_of_a_tie_or_none(wins, kept):
    rows = ranked((Standing(0, "", Tally(9, n), 3 * n) for n in wins), Points())
    assert leaders(rows, 3, 5) == rows[:kept]


def test_a_half_is_rounded_up_and_persian_figures_are_persian():
    values = (21 / 8, -21 / 8, 201 / 200, -1 / 300)
    assert [figure_text("en", value, 2) for value in values] == ["2.63", "-2.63", "1.01", "0.00"]
    assert (figure_text("fa", 21 / 8, 2), figure_text("fa", 120)) == ("۲٫۶۳", "۱۲۰")


def test_the_tie_breaks_in_their_order_and_then_persian_order():
    points = Points(best=0, warning=0, rank_by="average")
    tallies = {
        "more_points": Tally(8, 4),
        "best": Tally(4, 2, best=1, warnings=2),
        "ترانه": Tally(4, 2),
        "پویا": Tally(4, 2),
        "warned": Tally(4, 2, warnings=1),
    }
    assert order(points, **tallies) == [
        *((1, "more_points"), (2, "best"), (3, "پویا"), (3, "ترانه"), (5, "warned"))
    ]


def test_points_are_the_cafes_and_each_total_is_the_sum_of_its_games(league):
    warnings = (Sanction(0, 4), Sanction(0, 4))
    add(league, called(best=4, warnings=warnings), sheet_of(Expel(4), Call()))
    league.set_points(Points(win=10, best=5, warning=2, expulsion=7))
    taraneh = who(league, "Taraneh")
    games = league.read(Scope(), lambda reader: reader.appearances(taraneh, 0, 9))
    assert [game.points for game in games] == [10 - 7, 10 + 5 - 2 * 2]
    assert {row.name: row.points for row in league.records()}["Taraneh"] == 14


def test_the_best_player_can_be_changed_and_taken_back(league):
    add(league, called())
    for seat, best in ((1, ["Arash"]), (2, ["Bahar"]), (None, [])):
        league.set_best(1, seat)
        assert [row.name for row in league.standings() if row.tally.best] == best
    with pytest.raises(Refused):
        league.set_best(1, 11)


@pytest.mark.parametrize(
    ("month", "first", "last"),
    [
        ("1405-10", "2026-12-22", "2027-01-20"),
        ("۱۴۰۳/۱۲", "2025-02-19", "2025-03-20"),  # a leap year's Esfand has 30 days
        ("1404-12", "2026-02-20", "2026-03-20"),
        ("2028-2", "2028-02-01", "2028-02-29"),
    ],
)
def test_a_month_of_either_calendar(month, first, last):
    assert (str(Month.read(month).first_day), str(Month.read(month).last_day)) == (first, last)


def test_a_month_goes_by_the_day_at_the_table_and_not_in_greenwich(league):
    days = ("2026-12-21T23:50+03:30", "2026-12-22T00:10+03:30", "2027-01-20", "2027-01-21", None)
    add(league, *games_on(*days, Ali=4))
    assert results(league, month=Month(1405, 10))["Ali"] == (2, 2)
    league.set_day(5, date(2027, 1, 1))
    assert results(league, month=Month(1405, 10))["Ali"] == (3, 3)


def test_friendly_and_void_games_keep_their_story_and_count_nowhere(league):
    add(league, called(friendly=True), called(seated(Arash=4)))
    league.set_void(2, void=True)
    assert (results(league), league.read(Scope(), Reader.balance)) == ({}, [])
    assert [(sheet.friendly, sheet.void) for _, sheet in league.sheets()] == [(1, 0), (0, 1)]
    league.set_void(2, void=False)
    assert results(league)["Arash"] == (1, 1)


def test_a_closed_season_keeps_its_table_and_its_champion(league):
    add(league, *games_on("2026-12-01", "2026-12-22", "2026-12-23", "2026-12-24", Ali=4))
    league.set_best(2, 4)
    season = league.open_season("جام یلدا", date(2026, 12, 22))
    for _ in range(2):
        league.close_season(season, date(2026, 12, 24))
    table = league.standings(Scope(season=season))
    assert (table[0].name, table[0].place, table[0].points) == ("Ali", 1, 10)

    next_season = league.open_season("جام دی", date(2026, 12, 24))
    add(league, *games_on("2026-12-23T22:00", "2026-12-24T22:00", Ali=1))
    league.set_points(Points(win=0))
    league.set_void(2, void=True)
    league.set_best(3, 5)
    league.merge(who(league, "On 2026-12-22"), who(league, "On 2026-12-23"))
    assert refusal(league.cancel_season, season) == "season_closed"
    assert league.standings(Scope(season=season)) == table
    assert results(league, season=next_season)["Ali"] == (1, 0)

    league.forget(who(league, "Ali"))
    assert league.standings(Scope(season=season))[0] == replace(table[0], name="")


def test_one_season_is_open_at_a_time(league):
    day = date(2026, 12, 22)
    assert league.open_season("A", day) == league.open_season("A", day)
    with pytest.raises(Refused, match="close the open season"):
        league.open_season("B", day)
    with pytest.raises(Refused, match="before it begins"):
        league.close_season(1, date(2026, 12, 1))


def test_each_edition_can_be_shown_apart(league):
    later = read_sheet(Path(__file__).parents[1] / "fixtures/sheets-2/reinhart-chaos.json")
    names = seated()[: len(later.roles)]
    add(league, called(seated()), later := replace(later, names=tuple(names)))
    games = [results(league, edition=key)["Guest 1"][0] for key in ("classic", "reinhart", None)]
    assert games == [1, 1, 2]
    assert sum(row.roles["reinhart"].games for row in league.records()) == 1
    assert league.game(2)[1] == later
