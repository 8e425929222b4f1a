"""The Reinhart edition at the table. Reinhart is in seat 2; the rest sit as in the classic game."""

import pytest

from companion.editions import Role
from companion.editions.reinhart import Choose, Guess, OwnPhase
from companion.rules import Call, HouseRules, Outcome, Talk, Undo
from tests.support.devices import WiredNight
from tests.support.rules import CURTIS, CUSTOMER, DOCTOR, KESSLER, PILOT, RESCUER
from tests.support.table import Night, refusal

REINHART = 2


def round_two(buttons=True, **settings):
    return Night(edition="reinhart", **settings).seat_all(buttons).deal().to_round_two()


def at_night(night):
    night.finish_turns().get_ready()
    return night.wait_for("guess")


def last_move(night):
    return night.wait_for("verdict").evening.dealt.sheet.moves[-1]


def in_chaos(night=None):
    night = night or round_two()
    for seat in (KESSLER, 3, CURTIS, DOCTOR, 6, CUSTOMER, 10):
        night.console("expel", seat=seat)
    return night.wait_for("chaos")


def test_the_deal_names_the_edition_and_drops_house_rules_that_it_lacks():
    night = round_two(rules=HouseRules(parity="instant", doctor_counts=False, reveal="by_name"))
    assert night.narrator.heard[1:5] == [
        "edition_reinhart",
        "house_rules",
        "house_reveal_sides",
        "dealt",
    ]
    assert night.game.rules == HouseRules(reveal="by_name")
    assert "agents_reinhart" in night.narrator.heard
    assert refusal(night.console, "settings", settings={"edition": "classic"}) == "not_now"


def test_a_talk_tells_a_side_and_kesslers_bluff_reads_as_a_gun():
    night = round_two().finish_turns(until=CURTIS)
    night.player(CURTIS, "invite", guest=KESSLER)
    night.player(CURTIS, "ask")
    night.player(KESSLER, "answer", role="rescue")
    night.player(KESSLER, "gun", want="take")
    night.player(CURTIS, "agree", yes=True)
    assert (night.private(CURTIS)["task"]["claim"], night.private(CURTIS)["task"]["gun"]) == (
        "rescue",
        True,
    )
    assert last_move(night) == Talk(CURTIS, KESSLER, True, "rescue")
    assert night.game.owner_guns == 1
    bluffed = [seat for seat in night.game.seats if night.private(seat)["secret"]["own"]["bluffed"]]
    assert bluffed == [KESSLER]


def test_kessler_keeps_his_bluff_when_he_arms_a_customer():
    night = round_two().finish_turns(until=CUSTOMER)
    night.player(CUSTOMER, "invite", guest=KESSLER)
    night.player(KESSLER, "gun", want="give")
    night.player(CUSTOMER, "agree", yes=True)
    assert last_move(night).arm
    assert not night.private(KESSLER)["secret"]["own"]["bluffed"]


def test_every_seat_may_answer_and_only_reinharts_last_answer_counts():
    night = at_night(round_two())
    night.player(REINHART, "guess", target=CURTIS, role="doctor")
    night.player(REINHART, "guess", target=DOCTOR)
    night.player(KESSLER, "guess", target=CURTIS, role="curtis")
    assert last_move(night) == Guess(DOCTOR, Role.DOCTOR)
    assert night.narrator.heard[-1] == f"leaves {DOCTOR}"
    [remembered] = night.private(REINHART)["secret"]["own"]["guesses"]
    assert (remembered["hit"], night.private(3)["secret"]["own"]["guesses_left"]) == (True, None)
    night.wait_for("ballot")


@pytest.mark.parametrize(
    "answers", [[], [{"target": DOCTOR}], [{"target": DOCTOR, "role": "doctor"}, {}]]
)
def test_silence_half_a_guess_and_a_pass_are_all_a_pass(answers):
    night = at_night(round_two())
    for answer in answers:
        night.player(REINHART, "guess", **answer)
    assert last_move(night) == Guess()
    assert night.narrator.heard[-1] == "night_nobody"


