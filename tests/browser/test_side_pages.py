"""The rules and the league, in a browser."""

import math

import pytest
from playwright.sync_api import expect

from companion.rules import HouseRules
from companion.server.services import Services
from tests.support.night import ODD_NAMES, seat
from tests.support.store import DataFolder, add, called, results
from tests.support.table import Night

BUDGET = 120_000


@pytest.fixture
def league(tmp_path):
    with DataFolder(tmp_path) as store:
        crowd = [*ODD_NAMES, *(f"بازیکن {number}" for number in range(28))]
        add(store.league, *(called(crowd[first : first + 10]) for first in range(0, 31, 3)))
        yield store.league


@pytest.mark.parametrize(
    "path", ["/rules", "/manual/player", "/league", "/league/player?name=" + "W" * 40]
)
def test_each_page_is_light_fits_and_passes_axe(open_cafe, league, path):
    night = seat(Night(rules=HouseRules(parity="instant")))
    night.visitor("phone-1", "pair", key=night.evening.access.console_key)
    phone = open_cafe(night, Services(league=league)).screen("phone-1")
    assert phone.weigh(path, "h1") < BUDGET
    phone.go(path)
    phone.page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    assert not phone.overflows()
    assert phone.violations() == []
    phone.page.get_by_role("link", name="English").click()
    expect(phone.page.locator("html")).to_have_attribute("lang", "en")
    assert not phone.overflows()


def test_the_console_merges_two_names_after_a_question(open_cafe, league):
    cafe = open_cafe(Night(), Services(league=league))
    console = cafe.console().go("/league?find=jo")
    console.page.get_by_role("link", name="Jo").click()
    console.page.get_by_label(console.words("league.ask_merge")).fill("بازیکن ۲۷")
    console.tap("league.do_merge").see("league.effect_merge")
    assert console.violations() == []
    assert "Jo" in results(league)
    console.tap("league.do_merge").see("league.done_merge")
    assert "Jo" not in results(league)
    assert results(league)["بازیکن 27"][0] == 4


def test_a_player_who_reads_the_rules_stays_seated_and_is_called_back(open_cafe):
    night = seat(Night())
    night.box("phones", seats=[])
    phone = open_cafe(night, phone_silence=math.inf).screen("phone-3")
    with phone.page.expect_response("**/api/ping"):
        phone.go("/rules")
    assert night.table.snapshot.overview.phones == {3}
    night.console("deal", confirm=True)
    phone.see("play.peek")
