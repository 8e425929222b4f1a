"""Nobody's entry overwrites another's, and the moderator's slip can be taken back."""

import pytest

from companion.editions.reinhart import Guess
from companion.rules import Shoot, Vote
from companion.table import Voting
from tests.support.table import Night, refusal


def round_two(**settings):
    return Night(**settings).seat_all(buttons=False).deal().to_round_two()


def shot():
    night = round_two()
    night.player(2, "draw")
    night.player(2, "shoot", target=5)
    return night


def round_end(**settings):
    return round_two(**settings).finish_turns()


# The table, the seat and intent, what the player says, the slip, how it is taken back, the move.
QUESTIONS = {
    "name_doctor": (shot, 5, "name_doctor", {"doctor": 7}, {"doctor": 3}, {}, Shoot(2, 5, 7)),
    "doctor": (
        shot,
        7,
        "press",
        {"yes": True},
        {"yes": True},
        {"yes": False},
        Shoot(2, 5, save=True),
    ),
    "ballot": (
        round_end,
        5,
        "press",
        {"yes": True},
        {"yes": True},
        {"yes": False},
        Vote(((1, (5,)),)),
    ),
    "ticks": (
        lambda: round_end(vote=Voting.AT_ONCE),
        5,
        "tick",
        {"seats": [1], "yes": True},
        {"seats": [1, 3], "yes": True},
        {"seats": [1, 3], "yes": False},
        Vote(((1, (5,)),)),
    ),
    "guess": (
        lambda: round_end(edition="reinhart"),
        2,
        "guess",
        {"target": 7, "role": "doctor"},
        {"target": 4, "role": "doctor"},
        {},
        Guess(7, "doctor"),
    ),
}


@pytest.mark.parametrize("taken_back", [True, False])
@pytest.mark.parametrize("kind", QUESTIONS)
def test_a_players_own_answer_outlasts_the_moderators_slip(kind, taken_back):
    arrive, seat, intent, own, slip, back, move = QUESTIONS[kind]
    night = arrive()
    night.get_ready()
    night.wait_for(kind).wait(1)
    night.player(seat, intent, **own)
    shown = night.private(seat)["task"]
    for args in (slip, back)[: 1 + taken_back]:
        night.console(intent, seat=seat, **args)
    assert night.private(seat)["task"] == shown
    while night.step.kind == "ballot":  # a raised hand makes it wait for Next
        night.console("next")
    assert night.wait_for("verdict").evening.dealt.sheet.moves[-1] == move


def test_a_lowered_hand_holds_up_no_later_ballot():
    night = round_end()
    night.get_ready()
    night.wait_for("ballot").console("press", seat=5, yes=True)
    night.console("press", seat=5, yes=False)
    night.console("next")
    assert night.wait_for("verdict").evening.dealt.sheet.moves[-1] == Vote()


@pytest.mark.parametrize("between", [(), ("pause", "resume"), ("repeat",)])
@pytest.mark.parametrize(("held", "lowered"), [(False, (5, 6)), (False, (5,)), (True, (5, 6))])
def test_a_ballot_runs_by_itself_again_once_every_mistaken_hand_is_lowered(held, lowered, between):
    night = round_end()
    night.get_ready()
    night.wait_for("ballot")
    if held:
        night.console("hold_window")
    for seat in (5, 6):
        night.console("press", seat=seat, yes=True)
    for intent in between:
        night.console(intent)
    for seat in lowered:
        night.console("press", seat=seat, yes=False)
    if held or lowered == (5,):
        assert night.evening.timer is None
    else:
        assert night.wait_for("verdict").evening.dealt.sheet.moves[-1] == Vote()


def test_the_moderator_cannot_overwrite_what_a_guest_answered_by_phone():
    night = round_two()
    night.player(2, "invite", guest=8)
    night.player(2, "ask")
    night.player(8, "answer", role="customer")
    assert refusal(night.console, "enter_answer", role="doctor") == "answered_already"
    assert night.private(2)["task"]["claim"] == "customer"