def test_a_spent_reinhart_is_answered_as_before_and_his_guess_is_a_pass():
    night = at_night(round_two())
    night.player(REINHART, "guess", target=CUSTOMER, role="customer")
    at_night(night.wait_for("turn")).player(REINHART, "guess", target=DOCTOR, role="doctor")
    assert last_move(night) == Guess()


def test_the_moderator_enters_what_is_pointed_even_as_the_window_ends_but_cannot_cut_it_short():
    night = at_night(round_two())
    assert night.narrator.heard[-3:] == ["night_guess", "night_point", "night_roles"]
    assert night.public["clock"]["total"] == 15
    assert refusal(night.console, "next") == "window_open"
    night.player(REINHART, "guess", target=CURTIS)
    night.console("enter_guess", target=DOCTOR)
    night.wait_for("guess_done").console("enter_guess", role="doctor")
    assert last_move(night) == Guess(DOCTOR, Role.DOCTOR)


@pytest.mark.parametrize("slip", [{"target": DOCTOR}, {"role": "doctor"}, {}])
def test_a_slip_on_the_console_leaves_the_guess_that_reinhart_made_himself(slip):
    night = at_night(round_two())
    night.player(REINHART, "guess", target=CURTIS, role="curtis")
    night.console("enter_guess", **slip)
    assert last_move(night) == Guess(CURTIS, Role.CURTIS)


def test_with_no_moderator_two_buttons_need_their_phone_and_the_console_enters_nothing():
    night = round_two(moderator=False).finish_turns()
    assert night.public["step"]["waiting"] == list(range(1, 11))
    assert refusal(at_night(night).console, "enter_guess", target=1) == "forbidden"
    assert night.narrator.heard[-2:] == ["night_guess", "night_cover"]


@pytest.mark.parametrize(
    ("keys", "guess"),
    [
        ("7=3=", Guess(DOCTOR, Role.DOCTOR)),
        ("10==4=", Guess(10, Role.CUSTOMER)),
        ("4=.7=3=", Guess(DOCTOR, Role.DOCTOR)),
        ("4=9=7=3=", Guess(DOCTOR, Role.DOCTOR)),
        ("7=3=4=", Guess(DOCTOR, Role.DOCTOR)),
        ("7=3=0=", Guess()),
        ("7=3", Guess()),
    ],
)
def test_the_guess_by_number_pad_makes_no_sound(keys, guess):
    night = at_night(WiredNight("numpads", edition="reinhart").sit_down().deal().to_round_two())
    heard, clicks = len(night.narrator.heard), night.narrator.clicks
    night.simulator.type(REINHART, ["enter" if key == "=" else key for key in keys])
    assert (len(night.narrator.heard), night.narrator.clicks) == (heard, clicks)
    assert last_move(night) == guess
    night.devices.close()


def test_a_pause_lowers_hands_before_eyes_open_and_a_power_cut_keeps_the_guess():
    night = at_night(round_two())
    night.player(REINHART, "guess", target=DOCTOR, role="doctor")
    night.console("pause")
    assert night.narrator.heard[-5:] == ["thumbs_down", "beat", "paused", "sound_open", "open_eyes"]
    night.boot()
    night.box("buttons", seats=list(range(1, 11)))
    night.console("resume")
    assert last_move(night) == Guess(DOCTOR, Role.DOCTOR)


def test_back_restarts_the_night_freely_but_a_heard_guess_is_confirmed_and_marked():
    night = at_night(round_two())
    night.player(REINHART, "guess", target=CURTIS, role="curtis")
    night.console("undo")
    assert last_move(night) == Guess()
    assert not night.console("undo")
    night.console("undo", confirm=True)
    assert "undo_guess" in night.narrator.heard
    assert night.evening.dealt.sheet.undone == (Undo(20, "guess"),)
    night.wait_for("guess").console("call")
    assert night.evening.dealt.sheet.moves[-1] == Call(OwnPhase.GUESS)


