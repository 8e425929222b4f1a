from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.server.services import Services
from tests.support.devices import WiredNight


@pytest.fixture
def night():
    night = WiredNight().seat_all(buttons=False)
    yield night
    night.devices.close()


def open_box(open_cafe, night, lang):
    cafe = open_cafe(night, Services(virtual_box=night.simulator))
    cafe.served.console()
    return cafe.screen("console", lang=lang)


def test_one_person_tries_both_kinds_of_pad(open_cafe, night):
    screen = open_box(open_cafe, night, "en").go("/box")
    page, voice = screen.page, screen.page.locator(".voice")
    screen.tap("box.plug")
    for key, line in (("7", "pad_press 1"), ("8", "pad_press 2")):
        page.get_by_role("button", name=key, exact=True).click()
        expect(voice).to_contain_text(line)
    night.wait_for("lobby").deal()

    for key in ("-", "Enter"):
        page.locator(".keys button", has_text=key).click()
    expect(voice).to_contain_text("turn_first 2")
    page.get_by_role("group", name=screen.who(2)).locator(".yes").dblclick()
    expect(voice).to_contain_text("turn_first 3")
    night.finish_turns()
    expect(page.locator(".lamp.eyes_closed")).to_contain_text(": on")


def test_it_is_light_accessible_and_fits_a_phone(open_cafe, night):
    night.deal().simulator.plug(1)
    screen = open_box(open_cafe, night, "fa")
    assert screen.weigh("/box", ".keys") < 120_000
    screen.go("/box").see("box.unplug")
    assert (screen.violations(), screen.overflows()) == ([], False)


def test_with_no_moderator_a_trial_opens_the_pads_and_every_screen_says_so(open_cafe):
    night = WiredNight(moderator=False).seat_all(buttons=False)
    with closing(night.devices):
        screen = open_box(open_cafe, night, "fa").go("/box")
        pad = screen.page.get_by_role("group", name=screen.who(2)).locator(".yes")
        expect(pad).to_be_disabled()
        screen.tap("box.trial_on")
        expect(pad).to_be_enabled()
        night.deal()
        screen.go("/table").see("room.trial").go("/console").see("room.trial")
