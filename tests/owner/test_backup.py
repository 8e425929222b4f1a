import errno
import io
import json
import os
import shutil
import zipfile
from contextlib import closing
from datetime import date
from itertools import count
from pathlib import Path

import pytest

from companion.admin import backups
from companion.admin.backup_reminder import note_backup
from companion.admin.config import config_with_flags, read_config
from companion.cli.main import main
from companion.league import open_league
from companion.owner import backup as backup_pages
from companion.store import Store, read_parts
from tests.support.backups import (
    RELEASED,
    assert_same_box,
    cards,
    confirm_restore,
    files,
    restore_into,
    send_backup,
)
from tests.support.devices import WiredNight
from tests.support.owner import PASSWORD, OwnedBox, says, ticket_on
from tests.support.table import ROLES
from tests.support.zips import through_a_mac, unzipped, zipped


def test_a_backup_brings_up_a_new_card_as_the_same_box_and_what_it_replaces_is_kept(
    old, backup, new
):
    replaced = cards(new)
    assert restore_into(new, backup) == 1  # no terminal to ask
    assert cards(new) == replaced
    assert restore_into(new, backup, "--yes") == 0
    assert_same_box(old, new)
    assert cards(new / "replaced/1") == replaced
    assert restore_into(new, new / "replaced/1/backup.zip", "--yes") == 0
    assert cards(new) == replaced
    assert (new / "recordings/mine.wav").exists()


def test_a_backup_that_a_mac_has_zipped_again_is_the_same_backup(old, backup, new):
    backup.write_bytes(through_a_mac(backup.read_bytes()))
    assert restore_into(new, backup, "--yes") == 0
    assert_same_box(old, new)


def test_the_first_format_still_restores(tmp_path):
    assert restore_into(tmp_path / "card", RELEASED / "backup-1.zip", "--yes") == 0
    assert cards(tmp_path / "card") == cards(shutil.copytree(RELEASED / "data-1", tmp_path / "was"))
    assert open_league(tmp_path / "card").standings() == open_league(tmp_path / "was").standings()


def test_two_games_in_play_that_differ_in_their_roles_give_the_same_backup(tmp_path):
    held = []
    open_league(tmp_path / "a")  # a league has a random identity
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    for name, roles in (("a", ROLES), ("b", ROLES[::-1])):
        with Store(tmp_path / name) as store:
            night = WiredNight(roles=roles, journal=store.journal).seat_all().deal()
            night.devices.close()
            assert (
                main(["backup", str(tmp_path / "out.zip"), "--data-dir", str(tmp_path / name)]) == 0
            )
        with zipfile.ZipFile(tmp_path / "out.zip") as archive:
            held.append({name: archive.read(name) for name in archive.namelist()})
    assert held[0] == held[1]
    assert night.evening.access.console_key.encode() not in b"".join(held[0].values())


def test_a_backup_is_never_written_over_another_kind_of_file(old):
    league = (old / "league.db").read_bytes()
    assert main(["backup", str(old / "league.db"), "--data-dir", str(old)]) == 1
    assert (old / "league.db").read_bytes() == league


def rezipped(backup, **changes):
    out = io.BytesIO()
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(out, "w") as archive:
        for name, data in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if data is not None:
                archive.writestr(name, data(old.read(name)) if callable(data) else data)
    return out.getvalue()


def flipped(data):
    at = data.index(b"Naderi")
    return data[:at] + b"M" + data[at + 1 :]


def newer_league(data):
    return data[:60] + (99).to_bytes(4) + data[64:]


BAD = {
    "empty": (lambda file: b"", "not a backup"),
    "bzip2": (lambda file: zipped(unzipped(file.read_bytes()), zipfile.ZIP_BZIP2), "cut short"),
    "a file as a folder": (lambda file: rezipped(file, **{"recordings/fa": b""}), "not a backup"),
    "cut": (lambda file: file.read_bytes()[:-30], "cut short"),
    "a flipped bit": (lambda file: flipped(rezipped(file)), "cut short"),
    "a cut league": (lambda file: rezipped(file, **{"league.db": lambda d: d[:5000]}), "cut short"),
    "another zip": (lambda file: rezipped(file, **{"backup.json": None}), "not a backup"),
    "a way out": (lambda file: rezipped(file, **{"recordings/../../x": b""}), "not a backup"),
    "a password": (lambda file: rezipped(file, **{"owner.password": b""}), "not a backup"),
    "newer": (
        lambda file: rezipped(
            file, **{"backup.json": lambda d: json.dumps(json.loads(d) | {"format": 2})}
        ),
        "newer release",
    ),
    "a newer league": (lambda file: rezipped(file, **{"league.db": newer_league}), "newer release"),
    "newer settings": (
        lambda file: rezipped(file, **{"config.toml": b"format = 2"}),
        "newer release",
    ),
}


