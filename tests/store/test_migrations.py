import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.league import check_league_file, open_league
from companion.store import JOURNAL_SCHEMA, Schema, Store, stored_version
from companion.table import StorageError
from tests.support.store import DataFolder, add, called, contents, flip, records, results, who
from tests.support.table import Night

RELEASED = Path(__file__).parents[1] / "fixtures/data-1"
VERSION_FIELD = 60

# The process dies once the migration has reached the file, and before it commits.
KILLED_MIGRATION = """
import os, signal, sys
from pathlib import Path
from companion.league import open_league, schema

def die(db):
    db.execute("PRAGMA cache_size = 1")
    db.execute("CREATE TABLE spill AS SELECT zeroblob(200000)")
    os.kill(os.getpid(), signal.SIGKILL)

schema._respell = die
open_league(Path(sys.argv[1]))
"""


@pytest.fixture
def released(data):
    return shutil.copytree(RELEASED, data)


def query(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def test_every_released_total_survives_and_the_old_file_is_kept(released):
    totals = query(
        released / "league.db",
        "SELECT name, sum(games), sum(wins), sum(shots), sum(votes_found) "
        "FROM totals JOIN players ON id = player GROUP BY player",
    )
    seats = query(released / "league.db", "SELECT * FROM seats")
    keys = ("name", "games", "wins", "shots", "votes_found")
    assert {tuple(map(row.get, keys)) for row in records(open_league(released))} == set(totals)
    copy = released / "league.db.version-1"
    assert query(copy, "PRAGMA user_version") == [(1,)]
    assert query(copy, "SELECT * FROM seats") == seats


def test_a_kill_in_mid_migration_loses_nothing(released, tmp_path):
    expected = open_league(shutil.copytree(RELEASED, tmp_path / "whole")).records()
    killed = subprocess.run([sys.executable, "-c", KILLED_MIGRATION, released], check=False)
    assert killed.returncode == -9
    assert contents(released)["league.db"] != contents(RELEASED)["league.db"]
    with DataFolder(released) as store:
        assert (store.league.records(), store.set_aside) == (expected, [])


def test_names_that_now_count_as_one_are_merged_unless_they_met(released):
    (released / "league.backup").unlink()
    changes = {"Kian": "O'Neil", "Player 9": "O’Neil", "Reza": "Sara\u3164", "Mina": "\u3164"}
    for old, new in changes.items():
        with closing(sqlite3.connect(released / "league.db")) as db, db:
            db.execute("UPDATE players SET name = ? WHERE name = ?", (new, old))
    query(released / "league.db", "UPDATE games SET played = '1404-01-01' WHERE id = 1")
    league = open_league(released)
    now = results(league)
    assert [now[name][0] for name in ("O'Neil", "Sara", "Sara 2", "?")] == [3, 1, 1, 1]
    assert str(league.game(1)[0].day) == "2025-03-21"
    undated = (replace(sheet, played=None, first_played=None) for _, sheet in league.sheets())
    assert not any(add(league, *undated)), "an export is known by its new names"
    league.unmerge(league.merged_into(who(league, "O'Neil"))[0].id)
    assert results(league)["O’Neil 2"][0] == 2


def test_a_stored_day_that_its_calendar_lacks_is_no_date(released):
    (released / "league.backup").unlink()
    query(released / "league.db", "UPDATE games SET played = '1405-07-31' WHERE id = 1")
    game, sheet = open_league(released).game(1)
    assert (game.day, sheet.played) == (None, None)


def test_forgetting_a_name_deletes_the_safety_copy_too(released):
    league = open_league(released)
    league.forget(who(league, "Taraneh"))
    assert not any(b"Taraneh" in file for file in contents(released).values())


def test_the_journal_has_a_version_and_migrations_of_its_own(released, monkeypatch):
    def step(sql):
        return lambda db: db.execute(sql)

    steps = (
        *JOURNAL_SCHEMA.migrations,
        step("CREATE TABLE later (a)"),
        step("ALTER TABLE later ADD b"),
    )
    monkeypatch.setattr("companion.store.journal.JOURNAL_SCHEMA", Schema("", steps))
    with Store(released) as store:
        assert (Night(journal=store.journal).step.kind, store.set_aside) == ("ballot", [])
    assert query(released / "journal.db", "PRAGMA user_version") == [(4,)]
    assert query(released / "journal.db.version-1", "PRAGMA user_version") == [(1,)]
    assert query(released / "league.db", "PRAGMA user_version") == [(1,)]


def test_a_migration_that_fails_undoes_those_before_it():
    steps = (lambda db: db.execute("DROP TABLE parts"), lambda db: 1 / 0)
    with closing(sqlite3.connect(":memory:")) as db:
        Schema(JOURNAL_SCHEMA.first_version).create(db)
        with pytest.raises(ZeroDivisionError):
            Schema("", steps).migrate(db)
        assert (stored_version(db), db.execute("SELECT * FROM parts").fetchall()) == (1, [])


@pytest.mark.parametrize(("byte", "bit"), [(3, 0), (3, 1), (3, 6), (0, 7)])
@pytest.mark.parametrize("lost", [False, True])
def test_a_flipped_version_in_the_backup_stops_nothing(released, byte, bit, lost):
    flip(released / "league.backup", VERSION_FIELD + byte, bit)
    if lost:
        (released / "league.db").unlink()
    with DataFolder(released) as store:
        store.league.secure()
        assert results(store.league)["Arash"] == (3, 0)
    check_league_file(released / "league.backup")


@pytest.mark.parametrize("name", ["league.db", "journal.db"])
def test_an_unknown_version_is_refused_and_left_alone(released, name):
    flip(released / name, VERSION_FIELD + 3, 6)
    before = (released / name).read_bytes()
    with pytest.raises(StorageError, match="schema version 65"):
        DataFolder(released)
    assert (released / name).read_bytes() == before
    assert not list(released.glob("*.damaged-*"))


def test_a_backup_that_is_no_file_stops_nothing(released):
    (released / "league.backup").unlink()
    (released / "league.backup").mkdir()
    with DataFolder(released) as store:
        assert results(store.league)["Arash"] == (3, 0)


def test_a_copy_is_a_whole_league_and_a_cut_one_is_refused(league, tmp_path):
    add(league, called())
    (other := tmp_path / "other").mkdir()
    league.copy_to(copy := other / "league.backup")
    check_league_file(copy)
    assert open_league(other).records() == league.records()
    copy.write_bytes(copy.read_bytes()[:-5000])
    with pytest.raises(StorageError, match="damaged"):
        check_league_file(copy)
