"""Upkeep and play exclude each other."""

import subprocess
import sys
import threading
from contextlib import closing
from datetime import date

import pytest

from companion.admin import backups, lock
from companion.admin.config import config_with_flags
from companion.admin.system import System, UpdateState
from companion.cli.main import main
from companion.league import open_league
from companion.rules import sheet_text
from companion.store import Busy
from companion.store.upkeep_lock import outside_upkeep
from companion.table import BOX, Cue, Intent
from tests.support.backups import confirm_restore, send_backup
from tests.support.owner import PASSWORD, OwnedBox, says, ticket_on
from tests.support.store import add, called
from tests.support.table import refusal

CAFE = {"mode": "cafe", "name": "Cafe", "password": "saffron-and-tea", "country": "ir"}


def assert_locked(owned, work):
    assert owned.lock.work == work
    with pytest.raises(Busy):
        add(open_league(owned.folder), called())
    night = owned.night
    if not night.evening.is_taken(1):
        night.seat_all()
    assert night.evening.live.conditions["upkeep"] == work
    assert [refusal(night.console, start) for start in ("deal", "practise")] == ["upkeep"] * 2
    night.runner.ask(Intent("next", BOX, night.evening.step.id))
    assert (night.evening.in_game, night.evening.live.speech.cues) == (False, (Cue("box_upkeep"),))


def assert_free(owned):
    assert owned.lock.work is None
    add(open_league(owned.folder), called())
    if not owned.night.evening.is_taken(1):
        owned.night.seat_all()
    assert owned.night.deal().evening.in_game


def test_a_restore_holds_the_lock_from_the_yes_until_the_box_is_back(backup, new, monkeypatch):
    go_on, commit = threading.Event(), backups.commit
    monkeypatch.setattr(backups, "commit", lambda *given: go_on.wait(60) and commit(*given))
    with closing(OwnedBox(new)) as owned:
        phone = owned.signed_in()
        page = send_backup(owned, phone, backup.read_bytes())
        assert owned.lock.work is None
        phone.post("/owner/restore", data=ticket_on(page) | {"password": PASSWORD})
        assert_locked(owned, "restore")
        go_on.set()
        owned.finish_job(phone)
        owned.announcer.tick()
        assert_locked(owned, "restore")
        owned.restart()
        assert_free(owned)


def test_one_that_fails_lets_go(backup, new, monkeypatch):
    monkeypatch.setattr(backups, "commit", lambda *_: 1 / 0)
    with closing(OwnedBox(new)) as owned:
        phone = owned.signed_in()
        page = confirm_restore(owned, phone, send_backup(owned, phone, backup.read_bytes()))
        assert says(page, "owner.failed")
        assert_free(owned)


def test_a_network_trial_holds_it_through_a_restart_until_it_runs_out(box, pi):
    phone = box.signed_in()
    phone.post("/owner/network", data=CAFE | {"country": "zz"})
    assert box.lock.work is None
    phone.post("/owner/network", data=CAFE)
    assert_locked(box, "network")
    assert says(phone.post("/owner/reset", data={"password": PASSWORD}), "owner.busy_network")
    box.boot()
    box.announcer.tick()
    assert_locked(box, "network")
    pi.wait(140)
    box.announcer.tick()
    assert_free(box)


def test_a_release_on_trial_holds_it_until_it_is_kept(box):
    states = [UpdateState("2.0.0", "2.0.0", None, None)]

    class Launcher(System):
        def update(self):
            return states[-1]

    box.system = Launcher()
    box.boot()
    box.announcer.tick()
    assert_locked(box, "update")
    states.append(UpdateState("2.0.0", None, "2.0.0", "kept"))
    box.announcer.tick()
    assert_free(box)


def test_a_deal_just_before_the_table_is_told_of_the_lock_wins(laptop, monkeypatch):
    take = laptop.lock.take
    monkeypatch.setattr(laptop.lock, "take", lambda work: (laptop.night.deal(), take(work)))
    laptop.night.seat_all()
    page = laptop.signed_in().post("/owner/reset", data={"password": PASSWORD})
    assert says(page, "owner.in_game")
    assert (laptop.lock.work, laptop.owner.jobs.latest) == (None, None)


def test_upkeep_does_not_begin_during_an_import(laptop, monkeypatch):
    monkeypatch.setattr(lock, "PATIENCE_SECONDS", 0)
    with outside_upkeep(laptop.folder):
        page = laptop.signed_in().post("/owner/reset", data={"password": PASSWORD})
    assert says(page, "owner.busy")
    assert_free(laptop)


def test_a_command_finishes_a_killed_restore_before_it_adds_a_game(old, backup, new, tmp_path):
    config = config_with_flags({"data_dir": new})
    backups.unpack_backup(backup, config, new / "config.toml")
    backups.commit(config, new / "config.toml", date(2026, 3, 21))
    with pytest.raises(Busy):
        add(open_league(new), called())
    (tmp_path / "game.json").write_text(sheet_text(called()))
    assert main(["import", str(tmp_path / "game.json"), "--data-dir", str(new)]) == 0
    backups.finish_restore(new, new / "config.toml")
    assert len(open_league(new).stored_sheets()) == len(open_league(old).stored_sheets()) + 1


RESET_ON_A_FULL_DISK = """
import os, sys
from datetime import date
from pathlib import Path
from companion.admin import backups
from companion.admin.config import Config
from companion.admin.messages import Problem
from companion.league import open_league
from companion.store import Store

folder = Path(sys.argv[1])
config, file = Config(data_dir=folder), folder / "config.toml"

def leave_free(size):
    disk = os.statvfs(folder)
    with (folder.parent / "filler").open("ab") as filler:
        filler.write(bytes(disk.f_bavail * disk.f_frsize - size))

def reset():
    backups.unpack_defaults(config, file, everything=True)
    backups.commit(config, file, date(2026, 3, 21))

open_league(folder)
leave_free(24 * 1024)
try:
    reset()
except Problem as problem:
    print(problem.message.key, (folder / "restore.pending").exists())
(folder.parent / "filler").unlink()
reset()
leave_free(0)
backups.finish_restore(folder, file)
with Store(folder) as store:
    print(store.journal.trouble(), open_league(folder).standings())
"""


def test_a_reset_is_refused_on_a_full_disk_and_one_that_was_decided_has_room_to_start(disk):
    disk.remount("size=8m")
    command = [*disk.prefix, sys.executable, "-c", RESET_ON_A_FULL_DISK, disk.folder / "data"]
    said = subprocess.check_output(command, text=True)
    assert said.splitlines() == ["owner_backup.no_room False", "None []"]
