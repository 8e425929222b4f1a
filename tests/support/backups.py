"""Two boxes' data folders, and a backup that goes from one to the other."""

import shutil
from pathlib import Path

from companion.admin.config import read_config
from companion.cli.main import main
from companion.editions import EDITIONS
from companion.league import open_league
from companion.store import Store, read_parts
from companion.table import restore
from tests.support.devices import WiredNight
from tests.support.owner import PASSWORD, ticket_on

RELEASED = Path(__file__).parents[1] / "fixtures"
CONFIG = """# ours
port = 9000
profile = "../wiring.toml"
[wifi]
name = "Naderi"
[voice]
pack = "../pack"
"""


def old_box(tmp_path):
    """The released version's data, in the middle of a game, with a café's own files."""
    folder = tmp_path / "old"
    shutil.copytree(RELEASED / "data-1", folder)
    (folder / "config.toml").write_text(CONFIG)
    (tmp_path / "wiring.toml").write_text("[moderator]\nnext = 5")
    for file in ("old/recordings/fa/welcome.wav", "pack/سلام.wav", "old/cafe/music/آهنگ.mp3"):
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).write_bytes(b"RIFF" + file.encode())
    return folder


def new_box(tmp_path):
    """Another card, with cards and settings of its own."""
    folder = tmp_path / "new"
    with Store(folder) as store:
        WiredNight(journal=store.journal).devices.close()
    (folder / "config.toml").write_text("shutdown = true\n")
    (folder / "recordings").mkdir()
    (folder / "recordings/mine.wav").touch()
    return folder


def back_up(folder, file):
    return main(["backup", str(file), "--data-dir", str(folder)])


def send_backup(owned, phone, data):
    """The page that asks whether to restore it."""
    phone.post("/owner/restore/file", data=data)
    return owned.finish_job(phone)


def confirm_restore(owned, phone, page):
    phone.post("/owner/restore", data=ticket_on(page) | {"password": PASSWORD})
    return owned.finish_job(phone)


def reset(owned, what="everything"):
    """Until the box is back."""
    phone = owned.signed_in()
    phone.post("/owner/reset", data={"what": what, "password": PASSWORD})
    page = owned.finish_job(phone)
    owned.restart()
    return page


def cards(folder):
    return restore(read_parts(folder), EDITIONS).access.cards


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: path.read_bytes() for path in found}


def restore_into(folder, file, *flags):
    return main(["restore", str(file), "--data-dir", str(folder), *flags])


def assert_same_box(old, new):
    config = read_config(new / "config.toml")
    assert cards(new) == cards(old)
    assert open_league(new).standings() == open_league(old).standings() != []
    assert (config.wifi.name, config.port, config.shutdown) == ("Naderi", 8080, True)
    assert "# ours" in (new / "config.toml").read_text()
    assert Path(config.profile).read_text() == "[moderator]\nnext = 5"
    assert [path.name for path in config.voice.pack.iterdir()] == ["سلام.wav"]
    assert [path.name for path in (new / "recordings").rglob("*.wav")] == ["welcome.wav"]
    assert (new / "cafe/music/آهنگ.mp3").read_bytes() == (old / "cafe/music/آهنگ.mp3").read_bytes()
