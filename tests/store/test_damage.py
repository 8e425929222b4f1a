import shutil
import sqlite3
import threading
from contextlib import closing
from random import Random

import pytest

from companion.editions import EDITION_STEPS
from companion.league import open_league
from companion.table import Chance, FakeClock, Settings, Table
from tests.support.store import (
    DataFolder,
    add,
    called,
    contents,
    finish_game,
    overwrite,
    recent,
    results,
    season,
    who,
)
from tests.support.table import KeyNarrator, Night

HARMS = {
    "noise": overwrite,
    "pages": lambda path: overwrite(path, 4096),
    "halved": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "emptied": lambda path: path.write_bytes(b""),
}


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    """A folder in mid-game, and its standings after a merge, a rename and a forgotten name."""
    folder = tmp_path_factory.mktemp("kept")
    with DataFolder(folder) as store:
        add(store.league, *season(4), called())
        finish_game(Night(journal=store.journal).seat_all()).deal()
        store.league.merge(who(store.league, "Player 1"), who(store.league, "Arash"))
        store.league.rename(who(store.league, "Player 2"), "Nima")
        store.league.forget(who(store.league, "Bahar"))
        return folder, store.league.records()


@pytest.fixture
def standings(kept, data):
    shutil.copytree(kept[0], data)
    return kept[1]


def open_table(store):
    return store.open_table(
        lambda journal: Table(
            journal, KeyNarrator(), FakeClock(), EDITION_STEPS, Settings(), Chance()
        )
    )


@pytest.mark.parametrize("harm", HARMS)
def test_both_databases_are_set_aside_and_the_league_comes_back(data, standings, harm):
    for name in ("journal.db", "league.db"):
        HARMS[harm](data / name)
    damaged, reports = contents(data), []
    with DataFolder(data) as store:
        assert open_table(store).evening.step.kind == "lobby"
        store.report_to(lambda *report: reports.append(report))
        assert store.league.records() == standings
        assert results(store.league, 1) == {}, "the new first evening is not the old one"
    for name, report in zip(("journal.db", "league.db"), reports, strict=True):
        assert report == ("restored", str(data / f"{name}.damaged-1"))
        assert contents(data)[f"{name}.damaged-1"] == damaged[name]


def test_a_damaged_league_does_not_cost_the_game_in_play(data, standings):
    for number in (1, 2):
        overwrite(data / "league.db")
        with DataFolder(data) as store:
            assert open_table(store).evening.paused == "boot"
            assert store.league.records() == standings
            assert store.set_aside == [data / f"league.db.damaged-{number}"]


def test_an_evening_that_makes_no_sense_is_set_aside_but_not_its_finished_game(store, data):
    store.journal.is_new = False  # as at any start that finds a saved evening
    finish_game(Night(journal=store.journal).seat_all())
    store.journal.commit("test", {"step": {"kind": "dance"}}, None)
    assert open_table(store).evening.step.kind == "lobby"
    assert store.set_aside == [data / "journal.db.damaged-1"]
    assert results(store.league)["Player 4"] == (1, 1)


def test_damage_met_in_mid_game_costs_nothing(store, data):
    night = Night(journal=store.journal).seat_all().deal()
    store.journal.close()  # as after any failed write: the next one reads the file again
    overwrite(data / "journal.db", 4096)
    night.player(1, "finish")
    store.close()
    assert store.set_aside == [data / "journal.db.damaged-1"]
    with DataFolder(data) as again:
        assert Night(journal=again.journal).step == night.step


def test_damage_that_no_query_meets_is_found_soon_after_start(data, standings, monkeypatch):
    monkeypatch.setattr("companion.league.keeper.FIRST_CHECK_SECONDS", 0)
    league = data / "league.db"
    with closing(sqlite3.connect(league)) as db:
        (sheet,) = db.execute("SELECT sheet FROM sheets").fetchone()
    overwrite(league, league.read_bytes().rindex(sheet) + 20, 4)
    restored = threading.Event()
    with DataFolder(data) as store:
        store.report_to(lambda *_: restored.set())
        assert restored.wait(60)
        assert len(list(store.league.sheets())) == 6


def test_a_damaged_backup_is_replaced_while_the_league_is_sound(data, standings):
    overwrite(data / "league.backup", 4096)
    open_league(data).secure()
    (data / "league.db").unlink()
    assert open_league(data).records() == standings


@pytest.mark.usefixtures("standings")
def test_with_no_sound_copy_both_are_kept_and_the_league_starts_again(data):
    for name in ("league.db", "league.backup"):
        overwrite(data / name)
    damaged = contents(data)
    assert add(open_league(data), called()) == [True]
    for name in ("league.db", "league.backup"):
        assert contents(data)[f"{name}.damaged-1"] == damaged[name]


def test_random_damage_never_crashes_and_never_shows_a_wrong_game(kept, tmp_path):
    chance = Random(2)
    for trial in range(15):
        data = shutil.copytree(kept[0], tmp_path / str(trial))
        for name in ("journal.db", "league.db"):
            size = (data / name).stat().st_size
            overwrite(data / name, chance.randrange(100, size), chance.choice((1, 8, 512)))
        with DataFolder(data) as store:
            evening = open_table(store).evening
            assert not evening.play or evening.dealt.sheet.roles == called().roles
            store.league.secure()
            assert store.league.records() == kept[1], trial
            assert recent(store.league)
            assert len(list(store.league.sheets())) == 6
