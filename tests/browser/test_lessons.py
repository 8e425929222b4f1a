"""The slides, the practice and the vote at once, as pages show them."""

from playwright.sync_api import expect

from companion.table import Voting
from tests.support.table import Night

PHONE = {"width": 360, "height": 680}
DRAWN = "pictures => pictures.every((picture) => picture.getBBox().width > 0)"


def test_the_slides_and_then_the_practice_on_a_phone_and_the_table_screen(open_cafe):
    night = Night().seat_all(buttons=False)
    cafe = open_cafe(night)
    phone, tv, console = cafe.phone(4, size=PHONE), cafe.tv(), cafe.console(size=PHONE)
    console.do("console.brief").see("console.next_briefing")
    for title in ("sides", "recognition"):
        for screen in (phone, tv):
            screen.see(f"lesson.title_{title}")
            screen.page.wait_for_function(
                f"() => ({DRAWN})([...document.querySelectorAll('use[href*=lesson]')])"
            )
        night.console("next")
    assert phone.see("lesson.title_turn").violations() == []
    console.do("console.end_briefing").do("console.practise")

    night.wait_for("doctor")
    phone.current().do("game.yes")
    night.wait_for("drill")
    expect(phone.page.locator(".own b")).to_have_text(phone.words("game.yes"))
    assert phone.violations() == []
    for screen in (tv, console):
        expect(screen.page.locator(".registered .missed")).to_have_count(9)
    console.do("console.end_practice").see("room.step_lobby")


def test_a_preset_is_chosen_by_its_length_and_let_go_by_a_change(open_cafe):
    night = Night()
    console = open_cafe(night).console(size=PHONE).tap("console.settings")
    quick = console.do("settings.preset_quick").button("settings.preset_quick")
    expect(quick).to_have_attribute("aria-pressed", "true")
    expect(quick).to_contain_text("دقیقه")
    assert night.evening.settings.vote == "at_once"
    console.do("settings.vote_blind").see("settings.preset_own")
    expect(quick).to_have_attribute("aria-pressed", "false")


def test_ticks_made_with_no_network_show_at_once_and_arrive(open_cafe):
    night = Night(vote=Voting.AT_ONCE).seat_all(buttons=False).deal().to_round_two()
    phone = open_cafe(night).phone(4, size=PHONE)
    night.finish_turns().get_ready()
    phone.see("play.ticks").context.set_offline(True)
    phone.pick(7).pick(2).pick(9).pick(2)
    expect(phone.page.locator('.pick[aria-pressed="true"]')).to_have_count(2)
    assert night.ticks == ()
    with phone.sending():
        phone.context.set_offline(False)
    assert night.ticks == ((4, (7, 9)),)
    assert phone.violations() == []


def test_five_portraits_stay_inside_their_frame_on_a_narrow_phone(open_cafe):
    night = Night().seat_all()
    night.console("brief")
    phone = open_cafe(night).phone(1, size={"width": 320, "height": 568})
    frame = phone.page.locator(".panels").bounding_box()
    row = phone.page.locator(".panels figure div").first.bounding_box()
    assert row["width"] <= frame["width"] - 24
