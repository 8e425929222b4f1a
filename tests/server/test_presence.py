import math

import pytest

from tests.support.server import Served
from tests.support.table import Night


@pytest.fixture
def night():
    return Night().seat_all(buttons=False)


@pytest.fixture
def served(night):
    with Served(night, phone_silence=6) as served:
        beat(served)
        yield served


def beat(served, but=()):
    for seat in set(range(1, 11)) - set(but):
        assert served.phone(seat).ping().status == 200


def lost(night):
    return [seat["seat"] for seat in night.public["seats"] if seat["phone"] == "lost"]


def test_a_phone_is_lost_after_six_silent_seconds_and_found_at_once(served, night):
    night.wait(5.9)
    beat(served, but=[3])
    assert lost(night) == []
    night.wait(0.1)
    served.parts.presence.review()
    assert lost(night) == [3]
    assert served.phone(3).stream().next_event()["public"]["seats"][2]["phone"] == "on"


def test_a_present_phone_that_sends_no_report_is_waited_for(served, night):
    night.deal().to_round_two().finish_turns().get_ready()
    night.wait(15)
    assert (night.step.kind, len(night.public["step"]["waiting"])) == ("close", 10)


def test_a_secret_press_is_no_sign_of_life(served, night):
    night.deal().wait(5)
    beat(served, but=[1])
    assert served.phone(1).send("seat", "speak").status == 200
    served.phone(1).view("seat")
    night.wait(1)
    served.parts.presence.review()
    assert lost(night) == [1]


def test_presence_moves_with_a_swap(served, night):
    night.wait(4)
    beat(served, but=[3])
    night.wait(2)
    served.console().send("console", "swap", seat=3, other=8)
    assert lost(night) == [8]


def test_a_lent_phone_counts_for_the_seat_that_it_shows(served, night):
    night.deal().console("lend_seat", seat=7)
    token = night.private("console")["links"][0]["token"]
    night.wait(4)
    assert served.phone(2).send("visitor", "take_seat", token=token).status == 200
    assert served.phone(2).send("visitor", "take_phone", holder=7).status == 200
    beat(served, but=[7])
    night.wait(4)
    served.parts.presence.review()
    assert lost(night) == [2]


def test_a_clock_that_jumps_need_lose_no_phone(night):
    with Served(night, phone_silence=math.inf) as served:
        beat(served)
        night.wait(3600)
        served.parts.presence.review()
        assert lost(night) == []
