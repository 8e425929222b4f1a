"""A lent phone, in real hands."""

import pytest
from playwright.sync_api import expect

from companion.table.lending import loans
from companion.table.seating import handovers
from tests.support.server import eventually
from tests.support.table import Night


def open_as(phone, who):
    return phone.tap("play.it_is_me", who=who).do("play.open_phone")


def test_a_held_finger_sees_nothing_of_the_owner_when_the_loan_ends(open_cafe):
    night = Night().seat_all().deal()
    cafe = open_cafe(night)
    link = cafe.console().chair(7).do("seat.lend").scan()
    phone = cafe.phone(1).go(link).tap("door.lend")
    phone.see("play.hand_to", who=phone.who(7))
    expect(phone.button("play.open_phone")).to_be_disabled()
    assert not phone.violations()
    with open_as(phone, phone.who(7)).holding("play.peek") as papers:
        expect(papers.locator("h2")).to_have_text(phone.words("game.role_doctor"))
        night.wait(121)
        phone.see("play.hand_back", who=phone.who(1))
        expect(papers).to_be_empty()
    with open_as(phone, phone.who(1)).holding("play.peek") as papers:
        expect(papers.locator("h2")).to_have_text(phone.words("game.role_kessler"))


def test_the_consoles_own_phone_is_lent_and_comes_back(open_cafe):
    night = Night().seat_all()
    night.console("deal")
    console = open_cafe(night).console()
    console.go(console.chair(7).do("seat.lend").scan()).tap("door.lend")
    open_as(console.choose_pin(), console.who(7)).look().do("play.roles")
    moderator = console.words("play.moderator")
    console.go("/console").see("play.hand_back", who=moderator)
    console.type_pin().see("console.more")


HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


def lend(night, seat):
    """Gives the token of the link that borrows a phone for this seat."""
    night.console("lend_seat", seat=seat)
    return handovers(night.evening)[-1].token


def borrowed(open_cafe, night):
    """Seat 1's phone, open at seat 7."""
    night.visitor("phone-1", "take_seat", token=lend(night, 7))
    night.visitor("phone-1", "take_phone", holder=7)
    cafe = open_cafe(night)
    return cafe, cafe.phone(1).see("play.peek")


def test_a_borrowed_phone_that_is_cut_off_shows_no_papers_and_the_console_ends_its_loan(open_cafe):
    night = Night().seat_all().deal()
    cafe, phone = borrowed(open_cafe, night)
    phone.context.set_offline(True)
    expect(phone.button("play.peek")).to_have_count(0)
    phone.context.set_offline(False)
    phone.see("play.peek").context.set_offline(True)
    cafe.console().chair(7).do("seat.end_loan")
    assert loans(night.evening) == ()
    expect(phone.button("play.peek")).to_have_count(0)
    phone.context.set_offline(False)
    phone.see("play.hand_back", who=phone.who(1))


def test_a_phone_that_was_handed_back_stays_shut_while_the_box_has_yet_to_hear_of_it(open_cafe):
    night = Night().seat_all().deal()
    _, phone = borrowed(open_cafe, night)
    phone.page.route("**/api/intent", lambda route: route.abort())
    phone.tap("play.give_back")
    night.player(night.step.seat, "finish")
    expect(phone.current().button("play.peek")).to_have_count(0)
    phone.page.unroute("**/api/intent")
    phone.see("play.hand_back", who=phone.who(1))


@pytest.mark.parametrize("owner", ["phone-1", "console"])
def test_the_owners_tab_in_the_background_is_blanked_when_the_phone_is_lent(open_cafe, owner):
    night = Night().seat_all().deal()
    cafe = open_cafe(night)
    phone = cafe.console() if owner == "console" else cafe.phone(1)
    phone.page.evaluate(HIDE, True)
    night.visitor(owner, "take_seat", token=lend(night, 7))
    expect(phone.page.locator("main")).not_to_be_empty()
    phone.context.new_page().goto(f"{phone.url}/play")
    expect(phone.page.locator("main")).to_be_empty()
    phone.page.evaluate(HIDE, False)
    if owner == "console":
        phone.choose_pin()
    phone.see("play.hand_to", who=phone.who(7))


def test_a_phone_taken_back_in_the_middle_of_a_window_has_it_taken_again(open_cafe):
    night = Night().seat_all().deal().to_round_two()
    night.box("buttons", seats=list(range(2, 11)))
    night.visitor("phone-1", "take_seat", token=lend(night, 7))
    night.finish_turns().wait_for("ballot")
    night.box("phones", seats=[])
    phone = open_cafe(night).phone(1)
    night.wait(night.evening.timer.ends - night.clock.now)
    phone.page.wait_for_timeout(200)
    open_as(phone, phone.who(1))
    eventually(lambda: "once_more" in night.narrator.heard)