def test_a_bad_file_is_refused_with_its_reason_and_changes_nothing(backup, new, tmp_path, capsys):
    before = files(new)
    for what, (spoil, reason) in BAD.items():
        (tmp_path / "bad.zip").write_bytes(spoil(backup))
        assert restore_into(new, tmp_path / "bad.zip", "--yes") == 1, what
        assert reason in capsys.readouterr().err, what
        assert files(new) == before, what


def test_the_command_leaves_a_running_box_alone(backup, new, capsys):
    with Store(new):
        assert restore_into(new, backup, "--yes") == 1
    assert "already running" in capsys.readouterr().err


def test_a_restore_cut_off_at_any_rename_is_finished_by_the_next_start(
    old, backup, new, monkeypatch
):
    class PowerCut(BaseException):
        pass

    config, replaced = config_with_flags({"data_dir": new}), cards(new)
    backups.unpack_backup(backup, config, new / "config.toml")
    backups.commit(config, new / "config.toml", date(2026, 3, 21))
    ready, rename = shutil.copytree(new, new.with_name("ready")), Path.rename
    monkeypatch.setattr(os, "fsync", lambda _: None)
    for cut_at in count():
        renames = count()

        def failing(path, to, renames=renames, cut_at=cut_at):
            if next(renames) == cut_at:
                raise PowerCut
            return rename(path, to)

        shutil.rmtree(new)
        shutil.copytree(ready, new)
        try:
            with monkeypatch.context() as patch:
                patch.setattr(Path, "rename", failing)
                backups.finish_restore(new, new / "config.toml")
            break
        except PowerCut:
            backups.finish_restore(new, new / "config.toml")
        assert_same_box(old, new)
        assert backups.take_news(new).key == "owner_backup.restored"
        assert cards(new / "replaced/1") == replaced
        assert (new / "replaced/1/config.toml").read_text() == "shutdown = true\n"
    assert cut_at > 8


def test_the_page_restores_only_after_showing_the_file_and_asking_the_password(old, backup, new):
    with closing(OwnedBox(new)) as owned:
        phone = owned.signed_in()
        phone.post("/owner/restore/file", data=backup.read_bytes()[:-30])
        assert says(owned.finish_job(phone), "owner_backup.cut")
        phone.post("/owner/restore/file", data=backup.read_bytes())
        page = owned.finish_job(phone)
        assert says(page, "owner_backup.do_restore")
        assert says(phone.post("/owner/restore", data=ticket_on(page)), "owner.wrong_password")
        assert not (new / "restore.pending").exists()
        assert says(phone.get("/owner/backup"), "owner_backup.waiting")
        assert says(confirm_restore(owned, phone, page), "owner.away_restart")
        owned.boot()  # as after a power cut
        phone = owned.phone()
        page = phone.post("/owner", data={"password": PASSWORD}, follow_redirects=True)
        assert says(page, "owner_backup.restored")
        assert not says(phone.get("/owner"), "owner_backup.restored")
        assert not says(phone.get("/owner/backup"), "owner_backup.waiting")
    assert_same_box(old, new)


def test_a_phone_does_not_confirm_the_backup_that_another_has_sent_since(backup, new):
    with closing(OwnedBox(new)) as owned:
        mine, other = owned.signed_in(), owned.signed_in()
        waiting = mine.post("/owner/restore/file", data=backup.read_bytes()).location
        named = ticket_on(owned.finish_job(mine))
        send_backup(owned, other, (RELEASED / "backup-1.zip").read_bytes())
        assert says(mine.get(waiting), "owner.changed_since")
        page = mine.post("/owner/restore", data=named | {"password": PASSWORD})
        assert says(page, "owner.changed_since")
        assert (owned.upkeep.leaving, owned.lock.work) == (None, None)


