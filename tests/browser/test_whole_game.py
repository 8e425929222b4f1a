"""Ten phones and the console, from scanning the cards to the next game's deal."""

from playwright.sync_api import expect

from companion.server.links import link_path
from tests.support.browser import read_codes
from tests.support.table import ROLES, Night


def test_ten_phones_and_a_console_play_a_whole_game(open_cafe):
    night = Night()
    cafe = open_cafe(night)
    console = cafe.screen().go(f"/c/{night.evening.access.console_key}").tap("door.pair")
    phones = seat_everyone(cafe, console.current())
    assert not console.page.evaluate("isSecureContext")

    console.do("console.next_lobby")
    for seat, phone in phones.items():
        with phone.current().holding("play.peek") as papers:
            expect(papers.locator("h2")).to_have_text(phone.words(f"game.role_{ROLES[seat - 1]}"))
        phone.look().do("play.roles")
    for phone in phones.values():
        phone.current().do("play.finish")
    night.wait_for("turn")
    with phones[2].current().holding("play.peek") as papers:
        expect(papers).to_contain_text(phones[2].words("papers.seen_kessler", who=phones[2].who(1)))

    phones[2].do("play.speak").do("play.finish")
    night.wait(2)  # a Next just after the player moved the table on is taken for a crossed one
    console.current().do("console.next_turn", who=console.who(3))
    arm_a_customer(phones[4], phones[9])
    night.wait_for("turn")
    shoot(night, phones, 5, 2)
    console.current().chair(3).tap("seat.expel").do("console.confirm")
    night.finish_turns().wait_for("ready")
    vote_out(night, phones, 1)

    night.wait_for("over")
    for phone in phones.values():
        phone.see("room.winner_rescue")
    console.current().see("room.ending_gestapo_out").do("console.next_over")
    expect(phones[9].current().page.locator("#told h2").first).to_be_visible()
    (finished,) = night.journal.finished
    assert finished.sheet.names == tuple(f"بازیکن {seat}" for seat in phones)

    console.current().do("console.next_story")
    phones[9].current().see("play.roles")
    expect(phones[9].page.locator("#told")).to_have_count(0)


def seat_everyone(cafe, console):
    links = [console.chair(1).scan()]
    console.tap("game.back").tap("console.cards")
    sheet = console.page.locator(".sheet")
    printed = set(read_codes(sheet.screenshot()))
    links += [cafe.url + link_path("s", card) for card in cafe.night.evening.access.cards[1:10]]
    assert printed == set(links)
    console.go("/console").current()
    phones = {}
    for seat, link in enumerate(links, 1):
        phone = phones[seat] = cafe.screen().go(link)
        phone.page.get_by_label(phone.words("door.name")).fill(f"بازیکن {seat}")
        phone.tap("door.claim").see("play.seated")
    cafe.night.box("phones", seats=list(phones))
    return phones


def arm_a_customer(curtis, customer):
    curtis.current().tap("moves.invite").pick(9).do("moves.invite_confirm", who=curtis.who(9))
    curtis.do("moves.ask")
    customer.tap("game.role_doctor")
    customer.do("moves.answer_confirm", role=customer.words("game.role_doctor"))
    curtis.do("moves.gun_give")
    customer.do("moves.agree")
    with curtis.holding("moves.read_slip") as note:
        expect(note).to_contain_text(curtis.words("game.role_customer"))
        expect(note).to_contain_text(curtis.words("moves.gun_passed"))
    curtis.do("play.return")
    customer.do("play.return_too")
    with customer.current().holding("play.peek") as papers:
        expect(papers.locator(".stamp")).to_have_text(customer.words("game.side_rescue"))


def get_ready(phones, seats):
    for seat in seats:
        phones[seat].current().do("play.ready")


def shoot(night, phones, shooter, target):
    phone = phones[shooter].current()
    phone.tap("moves.shoot").do("moves.draw")
    get_ready(phones, set(night.game.seats_in) - {shooter})
    phone.pick(target).do("moves.shoot_confirm", who=phone.who(target))
    phone.see("room.step_close")
    night.wait_for("name_doctor")
    phones[target].current().send(phones[target].page.locator('.pick[data-seat="10"]'))
    night.wait_for("doctor")
    phones[7].current().do("game.no")
    night.wait_for("turn")
    assert target not in night.game.seats_in


def vote_out(night, phones, candidate):
    get_ready(phones, night.game.seats_in)
    night.wait_for("ballot").wait(1)
    assert night.step.seat == candidate
    for seat in night.game.seats_in:
        phones[seat].current().do("game.yes")
    night.wait_for("verdict")