def test_a_round_with_a_shot_ends_in_the_status_and_no_vote():
    night = round_two()
    night.console("expel", seat=CUSTOMER)
    night.shoot(CURTIS).wait_for("turn").finish_turns()
    assert [(cue.key, cue.number) for cue in night.step.cues] == [
        *((key, None) for key in ("status", "side_none", "side_rescue")),
        *(("count_shots", None), ("count", 1), ("count_talks", None), ("count", 0)),
        *(("count_owner_guns", None), ("count", 2)),
    ]
    assert night.public["game"]["round"] == 2
    assert night.wait_for("turn").public["game"]["round"] == 3
    assert "vote" not in night.narrator.heard


def test_chaos_names_the_pilot_hears_two_speeches_and_waits_for_his_shot():
    night = in_chaos()
    assert night.narrator.heard[-1] == f"chaos_pilot {PILOT}"
    assert (night.wait_for("plea").step.seat, night.public["clock"]["total"]) == (REINHART, 30)
    night.player(REINHART, "finish")
    assert (night.step.kind, night.step.seat) == ("plea", RESCUER)
    night.wait_for("choose").wait(60)
    assert night.public["paused"] == "target"
    assert night.private(PILOT)["task"]["targets"] == [REINHART, RESCUER]
    night.player(PILOT, "shoot", target=REINHART)
    assert last_move(night) == Choose(REINHART)
    assert night.wait_for("over").public["game"]["outcome"] == {
        "winner": "rescue",
        "ending": "chaos",
    }
    night.console("undo", confirm=True)
    assert night.step.kind == "chaos"


def test_screens_know_of_chaos_from_its_first_line_to_its_result():
    night, shown = round_two(), {}
    night.table.watch(
        lambda _: shown.update({night.step.id: night.public["game"]["phase"] == "choose"})
    )
    began = in_chaos(night).step.id
    night.wait_for("choose").player(PILOT, "shoot", target=REINHART)
    assert [step for step, chaos in shown.items() if chaos] == list(range(began, began + 5))


def pleas(night):
    night.wait_for("choose")
    heard = night.narrator.heard[night.narrator.heard.index("chaos") :]
    return [line for line in heard if line.startswith(("plea", "turn_silent"))]


@pytest.mark.parametrize(("seat", "other"), [(REINHART, RESCUER), (RESCUER, REINHART)])
@pytest.mark.parametrize("in_time", ["before", "during"])
def test_a_lost_speech_falls_on_the_plea_of_chaos(seat, other, in_time):
    """Reinhart's turn of this round has begun by then, and the rescuer's has not."""
    night = round_two()
    if in_time == "during":
        in_chaos(night)
    night.console("take_speech", seat=seat)
    if in_time == "before":
        in_chaos(night)
    assert night.public["seats"][seat - 1]["speeches_owed"] == 1
    assert sorted(pleas(night)) == [f"plea {other}", f"turn_silent {seat}"]
    assert night.public["seats"][seat - 1]["speeches_owed"] == 0


def test_a_speech_that_was_lost_before_chaos_costs_no_plea():
    night = round_two()
    night.console("take_speech", seat=RESCUER)
    night.finish_turns(until=RESCUER)
    assert pleas(in_chaos(night)) == [f"plea {REINHART}", f"plea {RESCUER}"]


def test_an_expulsion_ends_chaos_at_once():
    night = in_chaos().wait_for("plea")
    night.console("expel", seat=RESCUER)
    assert night.wait_for("over").game.outcome == Outcome("gestapo", "parity")


def test_the_vote_at_once_follows_the_night():
    night = Night(edition="reinhart").seat_all(buttons=False)
    night.console("settings", settings={"preset": "quick"})
    assert last_move(at_night(night.deal().to_round_two())) == Guess()
    night.wait_for("ticks")
    for seat in range(2, 11):
        night.player(seat, "tick", seats=[KESSLER], yes=True)
    assert KESSLER not in night.wait_for("verdict").game.seats_in
