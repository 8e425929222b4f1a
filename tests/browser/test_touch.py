"""Live updates and real fingers."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.table import Night


def test_an_update_keeps_the_focus_and_half_typed_text(open_cafe):
    night = Night().seat_all()
    phone = open_cafe(night).phone(1).tap("play.change")
    field = phone.page.get_by_label(phone.words("play.name"))
    field.fill("نیمه")
    night.console("void_cards")
    night.player(2, "rename", name="Changed")
    expect(phone.page.get_by_text("Changed")).to_be_visible()
    expect(field).to_be_focused()
    phone.page.keyboard.type("x")
    expect(field).to_have_value("نیمهx")


def test_a_press_answers_the_step_at_which_the_finger_went_down(open_cafe):
    night = Night().seat_all().deal()
    console = open_cafe(night).console()
    console.page.locator(".next").hover()
    console.page.mouse.down()
    night.player(1, "finish")
    console.current().page.mouse.up()
    console.see("refusals.stale")
    assert night.step.seat == 2


def test_a_target_stays_picked_when_the_draws_time_runs_out(open_cafe):
    night = Night().seat_all().deal().to_round_two()
    night.player(2, "draw")
    phone = open_cafe(night).phone(2).pick(9)
    night.wait_for("aim")
    phone.current().do("moves.shoot_confirm", who=phone.who(9))
    assert night.step.occasion.target == 9


def test_a_double_tap_is_one_press(open_cafe):
    night = Night().seat_all().deal()
    console = open_cafe(night).console()
    console.do("console.next_turn", who=console.who(1)).current()
    for event in (console.page.mouse.down, console.page.mouse.up):
        event(click_count=2)
    console.do("console.pause")
    assert night.step.seat == 2


def test_ready_is_tapped_during_the_last_speech_and_the_speaker_need_not(open_cafe):
    night = Night().seat_all(buttons=False).deal().to_round_two().finish_turns(until=1)
    cafe = open_cafe(night)
    listener, speaker = cafe.phone(5), cafe.phone(1)
    listener.do("play.ready").see("play.ready_noted")
    expect(listener.page.locator("video")).to_have_js_property("paused", False)
    speaker.do("play.speak").do("play.finish")
    assert night.public["step"]["waiting"] == [2, 3, 4, 6, 7, 8, 9, 10]


def test_ready_does_not_tell_of_closed_eyes_before_a_vote_at_once(open_cafe):
    night = Night(vote="at_once").seat_all(buttons=False).deal().to_round_two()
    listener = open_cafe(night.finish_turns(until=1)).phone(5)
    listener.do("play.ready").see("play.ready_noted_at_once")


def test_ready_keeps_the_screen_awake_and_each_half_of_it_is_a_zone(open_cafe):
    night = Night().seat_all(buttons=False).deal().to_round_two().finish_turns()
    phone = open_cafe(night).phone(5).do("play.ready")
    video = phone.page.locator("video")
    expect(video).to_have_js_property("readyState", 4)
    assert video.evaluate("video => video.muted && !video.paused")
    night.get_ready()
    night.wait_for("ballot").wait(1)
    phone.current()
    for x, y, yes in ((5, 5, True), (PHONE["width"] - 5, PHONE["height"] - 5, False)):
        with phone.sending():
            phone.page.touchscreen.tap(x, y)
        assert night.presses == ((5, yes),)
    night.wait_for("turn")
    expect(video).to_have_js_property("paused", True)
