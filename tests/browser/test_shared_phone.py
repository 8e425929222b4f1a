"""Tables without phones, on a small screen: what only a browser shows."""

import re

from playwright.sync_api import expect

from companion.server.links import link_path
from tests.support.shared_phone import SharedNight
from tests.support.table import Night

SMALL = {"width": 360, "height": 680}


def take(screen, seat):
    return screen.tap("play.it_is_me", who=screen.who(seat)).tap("play.open_phone")


def test_the_console_deals_to_eight_and_goes_round_for_the_roles(open_cafe):
    night = Night()
    console = open_cafe(night).console(size=SMALL)
    console.tap("dealing.ways").do("ways.hands").tap("game.back")
    console.see("room.seated", seated=10, all=10).see("dealing.all_chairs", players=10)
    console.tap("dealing.present").chair(1).chair(7).tap("dealing.deal_to", players=8)
    take(console.choose_pin(), 2)
    assert night.game.seats == (2, 3, 4, 5, 6, 8, 9, 10)
    with console.holding("play.peek") as papers:
        expect(papers).to_contain_text(console.words(f"game.role_{night.game.player(2).role}"))
    console.look().tap("play.roles").see("play.hand_to", who=console.who(3))
    console.go("/console").tap("play.stop_passing")
    console.see("play.pin_enter").type_pin().see("sharing.not_seen", players=7)
    assert (console.violations(), console.overflows()) == ([], False)
    console.pick(9).see("play.hand_to", who=console.who(9))


def test_paper_cards_are_entered_and_a_mistake_is_mended(open_cafe):
    night = SharedNight("hands", paper_cards=True, players=8, edition="reinhart")
    console = open_cafe(night).console(size=SMALL).tap("dealing.enter_cards")
    first, second, *rest = drawn = night.edition.roles(8)
    # The second player's card was given to the first, who is therefore asked again.
    for role in (second, second, first, *rest):
        console.press(console.page.locator(f'[data-role="{role}"]'))
    console.do("deck.begin")
    assert night.evening.dealt.sheet.roles == drawn


def test_with_no_moderator_the_console_is_the_house_phone_and_comes_home_by_itself(open_cafe):
    night = SharedNight("house_phone", moderator=False).deal().to_round_two()
    console = open_cafe(night).console(size=SMALL)
    night.player(5, "ask_papers")
    take(console, 5).see("play.peek").tap("play.give_back").see("console.pause")


def test_a_moderator_who_narrates_sees_the_whole_of_a_long_line(open_cafe):
    night = SharedNight("hands", edition="reinhart", players=8)
    night.deal().to_round_two().finish_turns().wait_for("guess")
    night.narrator.text = lambda cue, lang: "a line of some length " * 4
    night.console("narrate", on=True)
    head = open_cafe(night).console(size=SMALL).see("console.said").page.locator(".head")
    assert head.evaluate("box => box.clientHeight > 200 && box.scrollHeight <= box.clientHeight")


def test_a_wrong_pin_opens_nothing_and_a_forgotten_one_opens_no_roles(open_cafe):
    night = SharedNight("hands")
    console = open_cafe(night).console(size={"width": 375, "height": 553})
    night.console("deal")
    console.see("play.pin_choose").type_pin("12")
    console.tap("play.pin_erase").tap("play.pin_erase")
    assert (console.violations(), console.overflows()) == ([], False)
    take(console.choose_pin(), 1).look().tap("play.roles").tap("play.stop_passing")
    console.see("play.pin_enter").type_pin("9386").see("play.pin_wrong", tries_left=4)
    assert (console.violations(), console.overflows()) == ([], False)
    assert not re.search(
        r"\b4471\b", console.page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    )
    console.tap("play.pin_forgot").tap("play.pin_without").see("trouble.blind")
    console.do("trouble.ask_secrets")
    night.wait(30)
    console.see("acting.peek")


def test_someone_seated_by_name_scans_their_card(open_cafe):
    night = Night()
    night.console("seat_player", seat=3, name="<b>علی</b>")
    phone = open_cafe(night).screen().go(link_path("s", night.evening.access.cards[2]))
    expect(phone.page.locator(".ticket")).to_contain_text("<b>علی</b>")
    phone.tap("door.kept").current()
    assert night.public["seats"][2]["phone"]
