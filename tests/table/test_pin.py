"""Only the moderator takes a lent console back with its secrets."""

import json
import logging

import pytest

from companion.table import Sender, SenderKind
from tests.support.shared_phone import PIN, SharedNight, pin_wanted
from tests.support.table import refusal


def at_the_deal(table="hands"):
    night = SharedNight(table)
    night.console("deal", confirm=True)
    return night


def in_round_two(table="phones", house=False):
    """The console has not been out, or its PIN has since been dropped."""
    night = SharedNight(table, house=house)
    if table == "phones":
        night.seat_all()
    night.deal().to_round_two().console("new_pin")
    return night


def by_show_papers():
    night = in_round_two()
    night.console("show_papers", seat=5)
    return night


def by_a_link(night=None):
    night = night or in_round_two()
    night.console("lend_seat", seat=5)
    night.visitor("console", "take_seat", token=night.private("console")["links"][0]["token"])
    return night


def when_the_moderator_has_a_seat():
    night = SharedNight("phones")
    night.visitor("console", "claim", card=night.evening.access.cards[0])
    night.console("deal", confirm=True, seats=list(range(1, 9)))
    return by_a_link(night)


def by_a_pad():
    night = in_round_two("house_phone")
    night.player(5, "ask_papers")
    return night


def to_a_talk(night=None):
    night = night or in_round_two("house_phone")
    night.player(night.step.seat, "invite", guest=9)
    return night


def for_a_dead_house_phone():
    night = in_round_two("house_phone", house=True)
    night.console("new_house_phone")
    night.shared = "console"
    return to_a_talk(night)


WAYS_OUT = [
    at_the_deal,
    lambda: at_the_deal("house_phone"),
    by_show_papers,
    by_a_link,
    when_the_moderator_has_a_seat,
    by_a_pad,
    to_a_talk,
    for_a_dead_house_phone,
]


def attempt(night, **pin):
    return night.visitor("console", "take_phone", holder=night.waits_for(), **pin)


def handed_back(way_out=by_show_papers):
    night = way_out()
    night.take(night.waits_for())
    night.give_back()
    return night


@pytest.mark.parametrize("way_out", WAYS_OUT)
def test_however_it_goes_out_it_opens_for_nobody_until_there_is_a_pin(way_out):
    night = way_out()
    assert refusal(attempt, night) == refusal(attempt, night, pin=PIN) == "pin_needed"
    night.visitor("console", "choose_pin", pin=PIN)
    assert attempt(night)
    assert refusal(night.visitor, "console", "choose_pin", pin="0000") == "stale"
    assert refusal(night.send, Sender(SenderKind.CONSOLE, browser="console"), "new_pin")
    night.give_back()
    assert refusal(attempt, night) == "pin_needed"
    assert not attempt(night, pin="0000")
    assert night.shown("console") is None
    assert attempt(night, pin=PIN)
    assert night.shown("console")["secrets"]


def test_it_is_chosen_once_for_many_games():
    night = SharedNight("hands").deal()
    night.console("abandon")
    night.console("deal")
    assert pin_wanted(night, "console") is None


@pytest.mark.parametrize("fresh", ["new_pin", "new_evening", "boot", "pair"])
def test_a_new_moderator_or_evening_chooses_another(fresh):
    night = SharedNight("hands").deal()
    night.console("abandon")
    if fresh == "boot":
        night.boot()
    elif fresh == "pair":
        night.visitor("other", "pair", key=night.evening.access.console_key)
    else:
        night.console(fresh)
    assert night.evening.access.pin is None


@pytest.mark.parametrize("typed", ["۴۴۷۱", "٤٤٧١", " 44۷1 "])
def test_any_keyboards_digits_are_the_same_pin(typed):
    assert attempt(handed_back(), pin=typed)


@pytest.mark.parametrize("typed", ["", "447", "44711", "44a1", "²²²²", 4471, ["4471"]])
def test_what_is_no_pin_costs_no_try(typed):
    night = handed_back()
    assert refusal(attempt, night, pin=typed) == "bad_pin"
    assert night.shown()["pin"]["tries_left"] == 5


def test_five_wrong_tries_end_it_and_a_power_cut_gives_no_more():
    night = handed_back()
    for left in (4, 3, 2, 1, 0):
        assert not attempt(night, pin=f"000{left}")
        night.boot()
        assert night.shown()["pin"]["tries_left"] == left
    assert refusal(attempt, night, pin=PIN) == "pin_needed"


def test_without_it_the_console_comes_back_blind_until_the_table_has_been_asked():
    night = by_show_papers()
    night.console("move_seat", seat=3)
    night.take(5)
    assert refusal(night.visitor, "console", "take_without_pin") == "stale"
    night.give_back()
    night.visitor("console", "take_without_pin")
    assert night.narrator.heard[-1] == "console_back"
    assert (night.shown("console")["secrets"], night.shown("console")["links"]) == (None, [])
    night.console("ask_secrets")
    night.wait(19)
    assert night.shown("console")["secrets"] is None
    night.wait(10)
    assert night.shown("console")["secrets"]
    assert {"secrets_asked", "secrets_given"} <= set(night.narrator.heard)


def test_the_assistants_phone_asks_for_none_while_the_consoles_does():
    night = handed_back()
    night.visitor("assistant", "pair", key=night.evening.access.assistant_key)
    night.console("lend_seat", seat=6)
    night.visitor("assistant", "take_seat", token=night.private("console")["links"][0]["token"])
    night.visitor("assistant", "give_back")
    assert (pin_wanted(night, "assistant"), pin_wanted(night, "console")) == (None, "enter")
    assert night.visitor("assistant", "take_phone", holder=0)


def test_it_is_in_no_view_log_or_journal(caplog):
    caplog.set_level(logging.DEBUG)
    night = handed_back()
    attempt(night, pin="9386")
    views = [(view.public, view.private) for view in night.table.snapshot.views.values()]
    told = json.dumps(views, default=list) + caplog.text + repr(night.evening.access)
    assert night.evening.access.pin.digest not in told
    for text in (told, json.dumps(night.journal.load())):
        assert not any(f"{quote}{pin}{quote}" in text for pin in (PIN, "9386") for quote in "'\"")
