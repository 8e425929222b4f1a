import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.server.services import Services
from companion.table import StorageError
from tests.support.server import Served
from tests.support.table import Night


def test_a_phone_claims_a_seat_and_keeps_it_by_its_key():
    with Served(Night()) as served:
        phone, card = served.client(), served.night.evening.access.cards[2]
        reply = phone.send("visitor", "claim", card=card, name="نرگس")
        assert reply.json == {"done": True}
        assert "Set-Cookie" not in reply.headers
        seen = phone.view("seat")
        assert set(seen) == {"boot", "version", "now", "public", "private"}
        assert (seen["private"]["seat"], seen["public"]["seats"][2]["name"]) == (3, "نرگس")
        assert served.client().send("visitor", "claim", card=card).code == "seat_taken"


def test_each_post_gets_its_own_view(served, night):
    night.deal()
    assert served.phone(1).view("seat")["private"]["secret"]["role"] == "kessler"
    assert served.console().view("console")["private"]["viewer"] == "console"
    assert served.assistant().view("console")["private"] == {"viewer": "assistant"}
    assert served.console().view("table")["private"] is None


def test_a_poll_that_has_the_latest_view_gets_only_its_stamp(served, night):
    screen = served.client()
    seen = screen.view()
    poll = f"/api/view?as=table&have={seen['boot']}.{seen['version']}"
    assert screen.get(poll).json == screen.ping("table").json
    assert set(screen.get(poll).json) == {"boot", "version", "now"}
    assert "public" in screen.get(poll.replace(seen["boot"], "another")).json
    night.deal()
    assert screen.get(poll).json["public"]["step"]["kind"] == "turn"


def test_the_public_view_is_zipped_for_those_who_take_it_and_a_sealed_one_never(served):
    takes = {"Accept-Encoding": "gzip, deflate"}
    plain = served.client().unsealed("GET", "/api/view")
    zipped = served.client().unsealed("GET", "/api/view", headers=takes)
    assert gzip.decompress(zipped.body) == plain.body
    assert len(zipped.body) < len(plain.body) / 2
    assert served.phone(1).get("/api/view?as=seat", takes).json["private"]["seat"] == 1


def test_a_doubled_intent_does_not_land_on_the_next_step(served, night):
    night.deal()
    console = served.console()
    body = {"as": "console", "intent": "next", "step": night.step.id}
    assert console.post("/api/intent", body).json == {"done": True}
    again = console.post("/api/intent", body)
    assert (again.status, again.code, night.step.seat) == (409, "stale", 2)


def test_a_question_asked_aloud_is_not_done():
    with Served(Night()) as served:
        assert served.console().send("console", "deal").json == {"done": False}


def test_what_was_not_saved_is_not_reported_done(served, night, monkeypatch):
    def full(*_):
        raise StorageError("the disk is full")

    night.deal()
    monkeypatch.setattr(night.journal, "commit", full)
    reply = served.phone(1).send("seat", "finish")
    assert (reply.status, reply.code) == (503, "not_saved")
    assert served.client().view()["public"]["paused"] == "storage"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "JSON"),
        (b"[]", "expected a table"),
        (b'{"as": "box", "intent": "next"}', "as: 'box' is not known"),
        (b'{"as": "seat"}', '"intent" is missing'),
        (b'{"as": "seat", "intnet": "leave"}', 'did you mean "intent"'),
        (b'{"as": "seat", "intent": "finnish"}', 'did you mean "finish"'),
        (b'{"as": "seat", "intent": "leave", "step": 1.5}', "step: expected a whole number"),
        (b'{"as": "seat", "intent": "leave", "args": []}', "args: expected a table"),
        (b'{"as": "seat", "as": "console", "intent": "leave"}', "given twice"),
        (b"[" * 30_000, "deep"),
        (
            json.dumps({"as": "seat", "intent": "rename", "args": {"name": "n" * 41}}).encode(),
            "than 40",
        ),
    ],
    ids=lambda value: repr(value[:40]),
)
def test_a_malformed_intent_is_told_its_fault(served, body, cause):
    headers = {"Content-Type": "application/json"}
    reply = served.phone(1).request("POST", "/api/intent", body, headers)
    assert (reply.status, reply.code) == (400, "bad_request")
    assert cause in reply.json["error"]["message"]


def test_a_screen_fetches_the_line_that_was_spoken(night):
    services = Services(
        speech_wav=lambda cues, lang: f"{cues[-1].key} {lang}".encode(),
        ambience_wav=lambda: b"0123456789",
    )
    with Served(night.deal(), services) as served:
        screen, spoken = served.client(), night.public["speech"]["id"]
        assert screen.get(f"/api/speech/{spoken}.wav").body == b"turn_first fa"
        assert screen.get(f"/api/speech/{spoken + 1}.wav").code == "not_found"
        part = screen.get("/api/ambience.wav", {"Range": "bytes=2-4"})
        assert (part.status, part.body) == (206, b"234")


def test_a_box_with_no_voice_has_no_sounds(served):
    assert served.client().get("/api/ambience.wav").code == "not_found"


def test_ten_claims_in_one_instant_are_all_seated_and_of_two_for_one_seat_one_wins():
    with Served(Night()) as served, ThreadPoolExecutor(11) as phones:
        cards = served.night.evening.access.cards[:10]
        replies = phones.map(
            lambda card: served.client().send("visitor", "claim", card=card), [cards[0], *cards]
        )
        statuses = [reply.status for reply in replies]
        assert (sorted(statuses[:2]), statuses[2:]) == ([200, 409], [200] * 9)
        assert len({seat.browser for seat in served.night.evening.seats[:10]} - {""}) == 10
