"""The challenge, last words, and the time for an invitation."""

import json

import pytest

from companion.bots.bot import Bot
from companion.editions import EDITION_STEPS, EDITIONS
from companion.reading import BadInput, Field
from companion.rules import Farewell, Granted, Speak, sheet_text
from companion.server.text.story_teller import Teller
from companion.store.sheets import read_game
from companion.table import FakeClock, Input, SheetPlayer, Timers
from tests.support.devices import WiredNight
from tests.support.server import Served
from tests.support.table import KeyNarrator, Night, refusal

CUSTOMS = {"challenge": True, "last_words": True}


def round_two(**settings):
    """Seat 2 has the floor."""
    return Night(**CUSTOMS | settings).seat_all().deal().to_round_two()


def at(night):
    return night.step.kind, night.step.seat


def past(night):
    step = night.step.id
    while night.step.id == step:
        night.wait(0.5)
    return at(night)


def test_both_are_off_by_default():
    night = Night().seat_all().deal().to_round_two()
    assert refusal(night.player, 2, "grant", to=5) == "no_challenge"
    assert refusal(night.player, 5, "ask_challenge", on=True) == "no_challenge"
    assert past(night.shoot(9)) == ("turn", 3)


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_challenge_before_the_speech_takes_none_of_its_time(edition):
    night = round_two(edition=edition)
    night.wait(night.evening.timer.since + 8 - night.clock.now)
    night.player(5, "ask_challenge", on=True)
    assert night.public["step"]["asking"] == [5]
    night.player(2, "grant", to=5)
    assert (at(night), night.evening.timer.total) == (("challenge", 5), 30)
    assert refusal(night.player, 5, "draw") == "not_now"
    assert (past(night), night.evening.timer.total) == (("speech", 2), 52)
    assert refusal(night.player, 2, "draw") == "not_now"
    assert refusal(night.console, "invite", seat=2, guest=9) == "not_now"
    assert refusal(night.player, 2, "grant", to=6) == "not_now"
    night.player(2, "finish")
    assert (at(night), night.evening.dealt.sheet.moves[-1]) == (("turn", 3), Speak(2))
    assert night.evening.dealt.sheet.challenges == (Granted(10, 5, 2),)


def test_a_challenge_after_the_speech_outlasts_a_restart():
    night = round_two()
    night.player(2, "grant", to=5, after=True)
    night.boot()
    night.box("resume")
    assert past(night) == ("challenge", 5)
    assert past(night) == ("turn", 3)


def test_who_may_have_one():
    night = Night(**CUSTOMS).seat_all().deal()
    assert refusal(night.player, 1, "grant", to=5) == "no_challenge"
    night.to_round_two()
    night.console("take_speech", seat=3)
    night.console("expel", seat=9)
    assert night.public["step"]["challengers"] == [1, 4, 5, 6, 7, 8, 10]
    assert refusal(night.player, 4, "grant", to=5) == "not_your_turn"
    night.player(2, "grant", to=5, after=True)
    night.player(2, "finish")
    night.player(5, "finish")
    assert refusal(night.player, 3, "grant", to=6) == "no_challenge"  # he has no speech to share
    night.player(3, "finish")
    assert night.public["step"]["challengers"] == [1, 2, 6, 7, 8, 10]
    night.finish_turns().vote().wait_for("turn")
    assert 5 in night.public["step"]["challengers"]


def test_an_expelled_challenger_loses_the_floor_and_back_takes_a_challenge_back():
    night = round_two()
    night.player(2, "grant", to=5)
    night.console("undo")
    assert (at(night), night.evening.dealt.sheet.challenges) == (("turn", 2), ())
    night.player(2, "grant", to=5)
    night.console("expel", seat=5)
    assert at(night) == ("speech", 2)


def test_whoever_is_shot_or_voted_out_has_last_words_in_that_round():
    night = round_two()
    assert (past(night.shoot(9)), night.evening.timer.total) == (("last_words", 9), 30)
    assert refusal(night.player, 3, "finish") == "not_your_turn"
    night.player(9, "finish")
    assert past(night.finish_turns().vote({10: (1, 2, 3, 4, 5)})) == ("last_words", 10)
    assert night.public["game"]["round"] == 2
    assert past(night) == ("turn", 3)
    assert night.evening.dealt.sheet.last_words == (Farewell(11, 9), Farewell(20, 10))


def test_so_has_one_whom_reinhart_names():
    night = round_two(edition="reinhart").finish_turns().wait_for("guess")
    night.console("enter_guess", target=7, role="doctor")
    assert past(night.wait_for("verdict")) == ("last_words", 7)
    assert past(night)[0] == "close"


