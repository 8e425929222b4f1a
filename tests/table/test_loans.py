"""A phone never slides from one seat to another."""

import pytest

from companion.table import Sender, SenderKind
from tests.support.shared_phone import take_phone
from tests.support.table import Night, refusal


def code(night, seat):
    return next(link["token"] for link in night.private("console")["links"] if link["seat"] == seat)


def shown(night, browser="phone-7"):
    """The seat whose secrets the browser is sent, or whom its neutral screen waits for."""
    viewer = night.table.snapshot.permits.viewer(browser, "seat")
    if viewer is None:
        return None
    private = night.private(viewer)
    if "handover" not in private:
        return private["seat"]
    assert private.keys() - {"pin"} == {"seat", "handover", "lent"}
    return f"waiting for {private['seat']}"


def borrow(night, seat=9, browser="phone-7"):
    night.console("lend_seat", seat=seat)
    night.visitor(browser, "take_seat", token=code(night, seat))
    assert shown(night, browser) == f"waiting for {seat}"
    take_phone(night, browser, seat)
    assert shown(night, browser) == seat


ENDS = {
    "time": lambda night: night.wait(121),
    "handing back": lambda night: night.visitor("phone-7", "give_back"),
    "the console": lambda night: night.console("end_loan", seat=9),
    "a power cut": lambda night: night.boot(),
    "abandoning": lambda night: night.console("abandon"),
    "a move": lambda night: (
        night.console("move_seat", seat=9),
        night.visitor("new", "take_seat", token=code(night, 9)),
    ),
    "another loan": lambda night: borrow(night, 9, "phone-1"),
}


@pytest.mark.parametrize("end", ENDS)
def test_however_a_loan_ends_the_phone_waits_for_its_owner(night, end):
    borrow(night)
    ENDS[end](night)
    assert shown(night) == "waiting for 7"
    assert refusal(night.send, Sender(SenderKind.SEAT, browser="phone-7"), "object") == "forbidden"
    assert refusal(night.visitor, "phone-7", "take_phone", holder=9) == "stale"
    assert refusal(night.visitor, "phone-8", "take_phone", holder=7) == "stale"
    night.visitor("phone-7", "take_phone", holder=7)
    assert shown(night) == 7


def test_the_table_hears_when_the_owner_takes_the_phone_back(night):
    borrow(night)
    night.visitor("phone-7", "give_back")
    night.visitor("phone-7", "take_phone", holder=7)
    assert night.narrator.heard[-1] == "phone_back 7"


def test_a_loan_for_the_deal_ends_when_the_role_is_seen(lobby):
    lobby.console("deal")
    borrow(lobby)
    lobby.wait(600)
    assert shown(lobby) == 9
    lobby.player(9, "ready")
    assert shown(lobby) == "waiting for 7"


def test_a_loan_lasts_through_a_long_talk_and_no_longer(night):
    borrow(night)
    night.player(2, "invite", guest=9)
    night.console("pause")
    night.wait(600)
    night.console("resume")
    assert shown(night) == 9
    assert shown(night.wait_for("verdict")) == "waiting for 7"


def test_a_look_ends_when_the_owner_has_to_vote_but_a_spare_phone_stays_for_the_vote(night):
    night.finish_turns(until=1)
    borrow(night)
    borrow(night, 10, "spare")
    night.finish_turns().wait_for("ballot")
    assert (shown(night), shown(night, "spare")) == ("waiting for 7", 10)
    assert shown(night.wait_for("verdict"), "spare") is None


def test_the_consoles_phone_goes_round_and_shows_no_console_meanwhile():
    night = Night().seat_all()
    night.visitor("console", "pair", key=night.evening.access.console_key)
    night.console("deal")
    for seat in night.evening.numbers:
        borrow(night, seat, "console")
        assert night.table.snapshot.permits.viewer("console", "console") is None
        night.player(seat, "ready")
        assert shown(night, "console") == "waiting for 0"
    take_phone(night, "console", 0)
    assert night.table.snapshot.permits.viewer("console", "console") == "console"


def test_cancel_ends_only_its_own_seats_code(night):
    borrow(night)
    for seat in (3, 4):
        night.console("move_seat", seat=seat)
    night.console("cancel_handover", seat=3)
    assert [link["seat"] for link in night.private("console")["links"]] == [4]
    assert shown(night) == 9


@pytest.mark.parametrize("name", ["Nima", "", "  "])
def test_until_a_substitute_claims_the_seat_its_player_is_as_she_was(night, name):
    before = night.evening
    night.console("move_seat", seat=3, name=name)
    assert (night.evening.seats, night.evening.play) == (before.seats, before.play)
    night.console("cancel_handover", seat=3)
    assert (night.evening.seats, night.evening.play) == (before.seats, before.play)


def test_a_substitute_with_no_phone_is_seated_by_the_console(night):
    night.console("move_seat", seat=3)
    assert refusal(night.console, "seat_substitute", seat=3) == "not_now"
    night.console("move_seat", seat=3, name="Nima")
    night.console("seat_substitute", seat=3)
    assert (night.evening.occupant(3).name, shown(night, "phone-3")) == ("Nima", None)


def test_two_substitutes_cannot_end_up_with_one_name(night):
    for seat in (3, 4):
        night.console("move_seat", seat=seat, name="Nima")
    night.visitor("first", "take_seat", token=code(night, 3))
    assert refusal(night.visitor, "second", "take_seat", token=code(night, 4)) == "name_taken"
