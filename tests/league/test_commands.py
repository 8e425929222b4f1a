import csv
import io
import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.league import read_archive
from companion.rules import Speak
from companion.store.sheets import read_sheet
from tests.support.store import (
    NAMES,
    add,
    called,
    finish_game,
    recent,
    records,
    results,
    run,
    save,
    season,
    seated,
    sheet_of,
    who,
)
from tests.support.table import Night


@pytest.fixture
def command(capsys, data):
    return lambda name, *words: run(capsys, name, "--data-dir", data, *words)


def test_import_keeps_two_players_whose_names_only_look_alike(command, tmp_path):
    path = save(tmp_path / "game.json", called(["O'Neil", "O’Neil", *NAMES[2:]]))
    assert command("import", path)[1] == "1 added\n"
    assert command("import", path)[1] == "0 added, 1 already in the league\n"
    names = {row["name"] for row in json.loads(command("league", "--json")[1])}
    assert names == {"O'Neil", "O’Neil 2", *NAMES[2:]}


def test_import_names_each_file_it_leaves_out_and_takes_the_rest(command, tmp_path):
    sheets = {
        "twins": called(["Ali", "ALI", *NAMES[2:]]),
        "good": called(),
        "again": called([name.lower() for name in NAMES]),
        "unfinished": sheet_of(Speak(1)),
        "bots": called(NAMES[::-1], bots=True),
    }
    paths = [save(tmp_path / f"{name}.json", sheet) for name, sheet in sheets.items()]
    status, out, err = command("import", tmp_path / "missing.json", *paths)
    assert (status, out) == (1, "1 added, 1 already in the league, 2 not counted, 2 bad\n")
    assert [line.split(f"{tmp_path}/")[1] for line in err.splitlines()[:-1]] == [
        "missing.json: cannot be read: No such file or directory",
        "twins.json: names: seats 1 and 2 have the same name; tell the two players apart",
        "unfinished.json: not counted: the game is not finished",
        "bots.json: not counted: bots played in it",
        "data held no league, so a new one was begun there",
    ]
    assert command("import", paths[1]) == (0, "0 added, 1 already in the league\n", "")
    rows = json.loads(command("league", "--json")[1])
    assert {row["name"]: (row["games"], row["wins"]) for row in rows} == {
        name: (1, 4 <= seat <= 8) for seat, name in enumerate(NAMES, 1)
    }


def test_an_export_makes_the_same_league_on_another_box(command, league, capsys, tmp_path):
    sheets = list(season(6))
    add(league, *sheets)
    assert command("export", tmp_path / "out")[0] == 0
    files = sorted((tmp_path / "out").iterdir())
    assert list(map(read_sheet, files)) == sheets
    run(capsys, "import", "--data-dir", tmp_path / "other", *files)
    copied = run(capsys, "league", "--data-dir", tmp_path / "other", "--json")[1]
    assert json.loads(copied) == records(league)


def test_a_later_export_drops_a_forgotten_name_and_spares_other_boxes(
    command, league, capsys, tmp_path
):
    out, other = tmp_path / "out", ("--data-dir", tmp_path / "other")
    run(capsys, "import", *other, save(tmp_path / "game.json", *season(1)))
    run(capsys, "export", *other, out)
    add(league, called())
    command("export", out)
    league.forget(who(league, "Arash"))
    command("export", out)
    texts = [path.read_text("utf-8") for path in out.iterdir()]
    assert sorted(("Arash" in text, "Bahar" in text) for text in texts) == [(0, 0), (0, 1)]


def test_export_names_a_folder_that_it_cannot_write(command, tmp_path):
    (tmp_path / "file").touch()
    status, _, err = command("export", tmp_path / "file")
    assert status == 1
    assert "file: cannot be written" in err


def test_the_csv_opens_in_excel_with_every_name_as_text(command, league):
    risky = ["=1+1", "+98 912", "-x", "@SUM(A1)", "＝2", "007", "3/4", "1e5", "TRUE", "May 5"]
    risky += ["5 PM", "#N/A", "'x", "۱ دی", "2-Mar", "$5"]
    plain = ['a,"b"', "k;=1+1", "مهسا", "Ali 2"]
    names = [*risky, *plain]
    add(league, called(names[:10]), called(names[10:]))
    text = command("league", "--csv")[1]
    assert text.startswith("\ufeffname,games,wins,")
    assert '\r\n"k;=1+1",1,1,' in text
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(text[1:]))}
    assert set(rows) == {*(f"'{name}" for name in risky), *plain}
    pilot = rows["k;=1+1"]
    assert (pilot["role_pilot_wins"], pilot["side_gestapo_games"]) == ("1", "0")


def test_the_readable_league_in_both_languages(command, league):
    add(league, replace(called(), played="2024-03-20"))
    english, persian = command("league")[1], command("league", "--lang", "fa")[1]
    assert english.splitlines()[:2] == [
        "Place  Points  Rating  Average  Games  Wins  Gestapo  Rescue  Shots  Votes  Name",
        "    -       3    0.75     3.00      1     1      0/0     1/1    0/0    0/0  علی",
    ]
    assert "Gestapo 0, rescue 1: 10 players, standard rules" in english
    assert "بازی ۱، ۱ فروردین ۱۴۰۳: برنده گروه نجات" in persian
    assert "۳٫۰۰" in persian


