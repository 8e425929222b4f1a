"""What only a browser shows of the Reinhart edition. Reinhart is in seat 2."""

import re

from playwright.sync_api import expect

from companion.editions import Role
from companion.editions.reinhart import Guess
from tests.support.rules import DOCTOR, KESSLER
from tests.support.table import Night

SMALL = {"width": 360, "height": 680}


def at_night(**settings):
    night = Night(edition="reinhart", **settings).seat_all(buttons=False).deal().to_round_two()
    night.finish_turns().get_ready()
    return night.wait_for("guess")


def guess(screen, seat, role):
    screen.send(screen.page.locator(f'button[data-seat="{seat}"]'))
    screen.send(screen.page.locator(f'[data-role="{role}"]'))


def test_every_phone_has_the_same_night_and_reinharts_taps_count(open_cafe):
    night = at_night(players=12)
    cafe = open_cafe(night)
    reinhart, other = (cafe.phone(seat, size=SMALL) for seat in (2, KESSLER))
    drawn = []
    for phone in (reinhart, other):
        guess(phone, DOCTOR, "doctor")
        expect(phone.page.locator('[aria-pressed="true"]')).to_have_count(2)
        dark = phone.page.locator(".dark")
        assert dark.evaluate("box => box.scrollHeight <= box.clientHeight")
        # Each has its own clock, and lists the other in its own place.
        own = r'<div[^>]*role="timer".*?</div>|<button[^>]*data-seat="[12]".*?</button>'
        drawn.append(re.sub(own, "", dark.inner_html()))
    assert drawn[0] == drawn[1]
    assert reinhart.violations() == []
    guess(other, 4, "curtis")
    assert night.wait_for("verdict").evening.dealt.sheet.moves[-1] == Guess(DOCTOR, Role.DOCTOR)


def test_the_moderator_enters_a_pointed_guess(open_cafe):
    night = at_night()
    guess(open_cafe(night).console(size=SMALL), DOCTOR, "doctor")
    assert night.wait_for("verdict").evening.dealt.sheet.moves[-1] == Guess(DOCTOR, Role.DOCTOR)
