"""Stepping through the story, on a phone and on a TV."""

import pytest
from playwright.sync_api import expect

from companion.rules import Call, Shoot, Talk, Vote
from tests.support.night import long_story, play, reveal, seat, told
from tests.support.table import Night

BUDGET = 120_000
MOVES = Talk(2, 9, arm=True), Shoot(3, 4), Vote(((3, (5, 6, 7, 8, 10)),)), Call()
# Whatever is cut off, or needs scrolling, at each step of a TV's round.
CUT_OFF = """[".story-cast", ".story-moments", ".story-beats > li"]
.flatMap((parts) => [...document.querySelectorAll(parts)]).flatMap((part, index) => {
  const beat = part.matches("li");
  const boxes = [document.documentElement, part];
  const cut = boxes.some((box) => box.scrollHeight > box.clientHeight + 1);
  const column = document.querySelector(".story-column.current").getBoundingClientRect();
  const atMiddle = document.elementFromPoint(column.x + column.width / 2, column.y + 20);
  const hidden = beat && !atMiddle?.closest(".story-column.current");
  document.querySelector('[data-go="1"]').click();
  return cut || hidden ? [index] : [];
})"""


def shown(screen):
    return screen.page.locator(".story-beats > li:visible")


@pytest.mark.parametrize(("lang", "onwards"), [("fa", "ArrowLeft"), ("en", "ArrowRight")])
def test_stepping_by_button_key_and_picture(open_cafe, lang, onwards):
    phone = open_cafe(told(*MOVES, lang=lang)).phone(1)
    expect(shown(phone)).to_have_class("card is-recognition current")
    phone.tap("story.next")
    expect(shown(phone)).to_have_class("card is-talk current")
    phone.page.keyboard.press(onwards)
    expect(shown(phone)).to_contain_text(phone.words("story.line_shoot", shooter="P3", target="P4"))
    phone.page.keyboard.press("End")
    expect(shown(phone)).to_have_class("card is-end current")
    phone.page.locator(".story-column.is-vote").click()
    expect(shown(phone).locator("td.yes")).to_have_count(5)
    phone.tap("story.show_all")
    expect(shown(phone)).to_have_count(6)
    assert phone.violations() == []


def test_a_tv_walks_through_the_game_until_it_is_paused(open_cafe):
    tv = open_cafe(told(*MOVES)).tv()
    tv.page.clock.install()
    tv.page.reload()
    expect(tv.page.locator(".story-cast")).to_be_visible()
    expect(tv.page.locator(".story-moments .card").first).to_be_attached()
    tv.page.clock.fast_forward(21_000)
    tv.see("review.title_turn")
    tv.page.clock.fast_forward(26_000)
    expect(shown(tv)).to_have_count(1)
    tv.tap("story.pause")
    paused_at = shown(tv).get_attribute("data-place")
    tv.page.clock.fast_forward(60_000)
    expect(shown(tv)).to_have_attribute("data-place", paused_at)
    assert tv.violations() == []


@pytest.mark.parametrize(("players", "lang"), [(8, "en"), (12, "fa")])
def test_a_long_game_with_odd_names_fits_and_is_light(open_cafe, players, lang):
    cafe = open_cafe(long_story(players, lang=lang))
    phone = cafe.screen()
    assert phone.weigh("/story", ".stepping") < BUDGET
    assert not phone.go("/story").tap("story.show_all").overflows()
    phone.page.locator(".review-picks button").first.click()
    expect(phone.page.locator(".review-strips")).to_be_visible(timeout=60_000)
    assert not phone.overflows()
    tv = cafe.tv()
    expect(tv.page.locator(".story-moments .card").first).to_be_attached()
    tv.tap("story.pause").page.keyboard.press("Home")
    assert tv.page.evaluate(CUT_OFF) == []


def test_a_phone_opens_its_own_review_and_the_console_is_given_a_suggestion(open_cafe):
    cafe = open_cafe(told(*MOVES))
    phone = cafe.phone(5).see("review.did_vote", name="P5", target="P3")
    assert phone.violations() == []
    phone.page.locator(".review-picks button").nth(2).click()
    phone.see("review.choices", name="P3")
    cafe.console().see("review.best", name="P5", right=1, total=1)


def test_the_page_of_its_own_comes_and_goes_with_the_story(open_cafe):
    night = play(seat(Night()).deal(), Call())
    cafe = open_cafe(night)
    visitor = cafe.screen().go("/story").see("story.not_yet")
    reveal(night)
    visitor.see("story.cast")
    player = cafe.screen("phone-1").go("/story")
    night.console("brief")
    visitor.see("story.not_yet")
    player.page.wait_for_url("**/play")


def test_a_story_that_does_not_arrive_is_asked_for_again(open_cafe):
    night = play(seat(Night()).deal(), Call())
    phone = open_cafe(night).phone(1)
    for part in ("story/panel?*", "story.css"):
        phone.page.route(f"**/{part}", lambda route: route.abort(), times=1)
    reveal(night)
    expect(phone.page.locator(".story-head")).to_have_css("display", "grid")


def test_a_rename_and_a_forget_reach_every_story_that_is_open(open_cafe):
    night = told(*MOVES)
    cafe = open_cafe(night)
    screens = cafe.phone(1), cafe.tv(), cafe.screen().go("/story")
    for key, name, gone in (("p3", "Nima", "P3"), ("nima", "", "Nima")):
        for screen in screens:
            expect(screen.page.locator(".story")).to_contain_text(gone)
        night.box("player_renamed", keys=[key], name=name)
        for screen in screens:
            expect(screen.page.locator(".story")).not_to_contain_text(gone)


def test_a_move_stays_its_makers_on_every_screen_after_a_substitution(open_cafe):
    night = Night()
    seat(night, [f"P{number}" for number in night.evening.numbers]).deal().to_round_two()
    play(night, *MOVES[:2])
    for number in (2, 3):
        night.console("move_seat", seat=number, name=f"Nima {number}")
        night.console("seat_substitute", seat=number)
    cafe = open_cafe(night)
    for screen in (cafe.tv(), cafe.console(), phone := cafe.phone(9)):
        expect(screen.page.locator(".history")).to_contain_text("P3")
        expect(screen.page.locator(".history")).not_to_contain_text("Nima")
    with phone.holding("play.peek") as papers:
        expect(papers).to_contain_text("P2")


@pytest.mark.parametrize("lang", ["fa", "en"])
def test_a_review_names_a_nameless_tenth_seat_in_full(open_cafe, lang):
    phone = open_cafe(told(*MOVES, names=[""] * 10, lang=lang)).phone(1)
    name = phone.page.locator(".review-strips bdi").last
    expect(name).to_have_text(phone.words("game.seat", seat=10))
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")
