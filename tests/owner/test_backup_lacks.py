"""A backup is whole, or says what it lacks."""

import os
import shutil
from contextlib import closing

from companion.admin import backups
from companion.admin.backups import Lack, contents
from companion.admin.config import read_config
from companion.league import open_league
from tests.support.backups import (
    assert_same_box,
    back_up,
    confirm_restore,
    restore_into,
    send_backup,
)
from tests.support.owner import OwnedBox, says, ticket_on
from tests.support.zips import unzipped


def lacks_of(file):
    with backups.open_backup(file) as (_, about):
        return about.lacks


def test_without_its_stick_it_replaces_no_backup_and_a_restore_keeps_the_setting(
    old, backup, new, tmp_path, capsys
):
    good = backup.read_bytes()
    (tmp_path / "pack").rename(tmp_path / "unplugged")
    assert back_up(old, backup) == 1
    assert "lacks the voice pack" in capsys.readouterr().err
    assert backup.read_bytes() == good
    assert restore_into(new, tmp_path / "box-partial.zip", "--yes") == 0
    assert "lacks the voice pack" in capsys.readouterr().out
    assert read_config(new / "config.toml").voice.pack.resolve() == tmp_path / "pack"


def test_a_broken_settings_file_is_named_from_the_making_to_the_restore(old):
    with closing(OwnedBox(old)) as owned:
        (old / "config.toml").write_text((old / "config.toml").read_text() + "volme = 3\n")
        phone = owned.signed_in()
        phone.post("/owner/backup")
        page = owned.finish_job(phone)
        assert says(page, "owner_backup.lacks_settings")
        with phone.get("/owner/backup/file", query_string=ticket_on(page)) as reply:
            assert "-partial.zip" in reply.headers["Content-Disposition"]
            page = send_backup(owned, phone, reply.data)
        assert says(page, "owner_backup.lacks_settings")
        confirm_restore(owned, phone, page)
        owned.restart()
        assert says(owned.signed_in().get("/owner/backup"), "owner_backup.restored_partly")
        assert owned.upkeep.config.wifi.name == "Naderi"


def test_the_command_backs_up_all_but_the_line_with_the_mistake(old, new, tmp_path):
    (old / "config.toml").write_text((old / "config.toml").read_text() + "volme = 3\n")
    assert back_up(old, tmp_path / "box.zip") == 1
    assert lacks_of(tmp_path / "box.zip") == (Lack("settings"),)
    assert restore_into(new, tmp_path / "box.zip", "--yes") == 0
    assert_same_box(old, new)


def test_no_odd_file_stops_the_league_and_each_is_named(old, new, tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "LARGEST_BACKUP", 1_000_000)
    folder = old / "recordings/fa"
    os.mkfifo(folder / "pipe.wav")
    (folder / "nowhere.wav").symlink_to("gone")
    (folder / "itself").symlink_to("itself")
    (folder / "above").symlink_to("..")
    (folder / os.fsdecode(b"\xd3\xe1.wav")).touch()
    (folder / "back\\slash.wav").touch()
    (folder / "film.mp4").write_bytes(bytes(1_000_000))
    (folder / ".DS_Store").touch()
    os.utime(folder / "welcome.wav", (0, 0))
    (tmp_path / "wiring.toml").unlink()
    assert back_up(old, tmp_path / "box.zip") == 1
    (lack,) = lacks_of(tmp_path / "box.zip")
    assert (lack.what, lack.count, lack.names[0]) == ("files", 7, "profile.toml")
    assert restore_into(new, tmp_path / "box.zip", "--yes") == 0
    assert open_league(new).standings() == open_league(old).standings() != []
    assert [path.name for path in (new / "recordings/fa").iterdir()] == ["welcome.wav"]
    assert read_config(new / "config.toml").profile == "arcade", "or the box would not start"


def test_nor_does_a_damaged_journal(old, tmp_path):
    for path in old.glob("journal.db*"):
        path.write_bytes(b"junk" * 1000)
    assert back_up(old, tmp_path / "box.zip") == 1
    assert lacks_of(tmp_path / "box.zip") == (Lack("cards"),)


def test_whatever_the_box_plays_is_in_it_and_nothing_else_from_the_stick(old, tmp_path):
    for file in ("takes/names/Ali.wav", "pack/holiday/1.mp4", "old/voices/fa/amir.onnx"):
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).write_bytes(b"sound")
    (tmp_path / "pack/en").symlink_to(tmp_path / "takes")
    shutil.move(old / "recordings/fa", tmp_path / "moved")
    (old / "recordings/fa").symlink_to(tmp_path / "moved")
    assert back_up(old, tmp_path / "box.zip") == 0
    assert {name for name in unzipped((tmp_path / "box.zip").read_bytes()) if "/" in name} == {
        "cafe/music/آهنگ.mp3",
        "recordings/fa/welcome.wav",
        "voice-pack/سلام.wav",
        "voice-pack/en/names/Ali.wav",
        "voices/fa/amir.onnx",
    }
