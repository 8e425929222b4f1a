"""No slip of a finger changes a game, and nobody is left at a dead end."""

import pytest
from playwright.sync_api import expect

from tests.support.shared_phone import SharedNight
from tests.support.table import Night
from tests.support.tour import tour

SMALL = {"width": 360, "height": 680}
# Every control in sight that takes a tap now, and where its middle is.
LIVE = """() => [...document.querySelectorAll("main :is(button:enabled, a, summary)")]
    .filter((control) => !control.matches(".hold, .zone, .reader, [aria-disabled]"))
    .map((control) => [control, control.getBoundingClientRect()])
    .map(([control, box]) => [control, box.x + box.width / 2, box.y + box.height / 2])
    .filter(([control, x, y]) => control.contains(document.elementFromPoint(x, y)))
    .map(([control, x, y]) => [control.dataset.seat ?? control.textContent, x, y])"""
MEANING_AT = """([x, y]) => {
    const control = document.elementFromPoint(x, y)?.closest("button:enabled, a, summary");
    const live = control?.matches("main :not(.hold, .zone, [aria-disabled])");
    return live ? control.dataset.seat ?? control.textContent : null;
}"""


def round_two():
    return Night().seat_all().deal().to_round_two()


def without_network(screen):
    screen.page.route("**/api/intent", lambda route: route.abort())
    return screen


def test_at_no_step_does_a_finger_on_its_way_land_on_another_control(open_cafe):
    night = Night()
    cafe, moments = open_cafe(night), tour(night)
    next(moments)
    screens = [cafe.phone(4).stop_time(), cafe.console().stop_time()]
    aimed = [screen.page.evaluate(LIVE) for screen in screens]
    held_back = 0
    for moment, _ in moments:
        for screen, targets in zip(screens, aimed, strict=True):
            screen.current()
            for meaning, x, y in targets:
                assert screen.page.evaluate(MEANING_AT, [x, y]) in (meaning, None), moment
            held_back += screen.page.locator("[aria-disabled]").count()
            screen.page.clock.run_for(600)
        aimed = [screen.page.evaluate(LIVE) for screen in screens]
    assert held_back > 10


def test_a_finger_on_its_way_agrees_to_no_offer_and_a_later_one_does(open_cafe):
    night = round_two()
    night.player(2, "invite", guest=9)
    customer = open_cafe(night).phone(9).stop_time()
    aimed = [customer.button(key).bounding_box() for key in ("play.return", "moves.gun_give")]
    night.player(2, "gun", want="give")
    customer.see("moves.agree")
    for box in aimed:
        customer.page.mouse.click(box["x"] + box["width"] * 0.75, box["y"] + box["height"] / 2)
    customer.page.clock.run_for(600)
    customer.do("moves.decline").see("moves.gun_give")  # refused, if an Agree had come first


@pytest.mark.parametrize("by", ["this console", "another device"])
@pytest.mark.parametrize("move", ["draw", "invite", "shoot"])
def test_a_pause_drops_a_move_that_has_not_been_sent(open_cafe, move, by):
    night = round_two()
    if move == "shoot":
        night.player(2, "draw")
    kind = night.step.kind
    console = open_cafe(night).console(size=SMALL).stop_time()
    if move != "shoot":
        console.tap("acting.invite" if move == "invite" else "acting.shoot")
    if move != "draw":
        console.chair(9)
    console.see("acting.stop")
    if by == "this console":
        without_network(console).tap("console.pause")
    else:
        night.console("pause")
    expect(console.button("acting.stop")).to_have_count(0)
    console.page.unroute("**/api/intent")
    console.page.clock.run_for(2000)
    console.see("console.resume").page.clock.resume()
    console.do("console.resume")
    assert (night.step.kind, night.step.seat) == (kind, 2)
    assert not [body for _, body, _ in console.served.intents if f"'{move}'" in str(body)]


@pytest.mark.parametrize("held", [".cover", ".peek .hold"])
def test_a_role_counts_as_seen_only_after_a_look(open_cafe, held):
    night = Night().seat_all()
    night.console("deal")
    phone = open_cafe(night).phone(8).stop_time()
    phone.page.locator(held).click()
    phone.page.clock.run_for(1000)
    expect(phone.button("play.roles")).to_be_disabled()
    phone.page.mouse.down()
    expect(phone.page.locator(".secret h2")).to_have_text(phone.words("game.role_pilot"))
    phone.page.clock.run_for(400)
    phone.page.mouse.up()
    phone.do("play.roles")
    assert 8 not in night.public["step"]["waiting"]


