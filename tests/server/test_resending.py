"""An intent may reach the box twice, late or out of order."""

import pytest

from companion.server.transport.receipts import MOST_PAGES
from tests.support.server import Served
from tests.support.table import Night


@pytest.fixture
def served():
    with Served(Night().seat_all().deal().to_round_two()) as served:
        yield served


def written(served, number, post, intent, **args):
    step = served.night.step.id
    return {"as": post, "intent": intent, "step": step, "args": args, "number": number}


def post(client, *intents, page="page"):
    return client.post("/api/intent", intents[-1] | {"page": page, "earlier": intents[:-1]})


def test_an_intent_sent_again_is_done_once_and_gets_the_same_answer(served):
    console, more = served.console(), written(served, 1, "console", "add_time")
    assert [post(console, more).json for _ in range(3)] == [{"done": True}] * 3
    assert served.night.evening.timer.total == 90
    finish = written(served, 1, "seat", "finish")
    assert [post(served.phone(2), finish).status for _ in range(2)] == [200, 200]
    assert served.night.step.seat == 3


def test_a_late_press_does_not_override_its_correction(served):
    served.night.finish_turns().wait_for("ballot").wait(1)
    yes, no = (written(served, n, "seat", "press", yes=n == 1) for n in (1, 2))
    assert post(served.phone(4), yes, no).json == {"done": True, "earlier": [{"done": True}]}
    assert post(served.phone(4), yes).json == {"done": True}
    assert served.night.presses == ((4, False),)


def test_a_refused_intent_holds_up_no_later_one(served):
    wrong, right = written(served, 1, "seat", "ask"), written(served, 2, "seat", "finish")
    reply = post(served.phone(2), wrong, right).json
    assert (reply["done"], reply["earlier"][0]["error"]["code"]) == (True, "not_now")


def test_the_phone_is_told_to_press_again_after_a_restart(served):
    more = written(served, 1, "console", "add_time") | {"boot": "earlier"}
    assert post(served.console(), more).code == "restarted"


def test_visitors_cannot_crowd_out_a_players_receipts(served):
    console, more = served.console(), written(served, 1, "console", "add_time")
    post(console, more)
    for page in range(2 * MOST_PAGES):
        served.parts.receipts.once("stranger", str(page), 1, lambda: True)
    post(console, more)
    assert served.night.evening.timer.total == 90


def test_too_many_earlier_intents_are_refused_whole(served):
    many = [written(served, n, "console", "add_time") for n in range(102)]
    assert post(served.console(), *many).code == "bad_request"
    assert served.night.evening.timer.total == 60


def test_a_heartbeat_brings_the_view_that_a_dead_stream_did_not(served):
    phone = served.phone(3)
    have = "{boot}.{version}".format(**phone.view("seat"))
    assert "public" not in phone.post("/api/ping", {"as": "seat", "have": have}).json
    served.night.player(2, "finish")
    assert phone.post("/api/ping", {"as": "seat", "have": have}).json["private"]["task"]
