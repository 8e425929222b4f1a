"""Screen readers, keyboards, small screens, and tables with no sound."""

import pytest
from playwright.sync_api import expect

from companion.rules import HouseRules
from tests.support.browser import HUMAN_PACE
from tests.support.night import NAMES, seat
from tests.support.table import Night
from tests.support.tour import tour

IN_SIGHT = """(line) => {
    const [box, paper] = [line, line.closest(".paper")].map((part) => part.getBoundingClientRect());
    return box.top >= paper.top && box.bottom <= Math.min(paper.bottom, innerHeight);
}"""
NOTHING_CUT = """() => [...document.querySelectorAll("html, .board, .subtitle, .chair bdi")]
    .filter((box) => box.scrollHeight > box.clientHeight + 3 || box.scrollWidth > box.clientWidth)
    .map((box) => box.innerText)"""


def reach(night, wanted):
    next(moment for moment, _ in tour(night) if moment == wanted)
    return night


def test_a_screen_reader_reads_the_role_and_the_screen_shows_nothing(open_cafe):
    night = Night().seat_all().deal().to_round_two().finish_turns(until=4)
    phone = open_cafe(night).phone(4)
    page, secret = phone.page, phone.page.locator(".secret")
    reader = page.get_by_role("button", name=phone.words("room.read_aloud"))

    def read():
        page.wait_for_timeout(1000 * HUMAN_PACE)
        reader.dispatch_event("click")  # as a screen reader does, with no finger

    shot = {"mask": [page.locator(".status")]}
    before = page.screenshot(**shot)
    read()
    assert phone.words("game.role_curtis") in secret.aria_snapshot()
    assert page.screenshot(**shot) == before

    night.player(4, "invite", guest=1)
    expect(secret).to_be_empty()
    night.player(4, "ask")
    night.player(1, "answer", role="pilot")
    expect(page.locator(".task[aria-live]")).to_contain_text(phone.words("moves.read_slip"))
    read()
    expect(secret).to_contain_text(phone.words("game.role_pilot"))
    read()
    expect(secret).to_be_empty()


def test_the_keyboard_keeps_its_place_and_a_second_enter_does_nothing(open_cafe):
    night = Night().seat_all().deal().to_round_two().finish_turns(until=4)
    phone = open_cafe(night).phone(4)
    keys, task = phone.page.keyboard, phone.page.locator(".task")
    phone.button("moves.invite").press("Enter")
    expect(task).to_be_focused()
    keys.press("Enter")
    keys.press("Tab")
    expect(phone.page.locator(".pick").first).to_be_focused()
    night.console("next")
    expect(phone.page.locator("main")).to_be_focused()
    night.player(5, "invite", guest=4)
    expect(task).to_be_focused()


@pytest.mark.parametrize(("width", "height"), [(740, 280), (180, 340)])
def test_all_that_curtis_knows_can_be_reached_sideways_and_zoomed_in(open_cafe, width, height):
    night = reach(Night(), "spent")
    phone = open_cafe(night).phone(4, size={"width": width, "height": height})
    with phone.holding("play.peek") as papers:
        assert papers.locator("h2").evaluate(IN_SIGHT)
        phone.page.mouse.move(width / 2, height / 4)
        assert papers.locator("dd").last.evaluate(IN_SIGHT)
    with phone.holding("play.peek") as papers:
        assert papers.locator("h2").evaluate(IN_SIGHT)


def test_the_role_card_follows_the_house_rules_and_lets_the_dead_talk_at_the_end(open_cafe):
    rules = HouseRules(parity="instant", last_stand="both_sides", pilot_expelled="gestapo_wins")
    night = Night(rules=rules).seat_all().deal().to_round_two()
    night.console("expel", seat=2)
    phone = open_cafe(night).phone(2).see("play.out")
    night.console("call")
    expect(phone.text("play.out")).to_be_hidden()
    with phone.holding("play.peek") as papers:
        for key in ("goal_gestapo_parity", "pilot_last_stand", "pilot_expelled", "now_over"):
            expect(papers).to_contain_text(phone.words(f"papers.{key}"))
        expect(papers).not_to_contain_text(phone.words("papers.pilot"))


def test_with_no_sound_every_phone_shows_and_buzzes_the_same(open_cafe):
    night = Night().seat_all(buttons=False).deal().to_round_two().finish_turns()
    cafe = open_cafe(night)
    phones = [cafe.phone(seat).see("room.before_vote") for seat in (1, 7)]
    for phone in phones:
        phone.page.evaluate("() => { buzzes = []; navigator.vibrate = (ms) => buzzes.push(ms) }")
    night.get_ready()
    night.wait_for("ballot")
    for candidate in (1, 2):
        for phone in phones:
            phone.see("room.step_ballot", who=phone.who(candidate))
        night.console("next" if candidate == 1 else "pause")
    for phone in phones:
        phone.see("room.paused")
        assert phone.page.evaluate("buzzes") == [[120], [120], [300, 150, 300]]


def test_the_table_screen_loses_no_text_and_tells_like_names_apart(open_cafe):
    names = (
        "Mohammad Reza",
        "Mohammad Ali",
        "Amirhossein Karimi",
        "Amirhossein Karami",
        *NAMES[4:],
    )
    night = seat(Night(), names)
    cafe = open_cafe(night)
    tv = cafe.tv()

    def check():
        for width, height in ((960, 540), (768, 1024), (1920, 1080)):
            tv.current().page.set_viewport_size({"width": width, "height": height})
            tv.page.evaluate("() => new Promise(requestAnimationFrame)")
            assert tv.page.evaluate(NOTHING_CUT) == [], (night.step.kind, width)

    check()
    for screen, told_apart in ((tv, names[:2]), (cafe.console(), ("M…Reza", "M…Ali"))):
        chairs = screen.page.locator(".chair bdi").all_inner_texts()
        assert chairs[:4] == [*told_apart, "A…arimi", "A…arami"]
    night.console("brief")
    check()
    night.wait_for("lobby").deal().to_round_two().shoot(9)
    night.wait_for("turn").shoot(4)
    night.wait_for("turn").finish_turns()
    check()


def test_a_change_of_language_reaches_the_story(open_cafe):
    night = reach(Night(), "story")
    tv = open_cafe(night).tv().tap("table.sound")
    night.console("settings", settings={"lang": "en"})
    expect(tv.page.locator("html")).to_have_attribute("lang", "en")
    expect(tv.page.locator("body")).to_have_attribute("data-narrating", "on")


def test_a_page_zoomed_by_pinching_shows_the_secret_in_the_part_in_sight(open_cafe):
    # The large card is too long for half the screen in any font.
    phone = open_cafe(Night().seat_all().deal()).phone(4).tap("play.large")
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 2})
    phone.button("play.peek").focus()
    phone.page.keyboard.down("Space")
    assert phone.page.locator(".secret .paper").evaluate("""(paper) => {
        const box = paper.getBoundingClientRect();
        const { offsetLeft, offsetTop, width, height } = visualViewport;
        return width < innerWidth && box.left > offsetLeft - 1 && box.right < offsetLeft + width + 1
            && box.top > offsetTop - 1 && box.bottom < offsetTop + height;
    }""")
    phone.page.keyboard.press("ArrowDown")
    assert phone.page.locator(".secret .paper").evaluate("(paper) => paper.scrollTop") > 0
