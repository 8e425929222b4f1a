"""The role card is large for the first look, and small and dim after it."""

import io

from PIL import Image, ImageStat
from playwright.sync_api import expect

from tests.support.table import Night


def look(phone):
    """The card's text, height and number of portraits, and the brightness of the whole screen."""
    with phone.holding("play.peek") as secret:
        card = secret.locator(".papers")
        expect(card).to_be_visible()
        glow = ImageStat.Stat(Image.open(io.BytesIO(phone.page.screenshot())).convert("L")).mean[0]
        portraits = card.locator(".portrait").count()
        return card.text_content(), card.bounding_box()["height"], portraits, glow


def test_the_card_is_discreet_after_the_first_look_unless_asked_for_large(open_cafe):
    night = Night().seat_all(buttons=False)
    night.console("deal")
    phone = open_cafe(night).phone(8)
    text, large, portraits, bright = look(phone)
    assert portraits == 1
    assert phone.words("papers.goal_live") in text
    assert phone.words("papers.pilot") not in text, "the pilot is not warned against killing him"

    phone.look().do("play.roles").see("play.large")
    text, small, portraits, dim = look(phone)
    assert phone.words("game.role_pilot") in text
    assert phone.words("papers.goal_live") in text
    assert portraits == 0
    assert small < large / 2.5
    assert dim < bright / 10

    assert look(phone.tap("play.large"))[1:3] == (large, 1)
