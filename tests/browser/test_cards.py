"""The printed sheet."""

import re
from types import SimpleNamespace

from companion.server.links import link_path
from companion.server.routes.cards import wifi_text
from companion.server.services import Services
from tests.support.browser import read_codes
from tests.support.table import Night

WIFI = SimpleNamespace(name='Café; "<b>"', password="a:b,c\\d")


def test_a_wifi_code_escapes_its_fields():
    assert wifi_text(WIFI) == r"WIFI:T:WPA;S:Café\; \"<b>\";P:a\:b\,c\\d;;"
    assert wifi_text(SimpleNamespace(name="Open", password="")) == "WIFI:T:nopass;S:Open;;"


def test_twelve_cards_print_on_two_pages_and_go_stale_or_void(open_cafe):
    night = Night(players=12)
    night.runner.report("address", "192.168.4.1:8080")
    cafe = open_cafe(night, Services(wifi=WIFI))
    console = cafe.console().go("/cards")
    card = night.evening.access.cards[11]
    codes = read_codes(console.page.locator(".seat-card").last.screenshot())
    assert set(codes) == {wifi_text(WIFI), "http://192.168.4.1:8080" + link_path("s", card)}
    assert console.violations() == []

    with console.page.expect_response("**/sealed"):
        pdf = console.page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2
    night.runner.report("address", "192.168.1.20:8080")
    console.go("/console").see("trouble.cards_stale")
    console.tap("console.more").tap("more.void_cards").do("console.confirm")
    cafe.screen().go(f"/s/{card}").see("door.bad_link")
