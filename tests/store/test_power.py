"""The real process, on a real disk."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.league import open_league
from companion.server.keyed_browsers import RELEASED_COOKIE
from companion.store import Store
from tests.support.kills import Marathon
from tests.support.store import COMMAND, Running, called, finish_game, save
from tests.support.table import Night
from tests.support.voice import eventually

FIXTURE = Path(__file__).parents[1] / "fixtures/data-1"
FAKETIME = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)


def state(console):
    view = console.view("console")
    public, storage = view["public"], view["private"]["conditions"].get("storage")
    return public["step"]["seat"], public["paused"], storage and storage.split(" (")[0]


def test_kills_lose_and_double_nothing(tmp_path):
    with Marathon(tmp_path, seed=3) as marathon:
        marathon.sit_down()
        for kind, inputs in (("talk", 1), ("ballot", 4)):
            marathon.play_to(kind)
            marathon.play(inputs)
            marathon.kill_mid_input()
        marathon.call_game()
        marathon.kill_mid_input()  # the reveal, which hands the game to the league
        marathon.play_to("story")
        assert marathon.check_league() == 1


def test_a_full_disk_pauses_the_game_even_across_a_restart(tmp_path, disk):
    with Running(tmp_path, disk.folder / "data", prefix=disk.prefix) as box:
        console = box.deal()
        disk.fill()
        # What SQLite has already claimed of the disk lasts a little while.
        for _ in range(500):
            total = console.view()["public"]["clock"]["total"]
            if (reply := console.send("console", "add_time")).status != 200:
                break
        assert (reply.status, reply.code) == (503, "not_saved")
        assert state(console) == (1, "storage", "the disk is full")
        assert console.view()["public"]["clock"]["total"] == total
    for leftover in (disk.outside / "data").glob("*-shm"):
        leftover.unlink()  # a restart may have to build SQLite's index again
    disk.fill()
    with Running(tmp_path, disk.folder / "data", prefix=disk.prefix) as box:
        console = box.console()
        assert state(console) == (1, "boot", "the disk is full")
        assert console.view()["public"]["clock"]["total"] == total
        disk.free()
        assert console.send("console", "resume").status == 200
        assert console.send("console", "next").status == 200
        assert state(console) == (2, None, None)
    assert "Traceback" not in box.log.read_text()


def test_a_full_disk_is_backed_up_with_the_game_that_its_league_has_no_room_for(tmp_path, disk):
    data, out = disk.folder / "data", tmp_path / "stick.zip"
    open_league(tmp_path / "played")
    with Store(tmp_path / "played") as store:
        finish_game(Night(journal=store.journal).seat_all())
    shutil.copytree(tmp_path / "played", disk.outside / "data", dirs_exist_ok=True)
    disk.fill()
    subprocess.run([*disk.prefix, *COMMAND, "backup", out, "--data-dir", data], check=True)
    assert main(["restore", str(out), "--yes", "--data-dir", str(tmp_path / "new")]) == 0
    assert len(open_league(tmp_path / "new").stored_sheets()) == 1


def test_a_read_only_disk_shows_the_game_and_the_league_until_it_is_mended(tmp_path, disk):
    sheet = save(tmp_path / "game.json", called())
    with Running(tmp_path, disk.folder / "data", prefix=disk.prefix) as box:
        box.deal().send("console", "next")
        assert box.command("import", sheet).returncode == 0
    disk.remount("ro")
    with Running(tmp_path, disk.folder / "data", prefix=disk.prefix) as box:
        console = box.console()
        assert state(console) == (2, "boot", "the disk is read-only")
        assert box.client("phone-1").view("seat")["private"]["secret"]["role"]
        assert console.send("console", "resume").code == "not_saved"
        assert len(json.loads(box.command("league", "--json").stdout)) == 10
        disk.remount("rw")
        assert console.send("console", "resume").status == 200
        assert state(console) == (2, None, None)
    assert "Traceback" not in box.log.read_text()


@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_a_box_that_was_stopped_in_good_order_starts_on_a_bad_disk(tmp_path, disk, fault):
    shutil.copytree(FIXTURE, disk.outside / "data")
    if fault == "full":
        disk.fill()
    else:
        disk.remount("ro")
    with Running(tmp_path, disk.folder / "data", prefix=disk.prefix) as box:
        phone = box.client()
        table = phone.view()["public"]
        assert (table["step"]["seat"], table["paused"]) == (1, "storage")
        assert f"the disk is {fault}" in phone.send("visitor", "pair", key=box.key).text
        # The fixture's console is known by a cookie, whose move to a key cannot be saved yet.
        league = phone.get("/league", {"Cookie": f"{RELEASED_COOKIE}=console"})
        assert ("Player 4" in league.text, league.headers["Set-Cookie"]) == (True, None)


def test_a_second_copy_is_refused_and_the_first_plays_on(tmp_path):
    with Running(tmp_path) as box:
        console = box.deal()
        same_data = box.command("serve")
        same_port = box.command("serve", "--data-dir", tmp_path / "other", "--port", box.port)
        assert console.send("console", "next").status == 200
    for refused, cause in ((same_data, "already running"), (same_port, str(box.port))):
        assert refused.returncode == 1
        assert len(refused.stderr.splitlines()) == 1
        assert cause in refused.stderr


@pytest.mark.skipif(not FAKETIME, reason="needs Debian's libfaketime")
def test_a_wall_clock_that_jumps_by_years_moves_no_timer(tmp_path):
    def set_clock(offset):
        (tmp_path / "draft").write_text(offset)
        (tmp_path / "draft").replace(tmp_path / "clock")

    def year_of(client):
        return int(client.get("/healthz").headers["Date"].split()[3])

    set_clock("+0")
    env = {
        "LD_PRELOAD": str(FAKETIME),
        "FAKETIME_TIMESTAMP_FILE": str(tmp_path / "clock"),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "FAKETIME_FORCE_MONOTONIC_FIX": "0",
    }
    with Running(tmp_path, env=env) as box:
        console = box.deal()
        years = [year_of(console)]
        for offset in ("+9y", "-30y"):
            before = console.view()["public"]
            set_clock(offset)
            assert console.send("console", "resume").status == 200  # makes the table look
            eventually(lambda: year_of(console) != years[-1])  # the header is renewed each second
            years.append(year_of(console))
            after = console.view()["public"]
            assert [after[key] for key in ("step", "clock", "paused")] == [
                before[key] for key in ("step", "clock", "paused")
            ]
            for intent in ("call", "next", "deal", "next"):
                assert console.send("console", intent).status == 200
        assert years[1] - years[2] >= 38, "the clock did jump"
        for intent in ("call", "next"):
            console.send("console", intent)
        set_clock("+0")
        games = box.command("league").stdout.split("Recent games\n")[1].splitlines()
    assert len(games) == 3
    assert not any("date unknown" in game for game in games), "no game is before the last one"
