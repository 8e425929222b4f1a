"""One idea of today's date."""

from contextlib import closing
from datetime import date

import pytest

from companion.admin import backups
from companion.league import open_league
from companion.store import Store
from tests.support.backups import back_up
from tests.support.devices import WiredNight
from tests.support.owner import OwnedBox


@pytest.fixture
def owned(tmp_path):
    with Store(folder := tmp_path / "data") as store:
        night = WiredNight(journal=store.journal)
        with closing(OwnedBox(folder, night=night, league=open_league(folder))) as owned:
            yield owned


def opens(phone, day, path="/owner"):
    return phone.get(path, headers={"Phone-Time": f"{day}T20:00:00+03:30"})


def test_after_ten_days_off_the_owner_closes_a_season(owned):
    opens(phone := owned.signed_in(), "2090-03-10")
    season = open_league(owned.folder).open_season("Spring", date(2090, 1, 1))
    form = {"season": season, "last_day": "2090/03/20", "confirm": "yes"}
    assert "ends_too_late" in phone.post("/league/season/close", data=form).location
    opens(phone, "2090-03-20", "/league/manage")
    assert "season_closed" in phone.post("/league/season/close", data=form).location


def test_a_stranger_or_an_absurd_clock_changes_nothing(owned):
    opens(owned.signed_in(), "2090-03-10")
    opens(owned.phone(), "2091-01-01", "/")
    assert opens(owned.signed_in(), "1970-01-01").status_code == 200
    assert owned.night.table.today() == date(2090, 3, 10)


def test_a_wrong_date_is_put_right_for_later_starts_and_for_commands(owned, tmp_path):
    opens(owned.signed_in(), "2099-01-01")
    owned.night.seat_all().deal().console("abandon")
    opens(owned.signed_in(), "2090-03-10")
    owned.night.boot()
    assert owned.night.table.today() == date(2090, 3, 10)
    assert back_up(owned.folder, tmp_path / "box.zip") == 0
    with backups.open_backup(tmp_path / "box.zip") as (_, about):
        assert about.made == date(2090, 3, 10)