def test_round_one_is_asked_about_while_anyone_has_not_looked(open_cafe):
    night = Night().seat_all()
    night.console("deal")
    for seat in range(1, 10):
        night.player(seat, "ready")
    console = open_cafe(night).console().tap("console.next_roles")
    console.see("console.not_looked", who=console.who(10)).do("console.confirm")
    assert night.step.kind == "turn"


def at_the_deal(night):
    night.console("deal", confirm=True)
    night.take(1)


def at_a_look(night):
    night.deal().to_round_two().player(5, "ask_papers")
    night.take(5)


def at_the_question(night):
    night.deal().to_round_two().player(2, "invite", guest=9)
    night.take(2)
    night.on_phone("ask")
    night.take(9)


def at_the_note(night):
    at_the_question(night)
    night.on_phone("answer", role="pilot")
    night.take(2)


@pytest.mark.parametrize(
    ("scene", "passing"),
    [
        (at_the_deal, lambda phone: phone.look().tap("play.roles")),
        (at_a_look, lambda phone: phone.tap("play.give_back")),
        (at_the_question, lambda phone: phone.tap("game.role_pilot").press(answer_button(phone))),
        (at_the_note, lambda phone: phone.tap("moves.gun_give")),
        (at_the_note, lambda phone: phone.tap("play.return")),
    ],
    ids=["seen", "given back", "answer", "offer", "return"],
)
def test_a_shared_phone_hides_everything_at_the_tap_that_passes_it_on(open_cafe, scene, passing):
    night = SharedNight("house_phone", house=True)
    scene(night)
    phone = without_network(open_cafe(night).screen("house").go("/play").current())
    passing(phone)
    night.console("warn", seat=3)  # a new view must not bring the secrets back
    phone.see("play.lent")
    expect(phone.page.locator("main button")).to_have_count(0)
    phone.page.unroute("**/api/intent")
    expect(phone.page.locator("main h1")).not_to_have_text(phone.words("play.lent"))


def answer_button(phone):
    return phone.page.locator(".task .primary")


def test_the_console_hides_its_ledger_at_the_tap_that_shows_a_player_their_papers(open_cafe):
    night = SharedNight("hands").deal()
    console = without_network(open_cafe(night).console(size=SMALL).chair(5))
    console.tap("seat.show_papers")
    expect(console.page.locator("main")).to_be_empty()
    console.page.unroute("**/api/intent")
    console.see("play.hand_to", who=console.who(5))


def test_the_deal_button_says_how_many_more_are_needed(open_cafe):
    night = Night()
    for seat in range(1, 8):
        night.console("seat_player", seat=seat)
    console = open_cafe(night).console().see("dealing.more_needed", more=1)
    night.console("seat_player", seat=8)
    expect(console.button("dealing.deal_to", players=8)).to_be_enabled()


def on_the_rules(cafe, seat):
    phone = cafe.screen(f"phone-{seat}").go("/rules").current()
    assert phone.page.url.endswith("/rules")
    return phone


@pytest.mark.parametrize("lesson", ["brief", "practise"])
def test_a_phone_on_the_rules_comes_back_for_a_lesson(open_cafe, lesson):
    night = Night().seat_all()
    phone = on_the_rules(open_cafe(night), 3)
    night.console(lesson)
    phone.page.wait_for_url("**/play")


@pytest.mark.parametrize(
    ("intent", "args", "shown"),
    [("ask", {}, "moves.answer"), ("gun", {"want": "give"}, "moves.agree")],
)
def test_a_phone_on_the_rules_comes_back_when_its_partner_waits(open_cafe, intent, args, shown):
    night = round_two()
    night.player(2, "invite", guest=9)
    guest = on_the_rules(open_cafe(night), 9)
    night.player(2, intent, **args)
    guest.see(shown).page.wait_for_url("**/play")


def test_entered_cards_outlive_a_reload_and_are_wiped_by_the_deal(open_cafe):
    night = SharedNight("hands", paper_cards=True, players=8)
    console = open_cafe(night).console(size=SMALL).tap("dealing.enter_cards")
    drawn = night.edition.roles(8)
    for seat, role in enumerate(drawn, 1):
        if seat == 5:
            console.page.reload()
            console.see("deck.drew", who=console.who(5))
        console.press(console.page.locator(f'[data-role="{role}"]'))
    console.do("deck.begin").current()
    assert night.evening.dealt.sheet.roles == drawn
    assert drawn[0] not in console.page.evaluate("JSON.stringify([sessionStorage, localStorage])")