@pytest.mark.parametrize("what", ["settings", "everything"])
def test_a_reset_asks_the_password_and_keeps_the_wifi(old, what):
    with closing(OwnedBox(old)) as owned:
        phone = owned.signed_in()
        assert says(phone.post("/owner/reset", data={"what": what}), "owner.wrong_password")
        phone.post("/owner/reset", data={"what": what, "password": PASSWORD})
        owned.finish_job(phone)
    backups.finish_restore(old, old / "config.toml")
    assert backups.take_news(old).key == "owner_backup.was_reset"
    config = read_config(old / "config.toml")
    assert (config.profile, config.port, config.wifi.name) == ("arcade", 9000, "Naderi")
    assert bool(read_parts(old)) == bool(open_league(old).standings()) == (what == "settings")


def fill(folder, monkeypatch):
    """From now on, no new file fits under this folder."""
    make = os.open

    def full(path, flags, *arguments, **options):
        if flags & os.O_CREAT and Path(path).is_relative_to(folder) and not Path(path).exists():
            raise OSError(errno.ENOSPC, "No space left on device")
        return make(path, flags, *arguments, **options)

    monkeypatch.setattr(os, "open", full)


def test_a_full_card_is_backed_up_by_the_page_and_by_the_command(old, new, tmp_path, monkeypatch):
    (memory := tmp_path / "memory").mkdir()
    monkeypatch.setattr(backup_pages, "IN_MEMORY", memory)
    open_league(old)
    with closing(OwnedBox(old)) as owned:
        phone = owned.signed_in()
        fill(old, monkeypatch)
        assert main(["backup", str(tmp_path / "stick.zip"), "--data-dir", str(old)]) == 0
        for _ in range(2):
            phone.post("/owner/backup")
            page = owned.finish_job(phone)
            assert says(page, "owner_backup.ready")
        assert len(list(memory.iterdir())) == 1
        with phone.get("/owner/backup/file", query_string=ticket_on(page)) as reply:
            (tmp_path / "phone.zip").write_bytes(reply.data)
        assert restore_into(new, tmp_path / "phone.zip", "--yes") == 0
        assert_same_box(old, new)

        fill(memory, monkeypatch)
        phone.post("/owner/backup")
        assert says(owned.finish_job(phone), "owner_backup.cannot_make")
        assert list(memory.iterdir()) == []


def test_the_reminder_comes_a_month_after_she_says_that_she_has_the_file_by_the_phones_date(laptop):
    phone = laptop.signed_in()

    def menu(day):
        return phone.get("/owner", headers={"Phone-Time": f"{day}T12:00:00+03:30"})

    menu("2031-01-01")
    phone.post("/owner/backup")
    earlier = ticket_on(laptop.finish_job(phone))
    phone.post("/owner/backup")
    named = ticket_on(laptop.finish_job(phone))
    with (
        phone.get("/owner/backup/file", query_string=named) as reply,
        zipfile.ZipFile(io.BytesIO(reply.data)) as archive,
    ):
        assert archive.testzip() is None
    assert says(phone.post("/owner/backup/received", data=earlier), "owner.changed_since")
    assert says(menu("2031-01-01"), "owner_backup.never")
    phone.post("/owner/backup/received", data=named)
    assert not says(menu("2031-01-01"), "owner_backup.never")
    assert says(menu("2030-01-01"), "owner_backup.never"), "dated by a clock that was wrong"
    assert not says(menu("2031-01-30"), "owner_backup.overdue", days=29)
    assert says(menu("2031-01-31"), "owner_backup.overdue", days=30)


def test_the_console_is_told_after_a_month_with_no_backup(laptop, monkeypatch):
    def due(day):
        monkeypatch.setattr(laptop.night.table, "today", lambda: date.fromisoformat(day))
        laptop.announcer.tick()
        return laptop.upkeep.overview.conditions.get("backup_due", False)

    assert [due(day) for day in ("2031-01-01", "2031-01-30", "2031-01-31")] == [False, False, True]
    note_backup(laptop.folder, date(2031, 2, 1))
    assert [due(day) for day in ("2031-02-01", "2031-03-03")] == [False, True]
