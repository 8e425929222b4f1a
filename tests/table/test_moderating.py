import pytest

from companion.rules import Call, Expel, Outcome, Talk, Undo
from companion.table import Sender, SenderKind
from tests.support.table import refusal


def sheet(night):
    return night.evening.play.sheet


def test_a_pause_keeps_the_time_left_and_next_resumes(night):
    night.wait(2 + 20)
    night.box("pause")
    night.wait(1000)
    assert refusal(night.player, 2, "finish") == "paused"
    night.box("next")
    assert (night.step.seat, night.public["paused"]) == (2, None)
    assert night.public["clock"]["left"] == pytest.approx(40)
    night.console("add_time")
    assert night.public["clock"]["left"] == pytest.approx(70)


def test_after_a_pause_eyes_close_again_and_the_window_restarts(night):
    night.player(2, "draw")
    night.player(2, "shoot", target=5)
    night.wait_for("name_doctor").wait(8)
    night.box("pause")
    assert not night.narrator.ambient
    night.box("resume")
    assert night.narrator.heard[-5:] == ["sound_close", "close_eyes", "beat", "beat", "guess 5"]
    assert night.public["clock"]["left"] == 10


@pytest.mark.parametrize("intent", ["pause", "abandon", "call"])
def test_thumbs_go_down_first_when_the_recognition_is_broken_off(lobby, intent):
    night = lobby.deal().finish_turns().wait_for("kessler")
    night.narrator.heard.clear()
    night.console(intent)
    assert night.narrator.heard[0] == "thumbs_down"


def test_undo_is_free_until_a_result_is_heard(night):
    night.player(2, "finish")
    assert night.box("undo")
    night.player(2, "draw")
    night.player(2, "shoot", target=1)
    night.wait_for("doctor")
    assert night.box("undo")
    assert (night.step.kind, night.step.seat, sheet(night).undone) == ("turn", 2, ())
    assert night.narrator.heard[-5:-2] == ["undo", "sound_open", "open_eyes"]


def test_undoing_a_heard_shot_is_confirmed_named_and_marked(night):
    night.shoot(1).wait_for("turn")
    assert not night.console("undo")
    assert not night.console("undo")
    night.wait(30)
    assert not night.game.player(1).vest
    assert not night.box("undo")
    assert night.box("undo")
    assert "undo_shoot" in night.narrator.heard
    assert night.game.player(1).vest
    assert sheet(night).undone == (Undo(10, "shoot"),)


def test_a_mistaken_ending_is_undone_and_never_kept(night):
    night.console("call")
    assert night.public["game"]["outcome"] == {"winner": "rescue", "ending": "called"}
    night.console("undo", confirm=True)
    assert (night.step.kind, night.journal.finished) == ("turn", [])


def test_the_story_is_one_more_press_and_cannot_be_undone(night):
    night.console("call")
    night.box("next")
    assert night.step.kind == "over"
    night.wait(3)
    night.box("next")
    assert [kept.sheet.moves[-1] for kept in night.journal.finished] == [Call()]
    assert refusal(night.console, "undo", confirm=True) == "nothing_to_undo"
    night.console("new_evening")
    assert len(night.journal.finished) == 1


@pytest.mark.parametrize(("intent", "kept"), [("new_evening", [1]), ("abandon", [])])
def test_at_the_ending_a_new_evening_keeps_the_game_and_abandoning_does_not(night, intent, kept):
    night.console("call")
    night.console(intent)
    assert [game.evening for game in night.journal.finished] == kept


def test_an_abandoned_game_is_not_kept_and_the_seats_stay(night):
    night.console("abandon")
    assert (night.journal.finished, night.public["game"]) == ([], None)
    assert night.deal().step.seat == 1


def test_expelling_a_bystander_leaves_the_speaker_his_time(night):
    night.wait(20)
    clock = night.public["clock"]
    night.send(Sender(SenderKind.ASSISTANT), "expel", seat=9)
    assert (night.step.seat, night.public["clock"]) == (2, clock)
    assert night.narrator.heard[-1] == "expelled 9"


def test_an_expulsion_waits_for_the_move_in_hand(night):
    night.player(2, "invite", guest=9)
    night.console("expel", seat=3)
    night.console("expel", seat=3)
    night.wait_for("turn")
    assert sheet(night).moves[-2:] == (Talk(2, 9), Expel(3))
    assert night.step.seat == 4


def test_a_gun_just_handed_over_counts_when_the_game_is_called(night):
    night.console("expel", seat=4)
    night.player(2, "invite", guest=9)
    night.player(2, "gun", want="give")
    night.player(9, "agree", yes=True)
    night.console("call")
    assert night.game.outcome == Outcome("gestapo", "called")


def test_with_no_moderator_the_console_holds_no_secret_and_acts_for_nobody(unmoderated):
    night = unmoderated
    assert night.private("console")["secrets"] is None
    assert refusal(night.console, "draw", seat=2) == "forbidden"
    assert refusal(night.console, "ask_secrets") == "not_now"
    assert refusal(night.console, "settings", settings={"moderator": True}) == "not_now"
    night.player(2, "draw")
    night.player(2, "shoot", target=5)
    night.wait_for("doctor")
    assert refusal(night.box, "next") == "window_open"


@pytest.mark.parametrize("intent", ["next", "undo", "call", "abandon", "lend_seat", "finish"])
def test_the_assistant_only_pauses_and_expels(night, intent):
    assert refusal(night.send, Sender(SenderKind.ASSISTANT), intent) == "forbidden"
