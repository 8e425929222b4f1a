"""A phone that is cut off, or on another page, while eyes are shut."""

from playwright.sync_api import expect

from tests.support.server import eventually
from tests.support.table import Night


def one_phone(seat, **settings):
    """Everyone else has two buttons."""
    night = Night(**settings).seat_all().deal().to_round_two()
    night.box("buttons", seats=[other for other in range(1, 11) if other != seat])
    night.phones_report = False
    return night


def run_out(night):
    """Let the step's time end, and wait for the phone's report."""
    night.wait(night.evening.timer.ends - night.clock.now)
    eventually(lambda: night.public["step"]["ended"] is None)


def test_the_doctors_yes_made_offline_saves(open_cafe):
    night = one_phone(7)
    night.player(2, "draw")
    night.player(2, "shoot", target=5)
    night.get_ready()
    phone = open_cafe(night).phone(7)
    run_out(night)
    night.wait_for("doctor")
    phone.current().context.set_offline(True)
    phone.tap("game.yes")
    night.wait(2)
    assert night.presses == ()
    phone.context.set_offline(False)
    eventually(lambda: night.presses)
    while night.step.kind == "doctor":  # taken again, if the phone misread this jumping clock
        run_out(night)
    assert night.wait_for("verdict").narrator.heard[-1] == "stays 5"


def test_the_player_who_resumes_from_the_console_gets_yes_and_no_back(open_cafe):
    night = one_phone(3, moderator=False)
    night.visitor("phone-3", "pair", key=night.evening.access.console_key)
    night.finish_turns().get_ready()
    night.console("pause")
    phone = open_cafe(night).screen("phone-3")
    with phone.page.expect_request(lambda request: "/api/stream" in request.url):
        phone.go("/console")
    phone.current()
    phone.tap("console.resume")
    expect(phone.page.locator(".zone")).to_have_count(2)


def test_the_moderator_takes_a_hand_and_its_mark_outlasts_a_pause(open_cafe):
    night = one_phone(7)
    night.finish_turns().get_ready()
    night.wait(15)
    console = open_cafe(night).console()
    console.see("acting.awaited").send(console.page.locator('.chair[data-seat="7"]'))
    night.wait_for("ballot")
    console.current().send(console.page.locator('.chair[data-seat="7"]'))
    night.console("pause")
    night.console("resume")
    night.wait(60)
    expect(console.current().page.locator('.chair[data-seat="7"]')).to_have_attribute(
        "aria-pressed", "true"
    )
    assert night.step.seat == 1


def test_no_hand_is_offered_for_a_phone_that_a_talk_waits_for(open_cafe):
    night = one_phone(2)
    night.player(2, "attend", awake=True)
    night.player(2, "invite", guest=9)
    night.wait(night.evening.timer.ends - night.clock.now + 4)
    assert night.public["step"]["waiting"] == [2]
    console = open_cafe(night).console()
    console.see("acting.awaited_speech")
    expect(console.text("acting.awaited")).to_be_hidden()
    console.chair(2).see("seat.move")
