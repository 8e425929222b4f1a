"""Claiming a seat, and who is turned away."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from companion.league.players import Regulars
from companion.server.services import Services
from tests.support.table import Night


def at_card(cafe, seat, **options):
    return cafe.screen(**options).go(f"/s/{cafe.night.evening.access.cards[seat - 1]}")


def claim(phone, name):
    phone.page.get_by_label(phone.words("door.name")).fill(name)
    return phone.tap("door.claim")


def test_a_scanned_code_gives_one_browser_the_role_and_a_second_nothing(open_cafe):
    night = Night()
    cafe = open_cafe(night)
    link = cafe.console().chair(4).scan()
    first, rival = cafe.screen().go(link), cafe.screen().go(link)
    assert not night.evening.occupant(4).confirmed
    claim(first, "سارا").see("play.seated")
    claim(rival, "دزد").see("refusals.seat_taken")
    for seat in night.evening.numbers:
        night.console("seat_player", seat=seat)
    night.deal()
    with first.current().holding("play.peek") as papers:
        expect(papers).to_contain_text(first.words("game.role_curtis"))
    for path, why in ((link, "door.taken"), ("/play", "door.no_seat")):
        assert first.words("game.role_curtis") not in rival.go(path).see(why).page.content()
    first.go(link).see("play.peek")


def test_the_consoles_own_browser_takes_a_seat_and_stays_the_console(open_cafe):
    night = Night()
    console = open_cafe(night).console().chair(2)
    with console.context.expect_page() as tab:
        console.tap("seat.sit_here")
    tab.value.get_by_label(console.words("door.name")).fill("Dan")
    expect(tab.value.locator("button.primary")).to_be_enabled()  # once the page's script has run
    tab.value.keyboard.press("Enter")
    expect(tab.value.get_by_text(console.words("play.seated"))).to_be_visible()
    assert night.evening.occupant(2).name == "Dan"
    console.go("/console").chair(2).see("seat.clear")


def test_another_spelling_of_a_seated_name_is_asked_for_another(open_cafe):
    night = Night()
    night.console("seat_player", seat=1, name="علی رضا")
    night.console("seat_player", seat=2, name="Dan")
    cafe = open_cafe(night)
    phone = at_card(cafe, 3)
    for twin in ("علي رضا", "علی\u200cرضا", " dAN "):
        with phone.sending():
            claim(phone, twin).see("refusals.name_taken")
        assert cafe.served.intents[-1][2]["error"]["code"] == "name_taken"
        expect(phone.page.get_by_label(phone.words("door.name"))).to_have_value(twin)
    claim(phone, "رضا").see("play.seated")


def test_markup_emoji_and_long_names_stay_text_and_fit(open_cafe):
    night = Night(players=12).seat_all()
    names = {1: "<b>x</b><img src=x>", 2: "🕵️‍♀️ {who} $&", 3: "W" * 40}
    for seat, name in names.items():
        night.player(seat, "rename", name=name)
    night.deal().finish_turns(until=3)
    cafe = open_cafe(night)
    assert not cafe.phone(3).overflows()
    for screen in (cafe.phone(1), cafe.console()):
        for seat, name in names.items():
            expect(screen.page.locator(f'[data-seat="{seat}"] bdi')).to_have_text(name)
        assert not screen.page.locator("main img, bdi *").count()
        assert not screen.overflows()


def test_a_regular_picks_their_name(open_cafe):
    night = Night()
    night.console("seat_player", seat=1, name="علي")
    league = SimpleNamespace(regulars=Regulars(("علی", "مریم", "O'Neil <i>", "مینا")))
    phone = at_card(open_cafe(night, Services(league=league)), 2)
    regulars = phone.page.locator("#regulars button")
    expect(regulars).to_have_text(["مریم", "O'Neil <i>", "مینا"])
    assert phone.violations() == []
    phone.page.get_by_label(phone.words("door.name")).fill("مي")
    expect(regulars).to_have_text(["مینا"])
    phone.press(regulars).tap("door.claim").see("play.seated")
    assert night.evening.occupant(2).name == "مینا"


def test_a_latecomer_can_only_watch(open_cafe):
    night = Night().seat_all()
    night.console("clear_seat", seat=5)
    night.console("seat_player", seat=5)
    phone = at_card(open_cafe(night.deal()), 5).see("door.late")
    phone.tap("door.watch").current().see("room.step_turn", who=phone.who(1))
    assert not phone.overflows()


def test_players_swap_seats_before_the_deal(open_cafe):
    night = Night().seat_all()
    cafe = open_cafe(night)
    phone, console = cafe.phone(1), cafe.console()
    console.chair(1).tap("seat.swap").send(console.page.get_by_role("button", name="Player 6"))
    assert night.evening.occupant(6).name == "Player 1"
    expect(phone.page.locator("p.ruled")).to_have_text(phone.who(6))


def test_each_phone_chooses_its_language_and_keeps_it(open_cafe):
    phone = open_cafe(Night().seat_all()).phone(1)
    expect(phone.page.locator("html")).to_have_attribute("dir", "rtl")
    expect(phone.page.locator('[data-seat="10"] b')).to_have_text("۱۰")
    phone.page.get_by_role("link", name="English").click()
    phone.opened().go("/play")
    expect(phone.page.locator("html")).to_have_attribute("dir", "ltr")
    expect(phone.page.locator('[data-seat="10"] b')).to_have_text("10")


@pytest.mark.parametrize("path", ["/console", "/cards", "/qr/s/anything"])
def test_only_the_console_opens_its_pages(open_cafe, path):
    served = open_cafe(Night().seat_all()).served
    assert served.phone(1).get(path).status == 403
    assert served.assistant().get(path).status == (200 if path == "/console" else 403)
    assert served.console().get(path).status == 200