def test_there_are_none_after_an_expulsion_or_the_ending():
    night = round_two()
    night.console("expel", seat=2)
    assert past(night) == ("turn", 3)
    past(night.shoot(8))
    assert past(night.shoot(8))[0] == "over"
    assert not night.evening.dealt.sheet.last_words


def test_a_shot_that_is_taken_back_and_fired_again_has_them_again():
    night = round_two()
    past(night.shoot(9))
    night.console("undo", confirm=True)
    assert (at(night), night.evening.dealt.sheet.last_words) == (("turn", 2), ())
    assert past(night.shoot(9)) == ("last_words", 9)


def test_at_a_table_of_hands_the_moderator_enters_it():
    night = Night(input=Input.HANDS, **CUSTOMS).deal()
    while night.game.round == 1:
        night.console("next")
    night.wait_for("turn").console("grant", seat=2, to=5, after=False)
    assert at(night) == ("challenge", 5)
    night.console("next")
    assert at(night) == ("speech", 2)


@pytest.mark.parametrize("pads", ["buttons", "numpads"])
def test_pads_ask_grant_and_finish(pads):
    night = WiredNight(pads, "arcade" if pads == "buttons" else pads, **CUSTOMS).sit_down()
    night.deal().to_round_two().by_pad(5, "ask_challenge", on=True)
    assert night.public["step"]["asking"] == [5]
    if pads == "buttons":
        night.simulator.tap("no", 2)
        night.simulator.tap("yes", 2)
    else:
        night.by_pad(2, "grant", to=5)
    assert at(night) == ("challenge", 5)
    night.by_pad(5, "finish")
    night.by_pad(2, "finish")
    past(night.shoot(9))
    night.by_pad(9, "finish")
    assert at(night) == ("turn", 4)


def test_a_bot_grants_the_first_who_asks_and_ends_its_own_speeches():
    night = round_two()

    def bot_plays():
        seat = night.step.seat
        planned = Bot(1).planned(night.public, night.private(seat))
        night.player(seat, planned.intent, **planned.args)
        return at(night)

    night.player(6, "ask_challenge", on=True)
    night.player(5, "ask_challenge", on=True)
    assert [bot_plays() for _ in range(3)] == [("challenge", 6), ("speech", 2), ("turn", 3)]
    past(night.shoot(9))
    assert bot_plays() == ("turn", 4)


def test_the_sheet_the_story_and_the_narration_keep_them():
    night = round_two()
    night.player(2, "grant", to=5, after=True)
    night.wait_for("challenge").wait_for("turn").shoot(9).wait_for("turn")
    written = json.loads(sheet_text(night.evening.dealt.sheet))
    sheet, _ = read_game(Field(written))
    assert sheet == night.evening.dealt.sheet
    teller, narrator = Teller(sheet, "en"), KeyNarrator()
    shot = next(beat for beat in teller.beats if beat.kind == "shoot")
    told = [line.striptags() for line in (*teller.meanwhile(shot), *teller.tell(shot).lines)]
    assert {"Player 2 gave Player 5 a challenge.", "Player 9 had last words before leaving."} < {
        *told
    }
    SheetPlayer(sheet, EDITION_STEPS, narrator, FakeClock(), "en").play()
    assert {"challenge 5", "last_words 9"} < set(narrator.heard)
    with pytest.raises(BadInput, match="challenges"):
        read_game(Field(written | {"challenges": [{"after": 10, "seat": 11, "by": 2}]}))


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("on", [True, False])
def test_the_briefing_and_the_rules_page_tell_those_that_are_on(edition, on):
    night = Night(edition=edition, last_words=on, lang="en", timers=Timers(invite=30))
    night.console("brief")
    night.wait_for("lobby")
    assert "brief_invite_30" in night.narrator.heard
    assert ("house_last_words" in night.narrator.heard) == on
    assert "house_challenge" not in night.narrator.heard
    with Served(night) as served:
        page = served.client().get("/rules").text
    assert "first 30 seconds" in page
    assert ("Last words" in page, "hallenge" in page) == (on, False)


@pytest.mark.parametrize(("preset", "seconds"), [("standard", 15), ("beginners", 30)])
def test_the_time_for_an_invitation_runs_in_public(preset, seconds):
    night = Night().seat_all()
    night.console("settings", settings={"preset": preset})
    night.deal().to_round_two()
    night.wait(night.evening.timer.since + seconds - 1 - night.clock.now)
    assert night.public["step"]["inviting"]
    night.wait(2)
    assert not night.public["step"]["inviting"]
    assert refusal(night.player, 2, "invite", guest=9) == "invite_late"
