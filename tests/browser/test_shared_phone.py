"""Tables without phones, on a small screen: what only a browser shows."""

from playwright.sync_api import expect

from tests.support.shared_phone import SharedNight
from tests.support.table import Night

SMALL = {"width": 360, "height": 680}


def take(screen, seat):
    who = screen.who(seat) if seat else screen.words("play.moderator")
    return screen.tap("play.it_is_me", who=who).tap("play.open_phone")


def test_the_console_deals_to_eight_and_goes_round_for_the_roles(open_cafe):
    night = Night()
    console = open_cafe(night).console(size=SMALL)
    console.tap("dealing.ways").do("ways.hands").tap("game.back")
    console.see("room.seated", seated=10, all=10).see("dealing.all_chairs", players=10)
    console.tap("dealing.present").chair(1).chair(7).tap("dealing.deal_to", players=8)
    take(console, 2)
    assert night.game.seats == (2, 3, 4, 5, 6, 8, 9, 10)
    with console.holding("play.peek") as papers:
        expect(papers).to_contain_text(console.words(f"game.role_{night.game.player(2).role}"))
    console.look().tap("play.roles").see("play.hand_to", who=console.who(3))
    console.go("/console").tap("play.stop_passing")
    take(console, 0).see("sharing.not_seen", players=7)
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
