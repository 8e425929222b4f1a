"""Corrections that travel between boxes, and imports that are undone."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from companion.league import Choices, Effect, Scope, open_league
from tests.support.store import add, called, contents, recent, results, seated, who

DAY = date(2026, 3, 21)
CHANGES = {
    "void": lambda box: box.set_void(1, void=True),
    "friendly": lambda box: box.set_friendly(1, friendly=True),
    "best": lambda box: box.set_best(1, 4),
    "played": lambda box: box.set_day(1, date(2026, 3, 2)),
}


def state(box):
    return [sheet for _, sheet in box.sheets()], box.standings()


def outcome(report):
    return [(difference.fact, difference.taken) for difference in report.differences]


@pytest.fixture
def shared(league, other, carry):
    add(other, called(played="2026-03-01T20:00"))
    league.add(first := carry(other))
    return first


@pytest.mark.parametrize("carry", ["identities", "names"], indirect=True)
@pytest.mark.parametrize("fact", CHANGES)
def test_a_correction_carries_over_and_an_older_file_does_not_undo_it(
    shared, league, other, carry, fact
):
    before = state(league)
    CHANGES[fact](other)
    report = league.add(carry(other))
    assert outcome(report) == [(fact, True)]
    assert outcome(league.add(shared)) == [(fact, False)]
    assert outcome(league.add(carry(other))) == outcome(other.add(carry(league))) == []
    assert state(league)[0] == state(other)[0] != before[0]
    league.undo_import(report.number)
    assert state(league) == before


def test_taking_a_correction_back_carries_over_in_either_direction(shared, league, other, carry):
    other.set_void(1, void=True)
    league.add(carry(other))
    league.set_void(1, void=False)
    assert outcome(other.add(carry(league))) == [("void", True)]
    assert results(other)["Arash"] == (1, 0)
    other.set_void(1, void=True)
    league.add(carry(other))
    assert results(league) == {}


def test_where_both_boxes_have_corrected_the_owner_decides(shared, league, other, carry):
    league.set_best(1, 4)
    for seat in (6, 5):
        other.set_best(1, seat)
    [difference] = league.add(carry(other)).differences
    assert (difference.ours, difference.theirs, difference.taken) == ("Taraneh", "Javad", False)
    league.add(carry(other), Choices(theirs=(difference.key,)))
    assert [row.name for row in league.standings() if row.tally.best] == ["Javad"]


def test_a_game_with_no_date_is_known_after_a_rename_there(league, other, carry):
    add(other, called())
    league.add(carry(other))
    other.rename(who(other, "Sara"), "Soraya")
    assert league.add(carry(other)).effects == [Effect.KNOWN]


def test_a_date_that_has_not_come_is_left_out_until_it_has(league, other, carry):
    add(other, called(played="2026-03-21T23:59"), called(seated(), played="2026-03-22"))
    assert league.add(carry(other), today=DAY).future_dates == 1
    assert league.add(carry(other), today=DAY).number is None
    assert [game.day for game in recent(league)] == [None, DAY]
    league.add(carry(other), today=date(2026, 3, 22))
    assert [game.day.day for game in recent(league)] == [22, 21]


def test_an_undone_import_leaves_no_trace_and_can_be_made_again(league, other, carry, data):
    add(league, called(seated(Ali=1)))
    add(other, called(seated(Ali=4, Zubin=5), table="B"))
    before, regulars = state(league), league.regulars
    number = league.add(carry(other), today=DAY).number
    latest = league.imports()[0]
    assert (latest.number, latest.day, latest.tables, latest.games) == (number, DAY, ["B"], 1)
    for _ in range(2):
        league.undo_import(number)
    assert (state(league), league.regulars) == (before, regulars)
    assert not any(b"Zubin" in file for file in contents(data).values())
    again = league.preview(carry(other))
    assert (again.effects, again.recognised) == ([Effect.ADDED], {})


def test_an_undo_keeps_what_was_done_since(shared, league, other, carry):
    other.set_best(1, 4)
    add(other, called(seated(Zubin=5)))
    number = league.add(carry(other)).number
    league.set_best(1, 6)
    add(league, called(seated(Zubin=1)))
    league.undo_import(number)
    assert (league.game(1)[1].best, results(league)["Zubin"]) == (6, (1, 0))


def test_neither_an_undo_nor_a_split_changes_a_closed_season(league, other, carry):
    add(other, called(played="2026-03-01"), called(seated(Sara=4), played="2026-03-20"))
    number = league.add(carry(other)).number
    league.close_season(season := league.open_season("A", date(2026, 3, 1)), date(2026, 3, 2))
    table = league.standings(Scope(season=season))
    league.split(who(league, "Sara"), [1], "Sara B")
    assert league.imports()[0].in_closed_seasons == 1
    league.undo_import(number)
    assert (league.standings(Scope(season=season)), len(recent(league))) == (table, 1)


def test_corrections_made_before_the_upgrade_keep_their_weight(carry, tmp_path, request):
    def released(name, change):
        folder = shutil.copytree(request.config.rootpath / "tests/fixtures/data-2", tmp_path / name)
        (folder / "league.backup").unlink()
        with closing(sqlite3.connect(folder / "league.db")) as db, db:
            db.execute(f"UPDATE games SET {change} WHERE id = 1")
        return open_league(folder)

    voided = released("a", "void = 1")
    restored = released("b", "restored = 1, played = '2025-03-25', day = '2025-03-25'")
    assert outcome(restored.add(carry(voided))) == [("void", False), ("played", False)]
    assert outcome(voided.add(carry(restored))) == [("void", True), ("played", True)]
