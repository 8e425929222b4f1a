"""What a neighbour's glance, or a held finger, can and cannot see."""

from playwright.sync_api import expect

from companion.editions import CLASSIC
from tests.support.table import ROLES, Night

AS_SEEN = "document.querySelector('main').innerHTML + document.querySelector('.secret').innerHTML"


def second_round(roles=ROLES, turn=2):
    return Night(roles).seat_all(buttons=False).deal().to_round_two().finish_turns(until=turn)


def as_role(seat, role):
    roles = list(CLASSIC.roles(10))
    at = roles.index(role)
    roles[seat - 1], roles[at] = roles[at], roles[seat - 1]
    return roles


def alike(phones):
    for phone in phones:  # or one may be caught while a new button still fades in
        expect(phone.current().page.locator("[aria-disabled]")).to_have_count(0)
    return len({phone.current().page.evaluate(AS_SEEN) for phone in phones}) == 1


def held_still(cafe, seat):
    """A phone whose clock does not tick, so that two can be compared."""
    phone = cafe.screen(f"phone-{seat}")
    phone.page.add_init_script("performance.now = () => 0")
    return phone.go("/play").current()


def test_a_secret_is_in_the_page_only_while_a_finger_or_key_is_down(open_cafe):
    night = second_round()
    phone = open_cafe(night).phone(4)
    secret, role = phone.page.locator(".secret"), phone.words("game.role_curtis")
    assert role not in phone.page.evaluate(AS_SEEN)
    with phone.holding("play.peek"):
        shown = "، ".join(phone.who(seat) for seat in (1, 7, 8))
        expect(secret).to_contain_text(phone.words("papers.seen_shown", who=shown))
        night.finish_turns(until=4)
        phone.see("play.your_turn")
        expect(secret).to_contain_text(phone.words("papers.now_curtis"))
    expect(secret).to_be_empty()
    phone.button("play.peek").focus()
    phone.page.keyboard.down("Space")
    expect(secret).to_contain_text(role)
    phone.page.evaluate("dispatchEvent(new Event('blur'))")
    expect(secret).to_be_empty()


def test_a_talk_ends_a_peek_and_an_exit_does_not(open_cafe):
    night = second_round()
    phone = open_cafe(night).phone(4)
    with phone.holding("play.peek") as secret:
        expect(secret).not_to_be_empty()
        night.player(2, "invite", guest=4)
        phone.see("play.no_peek")
        expect(secret).to_be_empty()
    night.console("next")
    night.wait_for("turn").console("expel", seat=4)
    with phone.see("play.out").holding("play.peek") as secret:
        expect(secret).to_contain_text(phone.words("papers.now_out"))


def test_shoot_looks_alike_with_a_gun_or_none_and_an_unarmed_draw_is_a_speech(open_cafe):
    roles = ("gestapo", "customer")
    armed, unarmed = (held_still(open_cafe(second_round(as_role(2, role))), 2) for role in roles)
    assert alike([armed, unarmed])
    assert alike([phone.tap("moves.shoot") for phone in (armed, unarmed)])
    unarmed.do("moves.draw").see("play.speaking")
    armed.tap("game.back").do("play.speak").see("play.speaking")
    assert alike([armed, unarmed])


def test_a_liar_and_an_honest_guest_and_then_a_doctor_have_the_same_screen(open_cafe):
    nights = [second_round(as_role(9, role)) for role in ("pilot", "doctor")]
    for night in nights:
        night.player(2, "invite", guest=9)
        night.player(2, "ask")
    guests = [held_still(open_cafe(night), 9) for night in nights]
    assert alike(guests)
    for guest in guests:
        guest.tap("game.role_rescuer")
        guest.do("moves.answer_confirm", role=guest.words("game.role_rescuer"))
    assert alike([guest.see("moves.answered") for guest in guests])

    for night in nights:
        night.console("next")
        night.wait_for("turn").player(3, "draw")
        night.player(3, "shoot", target=5)
        night.get_ready()
        night.wait_for("doctor")
    guests[1].current().do("game.yes")
    assert alike(guests)
    assert nights[1].presses == ((9, True),)


def test_a_closed_choice_says_why(open_cafe):
    night = second_round()
    night.shoot(1, save=True).wait_for("turn").shoot(1, save=True).wait_for("turn")
    phone = open_cafe(night).phone(4)
    expect(phone.see("moves.why_shot_limit").button("moves.shoot")).to_be_disabled()
    expect(phone.button("moves.invite")).to_be_enabled()