def test_a_mistyped_folder_is_named_and_not_made(command, data):
    status, out, err = command("league", "--json")
    assert (status, out, data.exists()) == (0, "[]\n", False)
    assert str(data) in err


def test_commands_work_beside_an_open_box_and_see_its_last_game(command, store, tmp_path):
    night = finish_game(Night(journal=store.journal).seat_all())
    assert len(json.loads(command("league", "--json")[1])) == 10
    assert command("import", save(tmp_path / "game.json", called()))[0] == 0
    finish_game(night)
    assert len(recent(store.league)) == 3


def test_one_month_with_points_from_sheets_dated_in_either_calendar(command, tmp_path):
    days = {"۱۴۰۴-۱۰-۰۱": NAMES, "1404/2/31 20:30": NAMES[::-1], "2026-01-20": (*NAMES[1:], "X")}
    files = [save(tmp_path / f"{n}.json", called(days[d], played=d)) for n, d in enumerate(days)]
    assert command("import", *files)[:2] == (0, "3 added\n")
    assert read_sheet(files[1]).played == "2025-05-21 20:30"
    rows = json.loads(command("league", "--month", "۱۴۰۴-۱۰", "--json")[1])
    assert (rows[0]["games"], rows[0]["points"]) == (2, 6)
    assert command("league", "--month", "1405-10", "--lang", "fa")[1].startswith("دی ۱۴۰۵\n")
    status, _, err = command("league", "--month", "1405-13")
    assert (status, "--month" in err) == (1, True)


def test_the_released_csv_columns_keep_their_places(command):
    sides = [f"side_{side}" for side in ("gestapo", "rescue", "none")]
    roles = ("kessler", "gestapo", "curtis", "rescuer", "doctor", "pilot", "customer")
    parts = [f"{key}_games,{key}_wins" for key in (*sides, *(f"role_{role}" for role in roles))]
    released = ",".join(["\ufeffname,games,wins,shots,shots_found,votes,votes_found", *parts])
    assert command("league", "--csv")[1].startswith(f"{released},points,")


def test_import_says_whom_it_joined_and_is_undone(command, league, tmp_path):
    add(league, called(seated(Ali=1)))
    path = save(tmp_path / "game.json", called(["Ali", *NAMES[1:]], table="B", played="2098-01-01"))
    _, _, err = command("import", path)
    assert "(see --namesake): Ali\n" in err
    assert "1 dated after today" in err
    assert err.endswith("secret-army import --undo 2\n")
    assert ", 1 added, 0 corrected, B" in command("import", "--list")[1]
    assert command("import", "--undo", 2)[:2] == (0, "1 taken out\n")
    assert command("import", "--undo", 2)[0] == 1
    command("import", path, "--namesake", "ali")
    assert (results(league)["Ali"], results(league)["Ali 2"]) == ((1, 0), (1, 0))


def test_a_clock_that_is_behind_takes_no_date_from_an_import(command, store, tmp_path):
    night = Night(journal=store.journal).seat_all()
    night.console("set_time", time="2098-01-01T20:00:00+03:30")
    finish_game(night)
    command("import", save(tmp_path / "game.json", called(played="2098-01-02")))
    assert [str(game.day) for game in recent(store.league)] == ["2098-01-02", "2098-01-01"]


def test_at_a_terminal_import_asks_about_each_known_name(command, league, tmp_path, monkeypatch):
    add(league, called(seated(Arash=1, Bahar=2)))
    path = save(tmp_path / "game.json", called(table="B"))
    for typed, status in (("y\n", 1), ("\ny\nn\n", 0)):
        monkeypatch.setattr("sys.stdin", terminal := io.StringIO(typed))
        terminal.isatty = lambda: True
        ended, out, _ = command("import", path)
        assert (ended, "Is Bahar of B this league's Bahar?" in out) == (status, True)
    assert [results(league)[name][0] for name in ("Arash", "Bahar", "Bahar 2")] == [2, 1, 1]


def test_a_file_with_identities_and_corrections_is_read(command, league):
    fixtures = Path(__file__).parents[1] / "fixtures"
    assert command("import", fixtures / "games-1-identities.zip")[:2] == (0, "3 added\n")
    assert {
        entry.provenance.played_there for entry in read_archive(fixtures / "games-1-identities.zip")
    } == {False, True}
    assert (results(league)["نیما"], league.game(1)[1].best) == ((2, 0), 4)


def test_import_takes_a_phones_file_and_begins_no_league_for_nothing(command, data, tmp_path):
    assert command("import", tmp_path / "missing.zip")[0] == 1
    assert not data.exists()
    fixture = Path(__file__).parents[1] / "fixtures/games-1.zip"
    assert command("import", fixture)[:2] == (0, "3 added\n")
    rows = {row["name"]: row for row in json.loads(command("league", "--json")[1])}
    assert (rows["نیما"]["games"], rows["Taraneh"]["points"]) == (1, 3 + 1 + 3 - 1)
