"""Not every guest has a current Chromium."""

from playwright.sync_api import expect

from tests.support.other_browsers import CANDIDATE, SEAT, claim_and_vote, webkit
from tests.support.table import Night


def test_a_player_goes_from_the_claim_to_a_counted_vote_in_webkit(tmp_path):
    with webkit(tmp_path) as browser:
        vote = claim_and_vote(browser)
    assert dict(vote.yes)[CANDIDATE] == (SEAT,)


def test_a_browser_that_knows_none_of_the_floors_features_is_told_so_without_a_script(open_cafe):
    night = Night()
    phone = open_cafe(night).screen().go(f"/s/{night.evening.access.cards[0]}")
    expect(phone.text("door.too_old")).to_be_hidden()

    def as_if_unknown(route):
        sheet = route.fetch(url=route.request.url.replace("pi.test", "127.0.0.1")).text()
        for feature in ("overscroll-behavior", "-webkit-backdrop-filter"):
            sheet = sheet.replace(feature, "unknown")
        route.fulfill(body=sheet, content_type="text/css")

    phone.page.route("**/base.css", as_if_unknown)
    phone.page.route("**/*.js", lambda route: route.abort())
    phone.page.reload()
    phone.see("door.too_old")


def test_a_long_press_selects_no_text_but_a_name_can_be_edited(open_cafe):
    phone = open_cafe(Night().seat_all()).phone(1).tap("play.change")
    for words in (phone.page.locator("h1"), phone.page.locator(".cloth strong")):
        words.dblclick()
        assert phone.page.evaluate("getSelection().toString()") == ""
    field = phone.page.get_by_label(phone.words("play.name"))
    field.click(click_count=3)
    assert field.evaluate("field => field.selectionEnd - field.selectionStart") == len("Player 1")
