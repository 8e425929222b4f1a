"""Bots, from the console's and a player's side."""

from playwright.sync_api import expect

from tests.support.table import Night


def bots(night):
    return [chair["seat"] for chair in night.public["seats"] if chair["bot"]]


def test_seven_people_play_with_a_bot_and_read_its_thumb_on_their_papers(open_cafe):
    night = Night(players=8)
    for number in range(1, 8):
        night.visitor(f"phone-{number}", "claim", card=night.evening.access.cards[number - 1])
    cafe = open_cafe(night)
    console = cafe.console()
    add, remove = (
        console.page.get_by_role("button", name=console.words(f"bots.{key}"))
        for key in ("add", "remove")
    )
    for button, seated in ((add, [8]), (remove, []), (add, [8])):
        console.send(button)
        assert bots(night) == seated
    expect(add).to_be_disabled()
    console.see("bots.no_chair").see("bots.no_league")
    assert console.violations() == []

    curtis = cafe.phone(4)
    night.console("deal", confirm=True)
    while night.step.kind != "papers":
        night.console("next")
    curtis.see("room.step_papers")
    with curtis.holding("play.peek"):
        expect(curtis.page.locator(".secret")).to_contain_text(curtis.words("game.bot"))


def test_a_bots_words_carry_its_seat_into_the_next_bots_turn(open_cafe):
    night = Night()
    for seat in night.evening.numbers:
        night.console("seat_bot", seat=seat)
    night.deal().player(1, "bot_speech", suspect=4)
    tv = open_cafe(night).tv()
    bot = tv.words("game.named", seat=1, name=f"\u2068{tv.words('game.bot')}\u2069")
    expect(tv.page.locator(".notice").last).to_have_text(f"{bot}: bot_suspects 4")


def test_the_settings_say_which_way_a_choice_leans(open_cafe):
    console = open_cafe(Night()).console().tap("console.settings")
    console.see("settings.balance_caution")
    expect(console.page.locator(".lean")).to_have_count(10)
    assert not console.overflows()
