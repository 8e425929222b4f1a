"""What only a browser shows of the league: the question at a seat, the phone's date, a picture."""

import base64
import io
from datetime import datetime, timedelta

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.league import open_league, write_archive
from companion.server.services import Services
from tests.support.night import NAMES
from tests.support.server import eventually
from tests.support.store import DataFolder, add, called, results, seated
from tests.support.table import Night


@pytest.fixture
def league(tmp_path):
    with DataFolder(tmp_path) as store:
        add(store.league, called(NAMES, best=4))
        yield store.league


@pytest.fixture
def cafe(open_cafe, league):
    return open_cafe(Night(), Services(league=league, uploads=league.folder / "uploads"))


def test_a_known_name_is_asked_about_and_a_namesake_picks_another(cafe):
    night, phone = cafe.night, cafe.screen()
    phone.go(f"/s/{night.evening.access.cards[0]}").page.locator("[name=name]").fill("مريم")
    phone.tap("door.claim").see("regular.ask_own", name="مریم")
    assert phone.violations() == []
    phone.tap("regular.no_own").see("regular.own_name").tap("regular.change")
    expect(phone.page.locator("[name=name]")).to_be_focused()
    assert not night.evening.occupant(1).confirmed
    phone.tap("door.claim").do("regular.yes_own")
    assert night.evening.occupant(1).name == "مریم"


def test_the_console_tells_the_box_its_date_and_zone(cafe):
    cafe.served.console()
    console = cafe.screen("console")
    session = console.context.new_cdp_session(console.page)
    session.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tehran"})
    console.page.clock.set_system_time(datetime.fromisoformat("2027-01-20T21:00:00+00:00"))
    console.go("/console")
    eventually(lambda: console.current() and cafe.night.evening.live.time_told)
    told = cafe.night.evening.live.time_told.time
    assert (str(told.date()), told.utcoffset()) == ("2027-01-21", timedelta(hours=3.5))


def test_a_past_story_is_stepped_through_and_drawn_with_its_portraits(cafe):
    phone = cafe.screen().go("/league/game/1").tap("story.next").tap("league.picture")
    link = phone.page.locator("#save[href]").get_attribute("href")
    picture = Image.open(io.BytesIO(base64.b64decode(link.split(",")[1]))).convert("RGB")
    counts = {colour: count for count, colour in picture.getcolors(2**24)}
    assert (picture.width, picture.height > 1400) == (1080, True)
    assert counts[0xBB, 0xA5, 0x7A] > 10_000, "the portraits' ground"
    assert counts[0xF3, 0xE9, 0xD2] > 3_000, "the names"


def test_a_namesake_is_asked_about_in_plain_view_and_the_import_is_undone(cafe, league, tmp_path):
    add(other := open_league(tmp_path / "other"), called(seated(مریم=4), table="میز ۲"))
    with (file := tmp_path / "games.zip").open("wb") as out:
        write_archive(other, out)
    console = cafe.console().go("/league/import")
    console.upload(file)
    console.see("league.names_same").tap("league.import_confirm").see("league.names_same")
    assert (console.violations(), console.overflows()) == ([], False)
    console.page.get_by_label(console.words("league.name_is_new")).check()
    console.tap("league.import_confirm").see("league.import_added", n=1)
    assert results(league)["مریم ۲"] == (1, 1)
    console.tap("league.imports_link").page.get_by_role("checkbox").first.check()
    console.press(console.button("league.undo_import").first)
    console.see("league.done_import_undone")
    assert "مریم ۲" not in results(league)
