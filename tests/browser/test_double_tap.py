"""One press is one act, whatever the first half of it has drawn under the finger."""

import pytest
from playwright.sync_api import expect

from tests.support.table import Night


@pytest.fixture
def night():
    return Night().seat_all().deal().to_round_two()


def twice(screen, press):
    """The second press comes as soon as the page shows what the first has done."""
    with screen.sending():
        press()
    screen.current()
    press()


def finger_on(screen, control):
    box = control.bounding_box()
    return lambda: screen.page.mouse.click(
        box["x"] + box["width"] / 4, box["y"] + box["height"] / 2
    )


def sent_by(screen):
    before = len(screen.served.intents)
    # The page's clock stands still, so a slow machine cannot part two taps.
    screen.page.evaluate("""() => {
        window.moment = performance.now() + 1000;
        performance.now = () => moment;
        Object.defineProperty(Event.prototype, "timeStamp", { get: () => moment });
    }""")
    return lambda: [intent for intent, _ in screen.sent(before)]


def time_passes(screen):
    screen.page.evaluate("moment += 4000")


def test_a_double_tap_on_invite_offers_no_gun_and_a_real_offer_is_not_dropped(open_cafe, night):
    cafe = open_cafe(night)
    phone, console = cafe.phone(2).tap("moves.invite").pick(9), cafe.console()
    sent = sent_by(phone)
    twice(phone, finger_on(phone, phone.button("moves.invite_confirm", who=phone.who(9))))
    time_passes(phone)
    phone.do("moves.gun_give").see("moves.withdraw")
    assert sent() == ["invite", "gun"]
    console.see("acting.gun_open").tap("console.next_talk").see("console.gun_open")
    night.player(9, "agree", yes=True)
    expect(phone.see("moves.owner_answered").button("moves.gun_give")).to_have_count(0)


def test_undo_by_a_double_tap_or_a_held_key_takes_back_one_turn(open_cafe, night):
    night.finish_turns(until=8)
    console = open_cafe(night).console()
    sent, undo = sent_by(console), console.button("console.undo")
    twice(console, finger_on(console, undo))
    time_passes(console)
    undo.focus()
    twice(console, lambda: console.page.keyboard.press("Enter"))
    time_passes(console)
    with console.sending():
        console.page.keyboard.down("Enter")
    time_passes(console.current())
    console.page.keyboard.down("Enter")
    console.page.keyboard.up("Enter")
    console.do("console.pause")
    assert (sent(), night.step.seat) == (["undo", "undo", "undo", "pause"], 5)
