"""While a clock runs, the console's buttons cover no chair, even on a short phone."""

import pytest
from playwright.sync_api import expect

from companion.voice.playback import Recorder
from tests.support.table import Night

SIZES = {"fa": {"width": 375, "height": 553}, "en": {"width": 360, "height": 560}}
HIDDEN_CHAIRS = """() => [...document.querySelectorAll(".chair")]
    .filter((chair) => chair.getBoundingClientRect().bottom
        > document.querySelector(".dock").offsetTop)
    .map((chair) => chair.dataset.seat)"""


def timed_moments(night):
    """A game with a talk, a shot and a vote."""
    night.deal()
    yield
    night.finish_turns()
    yield from until_a_turn(night)
    night.player(night.step.seat, "invite", guest=night.game.seats[-1])
    yield
    night.player(night.step.seat, "return")
    night.player(night.step.other, "return")
    yield from until_a_turn(night)
    night.player(night.step.seat, "draw")
    yield
    night.player(night.step.seat, "shoot", target=night.game.seats[-1])
    yield from until_a_turn(night)
    night.finish_turns()
    yield from until_a_turn(night)


def until_a_turn(night):
    seen = set()
    while night.step.kind != "turn":
        if night.step.kind not in seen:
            seen.add(night.step.kind)
            yield
        night.wait(max(0, night.table.next_wake() - night.clock.now))


@pytest.mark.parametrize(
    ("console_is", "players", "edition", "lang"),
    [
        ("trusted", 12, "classic", "en"),
        ("narrating", 8, "reinhart", "fa"),
        ("narrating", 10, "classic", "en"),
        ("paired mid-game", 11, "classic", "fa"),
        ("a player's", 9, "reinhart", "en"),
    ],
)
def test_no_chair_is_under_the_dock(open_cafe, console_is, players, edition, lang):
    settings = {"players": players, "edition": edition, "moderator": console_is != "a player's"}
    night = Night(narrator=Recorder(lambda: 0.0), lang=lang, table_name="Window", **settings)
    night.narrator.length = lambda cues, lang: float(len(cues))
    night.seat_all().box("condition", key="speaker", value=False)
    console, hidden, narrating = None, {}, console_is == "narrating"
    for _ in timed_moments(night):
        if not console:
            night.box("open_pairing")
            key = (
                {} if console_is == "paired mid-game" else {"key": night.evening.access.console_key}
            )
            night.visitor("console", "pair", **key)
            console = open_cafe(night).screen("console", size=SIZES[lang]).go("/console")
        if narrating:
            night.console("narrate", on=True)
        if night.public["clock"]:
            expect(console.current().page.locator(".prompt")).to_have_count(int(narrating))
            for size in SIZES.values():
                console.page.set_viewport_size(size)
                hidden.setdefault(night.step.kind, []).extend(console.page.evaluate(HIDDEN_CHAIRS))
            if night.step.kind == "talk" and players == 12:
                assert (console.violations(), console.overflows()) == ([], False)
        if narrating:
            night.console("narrate", on=False)
    assert hidden == {kind: [] for kind in hidden}
    assert hidden.keys() >= {"turn", "talk", "draw", "name_doctor", "doctor", "ballot"}


HIDDEN_CONTROLS = """() => {
    const sight = document.querySelector(".scroll").getBoundingClientRect();
    return [...document.querySelectorAll(".scroll button:not(.reader)")].filter((control) => {
        const { top, bottom } = control.getBoundingClientRect();
        return top < sight.top - 1 || bottom > sight.bottom + 1;
    }).map((control) => control.textContent);
}"""


def test_a_long_announcement_does_not_squash_the_passport(open_cafe):
    night = Night(narrator=Recorder(lambda: 0.0), lang="en", challenge=True, last_words=True)
    night.narrator.length = lambda cues, lang: float(len(cues))
    night.seat_all().console("deal", confirm=True)
    cover = open_cafe(night).phone(3, size=SIZES["en"]).page.locator(".cover")
    expect(cover).to_be_in_viewport(ratio=0.99)
    two_lines = "box => box.clientHeight > 2 * parseFloat(getComputedStyle(box).lineHeight) + 20"
    assert cover.evaluate(two_lines)


@pytest.mark.parametrize(("lang", "players"), [("fa", 12), ("en", 10)])
def test_a_player_scrolls_for_nothing_that_a_clock_waits_for(open_cafe, lang, players):
    night = Night(narrator=Recorder(lambda: 0.0), lang=lang, players=players, challenge=True)
    night.narrator.length = lambda cues, lang: float(len(cues))
    night.seat_all(buttons=False).deal().to_round_two()
    phone = open_cafe(night).phone(3, size=SIZES[lang])

    def in_sight(key, **values):
        expect(phone.current().button(key, **values)).to_be_in_viewport(ratio=0.99)
        assert phone.page.evaluate(HIDDEN_CONTROLS) == []

    in_sight("customs.ask_challenge")
    night.player(2, "invite", guest=3)
    night.player(2, "ask")
    in_sight("moves.pick_first")
    night.player(3, "answer", role="gestapo")
    night.console("next")
    night.wait_for("turn")
    in_sight("customs.grant")
    expect(phone.page.locator(".status h1")).to_be_in_viewport(ratio=0.99)
    phone.tap("moves.invite").pick(5)
    in_sight("moves.invite_confirm", who=phone.who(5))
    night.player(3, "draw")
    in_sight("moves.pick_first")
    night.player(3, "shoot", target=9)
    in_sight("play.ready")
    night.player(3, "ready")
    night.console("undo", confirm=True)
    night.player(3, "finish")
    expect(phone.current().page.locator(".ruled").first).to_be_in_viewport(ratio=0.99)
