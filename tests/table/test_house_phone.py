"""Pads, and one phone that goes round."""

import pytest

from companion.table import CONSOLE, Input
from companion.table.lending import loans
from companion.table.lending.loans import HOUSE
from companion.table.seating import handovers
from tests.support.devices import WiredNight
from tests.support.shared_phone import PIN, SharedNight
from tests.support.table import ROLES, refusal

AGENT, CUSTOMER = 2, 9


def house_table(**settings):
    return SharedNight("house_phone", **{"house": True, "moderator": False} | settings)


def in_a_talk(**settings):
    night = house_table(**settings).deal().to_round_two()
    night.player(AGENT, "invite", guest=CUSTOMER)
    return night


@pytest.mark.parametrize("house", [True, False])
@pytest.mark.parametrize("moderator", [True, False])
def test_each_sees_their_own_role_behind_a_neutral_screen(house, moderator):
    night = house_table(house=house, moderator=moderator)
    assert night.console("deal")
    if moderator and not house:
        night.visitor("console", "choose_pin", pin=PIN)
    for seat, role in enumerate(ROLES, 1):
        assert night.shown() == {"seat": seat, "handover": True, "lent": True}
        assert night.narrator.heard[-1] == f"your_look {seat}"
        assert refusal(night.take, seat % 10 + 1) == "stale"
        night.take(seat)
        assert night.shown()["secret"]["role"] == role
        assert night.shown("console") is None
        night.on_phone("ready")
    # Only a moderator without his console is waited for.
    assert night.step.kind == ("roles" if moderator and not house else "turn")
    assert night.waits_for() == (HOUSE if house else 0 if moderator else None)


def test_a_pad_cannot_say_that_its_player_has_seen_a_role():
    night = house_table()
    night.console("deal")
    assert refusal(night.player, 5, "ready") == "not_now"
    assert 5 in night.public["step"]["waiting"]


def test_the_phone_passes_by_a_player_who_has_their_own():
    night = house_table()
    night.visitor("phone-1", "claim", card=night.evening.access.cards[0])
    night.console("deal")
    assert night.waits_for() == 2


def test_a_console_with_no_moderator_reorders_the_round_but_reopens_nothing():
    night = house_table()
    night.console("deal")
    night.take(1)
    night.on_phone("ready")
    assert refusal(night.console, "show_papers", seat=1) == "forbidden"
    night.console("show_papers", seat=10)
    night.take(10)
    night.on_phone("ready")
    assert night.waits_for() == 2


@pytest.mark.parametrize("edition", ["classic", "reinhart"])
def test_in_a_talk_the_phone_goes_to_whoever_must_act(edition):
    night = in_a_talk(edition=edition)
    assert "take_house_phone" in night.narrator.heard
    assert night.evening.timer.total == 120
    room = night.private(CONSOLE), night.public, len(night.narrator.heard)
    answer = night.edition.identities[-1]
    for seat, intent, args in [
        (AGENT, "ask", {}),
        (CUSTOMER, "answer", {"role": answer}),
        (AGENT, "gun", {"want": "give"}),
        (CUSTOMER, "agree", {"yes": True}),
    ]:
        night.take(seat)
        night.on_phone(intent, **args)
    assert night.shown()["task"]["gun"]
    night.on_phone("return")
    night.take(AGENT)
    assert night.shown()["task"]["claim"] == answer
    assert (night.private(CONSOLE), night.public, len(night.narrator.heard)) == room
    night.on_phone("return")
    assert night.game.player(CUSTOMER).armed


def test_both_look_at_their_papers_after_a_talk_in_which_nothing_passed():
    night = in_a_talk().wait_for("turn")
    for seat in (AGENT, CUSTOMER):
        night.take(seat)
        assert night.shown()["secret"]["role"] == ROLES[seat - 1]
        night.give_back()
    assert night.waits_for() == HOUSE


@pytest.mark.parametrize("looked", [0, 1, 2])
def test_a_power_cut_keeps_the_looks_that_are_owed_after_a_talk(looked):
    night, two = in_a_talk().wait_for("turn"), (AGENT, CUSTOMER)
    for seat in two[:looked]:
        night.take(seat)
        night.give_back()
    night.boot()
    night.wait(300)
    night.console("resume")
    for seat in two[looked:]:
        night.take(seat)
        night.give_back()
    assert night.waits_for() == HOUSE


