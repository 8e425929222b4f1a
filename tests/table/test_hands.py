"""The moderator's console and the speaker, and nothing else."""

import pytest

from companion.editions import EDITIONS
from companion.table import CONSOLE
from tests.support.shared_phone import SharedNight
from tests.support.table import ROLES, Night, refusal


def test_the_choice_outlasts_a_power_cut_and_a_new_evening():
    night = Night(moderator=False)
    night.console("settings", settings={"input": "hands", "paper_cards": True})
    night.console("new_evening")
    assert night.narrator.heard[-1] == "welcome_no_phones"
    night.boot()
    assert night.evening.settings.deals_paper
    assert night.public["moderated"]


def test_the_consoles_phone_shows_nothing_else_until_the_moderator_takes_it_back():
    night = SharedNight("hands")
    assert night.console("deal"), "no device is missed"
    night.take(1)
    assert night.shown("console") is None
    night.on_phone("ready")
    night.give_back()
    pin = {"wanted": "enter", "tries_left": 5, "mistyped": False}
    assert night.shown() == {"seat": 0, "handover": True, "lent": False, "pin": pin}
    assert night.shown("console") is None
    night.take(0)
    assert night.narrator.heard[-1] == "console_back"
    assert night.public["step"]["waiting"] == list(range(2, 11))
    assert night.shown("console")["secrets"]
    night.console("pass_phone")
    assert night.waits_for() == 2


def test_the_moderator_shows_a_role_on_his_phone_at_a_table_of_own_phones():
    night = SharedNight("phones").seat_all()
    night.console("deal")
    assert night.waits_for() is None
    night.console("show_papers", seat=7)
    night.take(7)
    assert night.shown()["secret"]["role"] == ROLES[6]
    night.on_phone("ready")
    assert night.waits_for() == 0
    assert 7 not in night.public["step"]["waiting"]


def test_a_sleeping_phone_is_never_waited_for_and_the_lines_ask_for_hands():
    night = SharedNight("hands").seat_all(buttons=False).deal().to_round_two()
    night.box("phones", seats=[])
    night.console("draw", seat=2)
    night.console("shoot", seat=2, target=9)
    night.wait_for("doctor").console("next")
    night.wait_for("turn").finish_turns().wait_for("ballot")
    night.console("next")
    assert night.step.seat == 2
    said = {line.split()[0] for line in night.narrator.heard}
    assert {"point_at_doctor", "doctor_hands", "vote_hands"} <= said
    assert not said & {"ready", "guess", "doctor", "vote", "device_lost", "paused"}


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("players", [8, 12])
def test_paper_cards_are_dealt_as_entered_and_no_phone_goes_round(edition, players):
    night = SharedNight("hands", paper_cards=True, edition=edition, players=players)
    drawn = list(reversed(EDITIONS[edition].roles(players)))
    night.console("deal", roles=drawn)
    assert night.waits_for() is None
    night.wait_for("turn")
    assert [seat["role"] for seat in night.private(CONSOLE)["secrets"]["seats"]] == drawn


@pytest.mark.parametrize(
    ("args", "code"),
    [
        ({}, "cards_needed"),
        ({"roles": list(ROLES[:9])}, "wrong_cards"),
        ({"roles": [*ROLES[:9], "pilot"]}, "wrong_cards"),
        ({"roles": [*ROLES[:9], "reinhart"]}, "bad_request"),
    ],
)
def test_paper_cards_that_are_not_the_cast_are_refused(args, code):
    night = SharedNight("hands", paper_cards=True)
    assert refusal(night.console, "deal", **args) == code
    assert night.step.kind == "lobby"


def test_nobody_picks_the_roles_of_a_deal_that_the_box_makes():
    assert refusal(SharedNight("hands").console, "deal", roles=list(ROLES)) == "forbidden"


def test_beginners_practise_with_no_card_scanned_and_then_deal_to_the_same_chairs():
    night, chairs = SharedNight("hands"), [1, 2, 4, 5, 6, 8, 9, 10]
    night.console("brief")
    night.wait_for("lobby").console("practise", seats=chairs)
    while night.evening.practising:
        night.console("next")
        night.wait(5)
    assert {"brief_shot_hands", "practice_shot_hands"} <= {*night.narrator.heard}
    assert [seat["seat"] for seat in night.public["seats"] if seat["confirmed"]] == chairs


def seated(night):
    return [seat["seat"] for seat in night.public["seats"] if seat["confirmed"]]


def test_chairs_that_a_deal_filled_with_nobody_in_particular_are_free_afterwards():
    night = SharedNight("hands")
    night.console("seat_player", seat=2, name="Ali")
    night.deal().console("abandon")
    cards = night.evening.access.cards
    assert refusal(night.visitor, "photo", "claim", card=cards[1], name="Sara") == "seat_taken"
    night.visitor("own", "claim", card=cards[2])
    night.console("settings", settings={"players": 8})
    night.console("settings", settings={"players": 10})
    assert seated(night) == list(range(1, 9))
    night.console("settings", settings={"input": "phones"})
    assert seated(night) == [2, 3]
