"""What restores and resets have replaced."""

from contextlib import closing
from pathlib import Path

import pytest

from companion.admin import backups
from companion.admin.backups import replacing
from companion.league import open_league
from companion.table import StorageError
from tests.support.backups import cards, files, reset
from tests.support.owner import PASSWORD, OwnedBox, says
from tests.support.store import add, called, seated
from tests.support.zips import unzipped


@pytest.fixture
def owned(old):
    with closing(OwnedBox(old, league=open_league(old))) as owned:
        yield owned


@pytest.fixture(params=["with its backup", "with no room for a backup"])
def either_kind(request, monkeypatch):
    def fail(*_):
        raise StorageError("the disk is full")

    if "no room" in request.param:
        monkeypatch.setattr(replacing, "write_backup", fail)


def act(owned, number, what):
    phone, path = owned.signed_in(), f"/owner/backup/replaced/{number}/{what}"
    page = phone.post(path, data={"password": PASSWORD}, follow_redirects=True)
    owned.finish_job(phone)
    owned.restart()
    return page


def test_after_a_second_reset_the_league_is_still_brought_back(owned, old, either_kind):
    standings, printed = open_league(old).standings(), cards(old)
    reset(owned)
    add(open_league(old), called())
    reset(owned)
    assert not open_league(old).standings()
    assert not (old / "cafe").exists()
    page = owned.signed_in().get("/owner/backup")
    assert all(says(page, "owner_backup.copy", number=number) for number in (1, 2))
    act(owned, 1, "restore")
    assert (open_league(old).standings(), cards(old)) == (standings, printed)
    assert (old / "cafe/music/آهنگ.mp3").exists()
    assert owned.upkeep.config.wifi.name == "Naderi"
    assert Path(owned.upkeep.config.profile).read_text() == "[moderator]\nnext = 5"
    assert says(owned.signed_in().get("/owner/backup"), "owner_backup.never")


def test_undoing_a_reset_of_the_settings_keeps_the_games_played_since(owned, old):
    profile = owned.upkeep.config.profile
    reset(owned, "settings")
    add(open_league(old), called())
    standings = open_league(old).standings()
    act(owned, 1, "restore")
    assert (owned.upkeep.config.profile, open_league(old).standings()) == (profile, standings)


def test_deleting_asks_the_password_and_a_second_tap_meets_no_later_copy(owned, old):
    reset(owned)
    assert says(owned.signed_in().post("/owner/backup/replaced/1/delete"), "owner.wrong_password")
    assert says(act(owned, 1, "delete"), "owner_backup.deleted")
    assert not files(old / "replaced")
    reset(owned)
    assert says(act(owned, 1, "delete"), "owner_backup.gone")
    assert [copy.number for copy in backups.list_copies(old)] == [2]


def test_forget_reaches_every_copy_and_leaves_the_rest_of_it(owned, old, either_kind):
    player, *others = (row.name for row in open_league(old).standings())
    reset(owned)
    act(owned, 1, "restore")
    reset(owned)
    act(owned, 3, "restore")
    phone = owned.signed_in()
    phone.post("/owner/backup")
    owned.finish_job(phone)

    def holding_the_name():
        held = files(old / "replaced") | files(old / "uploads")
        for path in [path for path in held if path.suffix == ".zip"]:
            held[path] = b"".join(unzipped(held[path]).values())
        return [path for path, data in held.items() if player.encode() in data]

    assert holding_the_name()
    form = {"id": open_league(old).player(player).id, "change": "forget", "confirm": "yes"}
    assert "done=forget" in phone.post("/league/change", data=form).location
    assert holding_the_name() == []
    act(owned, 1, "restore")
    assert [row.name for row in open_league(old).standings()] == others
    assert (old / "recordings/fa/welcome.wav").exists()


def forget(owned, player):
    form = {"id": player, "change": "forget", "confirm": "yes"}
    assert "done=forget" in owned.signed_in().post("/league/change", data=form).location


@pytest.mark.parametrize("asks", [0, 1])
def test_forget_follows_the_person_when_a_name_has_changed_hands(owned, old, asks):
    rows = open_league(old).standings()
    reset(owned)
    act(owned, 1, "restore")
    league = open_league(old)
    league.rename(rows[0].player, "Someone new")
    league.rename(rows[1].player, rows[0].name)
    forget(owned, rows.pop(asks).player)
    act(owned, 1, "restore")
    assert [row.name for row in open_league(old).standings()] == [row.name for row in rows]


def test_forget_goes_by_the_name_in_a_league_from_before_a_reset(owned, old):
    name, *others = (row.name for row in open_league(old).standings())
    reset(owned)
    add(league := open_league(old), called([name, *seated()[1:]]))
    forget(owned, league.player(name).id)
    assert not owned.owner.news
    act(owned, 1, "restore")
    assert [row.name for row in open_league(old).standings()] == others


@pytest.mark.parametrize("damaged", ["backup.zip", "league.db.damaged-1"])
def test_the_owner_is_told_of_a_copy_that_forget_could_not_read(owned, old, damaged):
    first, second, *_ = open_league(old).standings()
    reset(owned)
    act(owned, 1, "restore")
    forget(owned, first.player)  # which leaves the copy nothing but its backup
    (old / "replaced/1" / damaged).write_text(second.name)
    forget(owned, second.player)
    assert says(owned.signed_in().get("/owner"), "owner_backup.not_forgotten", numbers=1)
