from companion.editions import Role
from companion.rules import HouseRules, Shoot, Speak, Talk, Vote
from companion.table import BOX, Intent
from tests.support.table import Night, refusal


def moves(night):
    return night.evening.play.sheet.moves


def test_a_speech_gets_sixty_seconds_after_its_line_and_a_warning(lobby):
    night = lobby.deal()
    night.wait(2 + 49.9)
    assert night.narrator.heard[-1] == "turn_first 1"
    night.wait(0.2)
    assert night.narrator.heard[-1] == "sound_warning"
    assert night.public["clock"]["warning"]
    night.wait(9.8)
    assert night.step.seat == 1
    night.wait(0.2)
    assert night.narrator.heard[-2:] == ["sound_time_up", "turn_first 2"]


def test_a_game_that_nobody_touches_still_ends(lobby):
    assert lobby.deal().wait_for("over").game.outcome.ending == "stalemate"


def test_no_clock_starts_a_second_game_with_a_role_unseen(lobby):
    lobby.deal().console("call")
    lobby.console("next")
    lobby.console("deal")
    for seat in range(1, 10):
        lobby.player(seat, "ready")
    lobby.wait(600)
    assert lobby.public["step"]["waiting"] == [10]
    lobby.player(10, "ready")
    assert lobby.step.kind == "turn"


def test_the_recognition_is_under_ambience_and_thumbs_go_down_before_eyes_open(lobby):
    night = lobby.deal().finish_turns()
    assert night.narrator.ambient
    night.wait_for("turn")
    assert not night.narrator.ambient
    assert night.narrator.heard[-13:] == [
        *("sound_close", "close_eyes", "agents", "kessler"),
        *("agents_done", "beat", "beat", "curtis", "recognition_done"),
        *("sound_open", "open_eyes", "round", "turn 2"),
    ]


def test_a_late_or_doubled_intent_does_not_land_on_the_next_step(night):
    press = Intent("next", BOX, night.step.id)
    night.runner.ask(press)
    assert refusal(night.runner.ask, press) == "stale"
    assert night.step.seat == 3


def test_an_honest_guest_sends_his_true_role_and_kessler_his_pick(night):
    for inviter, guest, heard in [(2, 7, Role.DOCTOR), (3, 1, Role.CURTIS)]:
        night.player(inviter, "invite", guest=guest)
        assert refusal(night.player, guest, "answer", role="curtis") == "not_now"
        assert refusal(night.player, guest, "ask") == "not_your_turn"
        night.player(inviter, "ask")
        night.player(guest, "answer", role="curtis")
        assert night.private(inviter)["task"]["claim"] == heard
        assert night.private(guest)["task"]["claim"] is None
        assert night.private(inviter)["secret"] is night.private(guest)["secret"] is None
        night.wait_for("turn")


def test_a_gun_passes_only_when_both_agree_and_the_rules_allow(night):
    night.player(2, "invite", guest=9)
    for proposer, want, agreed, gun in [
        (2, "give", False, False),
        (9, "give", True, False),
        (9, "take", True, True),
    ]:
        night.player(proposer, "gun", want=want)
        assert refusal(night.player, proposer, "agree", yes=True) == "not_now"
        night.player(11 - proposer, "agree", yes=agreed)
        assert night.private(2)["task"]["gun"] is night.private(9)["task"]["gun"] is gun
    night.player(9, "return")
    assert night.step.kind == "talk"
    night.player(2, "return")
    assert moves(night)[-1] == Talk(2, 9, arm=True)
    assert night.private(9)["secret"]["side"] == "gestapo"


def test_a_talk_times_out_with_no_gun(night):
    night.player(2, "invite", guest=9)
    night.player(2, "gun", want="give")
    night.wait_for("verdict")
    assert moves(night)[-1] == Talk(2, 9)
    assert night.narrator.heard[-1] == "talk_over"


def test_an_unarmed_draw_is_a_plain_speech(night):
    night.finish_turns(until=7)
    public, offered = night.public, night.private(7)["task"]["shoot"]
    night.player(7, "draw")
    assert offered == {"seats": [1, 2, 3, 4, 5, 6, 8, 9, 10], "why_not": None}
    assert night.public is public
    assert refusal(night.console, "draw", seat=7) == "no_gun"
    night.wait(62)
    assert moves(night)[-1] == Speak(7)


def test_a_draw_with_no_target_is_prompted_then_pauses_for_one(night):
    night.player(2, "draw")
    night.wait(300)
    assert (night.step.kind, night.public["paused"]) == ("aim", "target")
    night.player(2, "shoot", target=5)
    night.wait_for("verdict")
    assert moves(night)[-1] == Shoot(2, 5)


def test_only_the_doctors_press_saves(night):
    night.player(2, "draw")
    night.player(2, "shoot", target=5)
    night.wait_for("doctor")
    for seat in range(1, 11):
        night.player(seat, "press", yes=seat != 7)
    assert night.step.kind == "doctor"
    night.wait_for("verdict")
    assert night.narrator.heard[-1] == "leaves 5"
    night.wait_for("turn").shoot(6, save=True)
    assert night.narrator.heard[-1] == "stays 6"


def test_a_vote_counts_corrections_and_takes_silence_as_no(night):
    night.finish_turns().wait_for("ballot")
    assert refusal(night.player, 9, "press", yes=True) == "too_early"
    night.wait(1)
    for seat in (1, 2, 3, 4, 5, 6, 7):
        night.player(seat, "press", yes=True)
    night.player(2, "press", yes=False)
    night.wait_for("verdict")
    assert moves(night)[-1] == Vote(((1, (3, 4, 5, 6, 7)),))
    assert night.narrator.heard[-1] == "voted_out 1"


def test_a_ballot_closes_a_second_after_the_last_answer_whoever_corrects(night):
    night.finish_turns().wait_for("ballot").wait(1)
    for seat in range(2, 11):
        night.player(seat, "press", yes=False)
    public = night.public
    night.wait(0.9)
    night.player(4, "press", yes=True)
    assert night.public is public
    night.wait(0.11)
    assert night.step.seat == 2


def test_roles_are_announced_in_alphabetical_order_or_by_name():
    for reveal, heard in [
        ("together", ["announce", "role_customer", "role_rescuer"]),
        ("by_name", ["announce", "role_of 5", "role_rescuer", "role_of 9", "role_customer"]),
    ]:
        night = Night(rules=HouseRules(reveal=reveal)).seat_all().deal().to_round_two()
        night.shoot(5).wait_for("turn").shoot(9).wait_for("announce")
        assert night.narrator.heard[-len(heard) :] == heard


def test_phones_tap_ready_before_eyes_close():
    night = Night().seat_all(buttons=False).deal().to_round_two()
    night.box("buttons", seats=list(range(3, 11)))
    night.finish_turns()
    assert (night.step.kind, night.public["step"]["waiting"]) == ("ready", [1, 2])
    night.get_ready()
    assert night.step.kind == "close"
