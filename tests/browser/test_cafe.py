"""The café's name and logo, from the owner's phone to where they are seen."""

import re
from contextlib import closing

from PIL import Image
from playwright.sync_api import expect

from companion.admin.config import WiFi
from companion.server.services import Services
from companion.store import logo_file
from companion.voice.audio import save_wav
from tests.support.browser import read_codes
from tests.support.owner import PASSWORD, OwnedBox
from tests.support.server import eventually
from tests.support.table import Night
from tests.support.voice import tone

NAME = "کافه <نادری> و دوستان قدیمی خیابان جمهوری"[:40]


def test_they_reach_the_table_screen(open_cafe, tmp_path):
    Image.new("RGB", (300, 200), "teal").save(tmp_path / "logo.jpg")
    with closing(OwnedBox(tmp_path / "data")) as owned:
        owned.session()
        cafe = open_cafe(owned.night, owned.services)
        tv, phone = cafe.tv(), cafe.screen().go("/owner")
        phone.page.fill("[name=password]", PASSWORD)
        phone.tap("owner.sign_in").tap("owner_cafe.title")
        phone.page.fill("[name='table.cafe_name']", NAME)
        phone.tap("owner_settings.save").see("owner_settings.saved")
        expect(tv.page.locator(".cafe")).to_have_text(NAME)
        expect(tv.page.locator("#logo")).to_be_hidden()

        phone.upload(tmp_path / "logo.jpg", "[accept^=image]")
        phone.see("owner.away_restart")
        owned.upkeep.leaving = None  # as when the box is back
        phone.see("owner_cafe.logo_saved")
        assert (phone.violations(), phone.overflows()) == ([], False)
        expect(tv.go("/table").page.locator("#logo")).to_be_visible()


def test_the_cards_still_fit_their_pages_with_the_longest_names(open_cafe, tmp_path):
    (logo := logo_file(tmp_path)).parent.mkdir()
    Image.new("RGB", (512, 512), "teal").save(logo)
    night = Night(players=12, cafe_name=NAME, table_name=NAME)
    page = open_cafe(night, Services(WiFi("Naderi"), logo=logo)).console().go("/cards").page
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 733, "height": 1062})  # A4, within its margins
    card = page.locator(".seat-card").last
    expect(card).to_contain_text(NAME)
    assert card.locator("img").evaluate("logo => logo.decode().then(() => logo.width)") > 20
    assert card.evaluate("card => card.scrollHeight - card.clientHeight") == 0
    assert len(read_codes(card.screenshot())) == 2
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 2


def test_a_table_screen_that_plays_the_narrator_plays_the_music(open_cafe, tmp_path):
    save_wav(file := tmp_path / "lobby.wav", tone(1))
    tv = open_cafe(Night().seat_all(), Services(music={"lobby": file}.get)).tv()
    tv.page.add_init_script(
        "Audio = class extends Audio { constructor() { super(); window.music = this; } }"
    )
    tv.go("/table").current().tap("table.sound")
    eventually(lambda: tv.page.evaluate("music.currentTime > 0 && !music.paused"))
    tv.night.console("settings", settings={"music": 0})
    eventually(lambda: tv.page.evaluate("music.paused"))
