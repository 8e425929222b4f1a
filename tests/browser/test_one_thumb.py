"""The console in one hand, at a table of eight where nobody has a phone."""

from playwright.sync_api import expect

from companion.rules import Shoot, Talk, Vote
from companion.table import Input
from tests.support.table import Night

SMALL = {"width": 360, "height": 680}
# Kessler 1, agents 2 and 3, Curtis 4, rescuers 5 and 6, doctor 7, pilot 8.
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => (window.taps += 1), true)"
IN_SIGHT = """(control) => {
    const { top, bottom } = control.getBoundingClientRect();
    const edge = control.closest('.dock') ? innerHeight : document.querySelector('.dock').offsetTop;
    return top >= 0 && bottom <= edge;
}"""


def eight_by_hands(**settings):
    night = Night(players=8, input=Input.HANDS, **settings)
    night.console("deal", seats=list(range(1, 9)), confirm=True)
    night.console("next")
    return night


class Thumb:
    """Taps only what is in sight without scrolling, and notes where the ring was each time."""

    def __init__(self, console):
        self.console, self.page, self.rings = console, console.page, set()
        self.page.evaluate(COUNT_TAPS)

    @property
    def taps(self):
        return self.page.evaluate("taps")

    def tap(self, control, sends=True):
        self.console.current()
        assert control.evaluate(IN_SIGHT), control
        (self.console.send if sends else self.console.press)(control)

    def button(self, key, sends=True, **values):
        self.tap(self.console.button(key, **values), sends)

    def chair(self, seat):
        self.console.current()
        self.rings.add(str(self.page.locator(".ring").bounding_box()))
        self.tap(self.page.locator(f'.chair[data-seat="{seat}"]'))


def marked(console, mark):
    chairs = console.page.locator(f".chair.{mark}")
    return chairs.evaluate_all("all => all.map((chair) => Number(chair.dataset.seat))")


def test_a_round_with_a_talk_a_shot_and_a_vote_takes_17_taps_and_its_talk_5(open_cafe):
    night = eight_by_hands().to_round_two()
    console = open_cafe(night).console(size=SMALL)
    thumb = Thumb(console)

    thumb.button("acting.invite", sends=False)
    thumb.chair(8)
    thumb.button("game.role_doctor")
    thumb.button("acting.gun_to", who=console.who(8))
    outcome = console.page.locator(".outcome")
    expect(outcome).to_contain_text(console.words("game.role_doctor"))
    expect(outcome).to_contain_text(console.words("acting.no_gun"))
    assert outcome.evaluate(IN_SIGHT)
    thumb.button("console.next_talk")
    assert thumb.taps == 5

    night.wait_for("turn")
    thumb.button("acting.shoot")
    thumb.chair(5)
    night.wait_for("name_doctor")
    thumb.chair(4)
    night.wait_for("doctor")
    thumb.chair(7)
    night.wait_for("turn").wait(1)  # a Next in a step's first second is for the one before
    while night.step.kind == "turn":
        thumb.button("console.next_turn", who=console.who(night.step.seat))
    night.wait_for("ballot")
    thumb.chair(2)
    console.see("room.mark_raised")
    assert marked(console, "raised") + marked(console, "hand") == [2, 3, 4, 5, 6, 7, 8]
    night.wait(8)
    thumb.chair(1)
    night.wait_for("turn")

    assert (thumb.taps, night.game.round, len(thumb.rings)) == (17, 3, 1)
    moves = night.evening.dealt.sheet.moves
    assert moves[8:10] == (Talk(2, 8, False, "doctor"), Shoot(3, 5, 4, True))
    assert moves[-1] == Vote(((1, (2,)), (2, (1,))))


def test_a_slip_of_the_thumb_is_stopped_before_the_table_hears_it(open_cafe):
    night = eight_by_hands().to_round_two()
    console = open_cafe(night).console(size=SMALL).see("acting.shoot")
    console.stop_time().tap("acting.shoot").tap("acting.stop")
    console.page.clock.run_for(2000)
    console.do("console.add_time")  # intents arrive in order, so a draw would have come first
    assert night.step.kind == "turn"


def test_the_recognition_is_marked_once_he_has_said_its_line_and_never_with_eyes_open(open_cafe):
    night = eight_by_hands().finish_turns().wait_for("curtis")
    console = open_cafe(night).console(size=SMALL).tap("console.more").do("more.narrate_true")
    expect(console.see("console.said").page.locator(".prompt")).to_contain_text("curtis")
    assert marked(console, "thumb") == []
    console.do("console.said").see("room.mark_thumb")
    assert (marked(console, "wakes"), marked(console, "thumb")) == ([4], [1, 7, 8])
    assert console.violations() == []
    console.do("console.pause").see("console.resume")
    assert marked(console, "wakes") + marked(console, "thumb") == []


def test_what_two_phones_said_in_a_talk_is_not_in_view(open_cafe):
    night = Night().seat_all().deal().to_round_two()
    night.player(2, "invite", guest=7)
    night.player(2, "ask")
    night.player(7, "answer", role="pilot")
    console = open_cafe(night).console(size=SMALL).see("acting.read_slip")
    expect(console.page.locator(".outcome")).to_be_empty()
    expect(console.page.locator('.talk [aria-pressed="true"]')).to_have_count(0)
    with console.holding("acting.read_slip") as slip:
        expect(slip).to_contain_text(console.words("game.role_doctor"))


def test_sanctions_show_on_the_ring_and_back_closes_one_thing_at_a_time(open_cafe):
    night = eight_by_hands()
    console = open_cafe(night).console(size=SMALL)
    console.chair(3).do("seat.warn").see("room.mark_warned")
    console.chair(4).do("seat.take_speech").see("room.mark_silenced")
    assert (marked(console, "warned"), marked(console, "silenced")) == ([3], [4])

    console.chair(3).tap("seat.expel").see("console.confirm")
    for shown in ("seat.withdraw_warning", "room.mark_warned"):
        console.page.evaluate("history.back()")
        console.see(shown)
    assert not console.page.evaluate("history.state")
    assert 3 in night.game.seats_in


def test_tying_pads_is_cancelled_or_finished(open_cafe):
    night = Night()
    console = open_cafe(night).console(size=SMALL)
    for ending, pads in (("cancel_pads", ()), ("finish_pads", (("a", 1),))):
        console.tap("console.more").do("more.bind_pads")
        night.box("pad_key", pad="a")
        console.do(f"console.{ending}").see("room.step_lobby")
        assert night.evening.pads == pads
