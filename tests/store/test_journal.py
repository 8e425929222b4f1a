import os
import sqlite3
from contextlib import closing

import pytest

from companion.league import open_league
from companion.table import Refused, StorageError
from tests.support.store import (
    DataFolder,
    add,
    called,
    contents,
    finish_game,
    power_cut,
    recent,
    results,
)
from tests.support.table import Night


def test_an_evening_comes_back_paused_within_five_seconds_of_its_time(store, data):
    night = Night(journal=store.journal).seat_all().deal()
    night.wait(23.9)
    with DataFolder(power_cut(data)) as again:
        back = Night(journal=again.journal).evening
    was = night.evening
    assert back.paused == "boot"
    assert (back.step, back.play, back.seats) == (was.step, was.play, was.seats)
    assert 0 <= back.timer.left - was.timer.held(night.clock.now).left < 5


def test_a_new_folder_is_not_taken_for_a_damaged_one(store):
    assert (store.league.standings(), store.set_aside) == ([], [])


def test_a_game_that_only_the_journal_had_is_filed_once(data):
    with DataFolder(data) as store:
        finish_game(Night(journal=store.journal).seat_all())
        cut = power_cut(data)
    assert results(open_league(cut))["Player 4"] == (1, 1)
    for _ in range(2):
        with DataFolder(cut) as again:
            assert results(again.league, 1)["Player 4"] == (1, 1)


def test_commits_are_durable_and_files_are_private(data):
    data.mkdir(0o755)
    before = os.umask(0)
    try:
        with DataFolder(data) as store:
            add(store.league, called())
            db = store.journal._db
            assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
            assert db.execute("PRAGMA synchronous").fetchone() == (2,)
            assert {path.stat().st_mode & 0o777 for path in data.iterdir()} == {0o600}
    finally:
        os.umask(before)
    assert data.stat().st_mode & 0o777 == 0o700


def test_the_journal_does_not_grow(store, data):
    night = Night(journal=store.journal).seat_all()
    for _ in range(3):
        finish_game(night)
    store.journal.release(store.league.secure())
    for number in range(600):
        store.journal.commit("checkpoint", {"clock": {"total": 60, "left": number}}, None)
    assert store.journal.outbox == ()
    assert sum(path.stat().st_size for path in data.glob("journal*")) < 1_200_000


def test_a_new_evening_clears_the_log_of_the_last_one(store, data):
    Night(journal=store.journal).seat_all().console("new_evening")
    assert (data / "journal.db-wal").stat().st_size == 0


def test_a_second_box_is_refused_until_the_first_has_gone(data):
    with DataFolder(data), pytest.raises(StorageError, match="already running"):
        DataFolder(data)
    DataFolder(data).close()


def test_a_data_folder_that_is_a_file_is_named(data):
    data.touch()
    with pytest.raises(StorageError, match="is a file, not a folder"):
        DataFolder(data)


@pytest.mark.parametrize("name", ["journal.db", "league.db"])
@pytest.mark.parametrize("opener", [DataFolder, open_league])
def test_a_newer_schema_is_refused_untouched(data, name, opener):
    with DataFolder(data) as store:
        add(store.league, called())
    with closing(sqlite3.connect(data / name)) as db:
        db.execute("PRAGMA user_version = 99")
    before = contents(data)
    with pytest.raises(StorageError, match=f"{name} was written by a newer secret-army"):
        opener(data)
    assert contents(data) == before


def test_a_newer_version_that_was_killed_keeps_its_log(store, data):
    store.journal._db.execute("PRAGMA user_version = 99")
    cut = power_cut(data)
    before = contents(cut)
    with pytest.raises(StorageError, match="newer secret-army"):
        DataFolder(cut)
    for name in ("journal.db", "journal.db-wal"):
        assert contents(cut)[name] == before[name]


def test_a_failed_commit_saves_nothing_and_the_next_one_works(store, data):
    night = Night(journal=store.journal).seat_all().deal()
    night.console("call")
    store.journal._db.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(data / "journal.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refused, match="another program has locked"):
            night.console("next")
    assert (night.step.kind, recent(store.league)) == ("over", [])
    night.console("next")
    assert (night.step.kind, len(recent(store.league))) == ("story", 1)


def test_a_journal_deleted_under_the_box_is_written_again(store, data):
    night = Night(journal=store.journal).seat_all().deal()
    (data / "journal.db").unlink()
    night.player(1, "finish")
    with DataFolder(power_cut(data)) as again:
        assert Night(journal=again.journal).step == night.step