def test_a_talk_gets_its_phone_again_after_a_power_cut_or_a_slip_of_the_finger():
    night = in_a_talk()
    night.take(AGENT)
    night.on_phone("ask")
    night.boot()
    assert night.waits_for() == HOUSE
    night.console("resume")
    assert night.waits_for() == CUSTOMER
    night.give_back()
    assert night.private(CONSOLE)["house_phone"]["stopped"]
    night.console("pass_phone")
    assert night.waits_for() == CUSTOMER


def test_when_the_house_phone_dies_the_consoles_stands_in_and_the_table_is_told():
    night = in_a_talk()
    night.console("new_house_phone")
    assert night.narrator.heard[-1] == "house_phone_paired"
    assert not night.private(CONSOLE)["house_phone"]["key"]
    assert night.shown() is None
    night.shared = "console"
    night.console("pass_phone")
    assert night.waits_for() == AGENT


def test_one_who_borrows_a_phone_in_a_talk_leaves_the_house_phone_to_the_other():
    night = in_a_talk(moderator=True)
    night.console("lend_seat", seat=AGENT)
    night.visitor("spare", "take_seat", token=handovers(night.evening)[0].token)
    night.visitor("spare", "take_phone", holder=AGENT)
    assert night.table.snapshot.permits.viewer("spare", "seat") == AGENT
    assert night.waits_for() == CUSTOMER


def test_those_who_ask_for_their_papers_wait_their_turn_and_a_look_ends():
    night = house_table().deal()
    night.player(4, "ask_papers")
    night.player(6, "ask_papers")
    night.take(4)
    night.console("pause")
    night.wait(60)
    assert night.waits_for() == 6
    night.take(6)
    night.console("resume")
    night.finish_turns()
    assert night.public["eyes_closed"]
    assert night.waits_for() == HOUSE
    assert refusal(night.player, 4, "ask_papers") == "not_now"
    assert night.wait_for("turn").waits_for() == HOUSE


def test_a_console_that_is_paired_meanwhile_is_not_handed_the_look():
    night = house_table(house=False).deal()
    night.player(4, "ask_papers")
    night.box("open_pairing")
    night.visitor("other", "pair")
    assert not loans(night.evening)
    assert night.table.snapshot.permits.viewer("other", "seat") is None


def test_the_house_phones_link_works_once_and_not_for_a_seated_phone():
    night = house_table(house=False)
    night.visitor("phone-1", "claim", card=night.evening.access.cards[0])
    assert refusal(night.visitor, "house", "pair", key="") == "bad_link"
    night.console("new_house_phone")
    key = night.private(CONSOLE)["house_phone"]["key"]
    assert refusal(night.visitor, "phone-1", "pair", key=key) == "already_seated"
    night.visitor("house", "pair", key=key)
    assert refusal(night.visitor, "other", "pair", key=key) == "bad_link"
    assert refusal(night.visitor, "house", "take_phone", holder=HOUSE) == "stale"


def test_with_no_moderator_a_seat_without_a_number_pad_is_named_before_the_deal():
    night = house_table()
    night.box("pads", pads=[f"pad-{seat}" for seat in range(2, 11)])
    assert not night.console("deal")
    assert night.narrator.heard[-2:] == ["needs_number_pad 1", "deal_anyway"]


@pytest.mark.parametrize("pads", ["buttons", "numpads"])
def test_no_twice_on_a_pad_calls_the_phone(pads):
    night = WiredNight(pads, input=Input.HOUSE_PHONE).sit_down()
    night.visitor("console", "pair", key=night.evening.access.console_key)
    night.console("clear_seat", seat=5)
    night.console("seat_player", seat=5)
    night.deal()
    for pause, called in ((3, []), (0.6, []), (0, [5])):
        night.by_pad(5, "press", yes=False)
        night.wait(pause)
        assert [loan.seat for loan in loans(night.evening)] == called
