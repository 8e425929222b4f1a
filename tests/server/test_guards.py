import logging
import socket
from contextlib import suppress

import pytest

from companion.server.guards import LARGEST_BODY
from companion.server.link_limit import WITHIN_SECONDS, WRONG_LINKS
from tests.support.server import PATIENCE, Served
from tests.support.table import Night

LEAVE = {"as": "seat", "intent": "leave"}


def raw(served, request):
    with socket.create_connection(("127.0.0.1", served.port), PATIENCE) as line:
        line.sendall(request)
        reply = b""
        with suppress(ConnectionResetError):  # when the box hangs up on what it will not read
            while more := line.recv(65536):
                reply += more
        return reply


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Content-Type": "text/plain"},
        {"Content-Type": "application/x-www-form-urlencoded"},
    ],
    ids=str,
)
def test_another_sites_page_can_change_nothing(served, night, headers):
    assert served.phone(1).post("/api/intent", LEAVE, headers).status in (403, 415)
    assert night.evening.occupant(1).browser
    assert served.phone(1).post("/api/intent", LEAVE, {"Origin": served.url}).status == 200
    assert not night.evening.occupant(1).browser


def test_another_sites_page_is_given_no_leave_and_no_cookie(served):
    elsewhere = {"Origin": "http://other.test"}
    asked = served.client().request("OPTIONS", "/api/intent", headers=elsewhere)
    assert "Access-Control-Allow-Origin" not in asked.headers
    sent = served.client().post("/api/intent", {"as": "visitor", "intent": "pair"}, elsewhere)
    assert "Set-Cookie" not in sent.headers


def test_the_box_answers_to_addresses_and_local_names_only(served, night):
    def status(host):
        return served.client().get("/api/view", {"Host": host}).status

    local = ["192.168.4.1:8080", "[fe80::1]:80", "raspberrypi", "Army.local:8080", "pi.home.arpa"]
    assert set(map(status, local)) == {200}
    public = ["box.example", "pi.local.example", "10.0.0.1.example:80", "a b", "x@127.0.0.1", ""]
    assert set(map(status, public)) == {421}
    night.runner.report("address", "box.example:8080")
    assert status("BOX.example:8080") == 200


def test_a_large_body_is_refused_before_it_is_sent(served):
    head = f"POST /api/intent HTTP/1.1\r\nHost: box\r\nContent-Length: {LARGEST_BODY + 1}\r\n\r\n"
    reply = raw(served, head.encode())
    assert reply.startswith(b"HTTP/1.1 413")
    assert b'"code":"too_large"' in reply
    largest = b'{"as": "seat"}'.ljust(LARGEST_BODY)
    headers = {"Content-Type": "application/json"}
    assert served.phone(1).request("POST", "/api/ping", largest, headers).status == 200


def test_a_large_body_is_refused_before_its_sender_is_told_to_go_on(served):
    head = "POST /api/intent HTTP/1.1\r\nHost: box\r\n"
    head += "Expect: 100-continue\r\nContent-Length: 9999999\r\n\r\n"
    assert raw(served, head.encode()).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    "sent",
    [
        b"nonsense",
        b"GET /\xff\xfe HTTP/1.0",
        b"GET /%ff%00/%2e%2e HTTP/1.0",
        b"GET http://[ HTTP/1.0",
        b"GET /api/view?as=\xff HTTP/1.0",
        b"GET /api/view?as=%ff%00 HTTP/1.0",
        b"GET /api/speech/" + b"9" * 5000 + b".wav HTTP/1.0",
        b"GET /api/view?as=seat HTTP/1.0\r\nCookie: secret_army=\xff;;=",
        b"GET /static/x/../../pyproject.toml HTTP/1.0",
        b"GET /api/view HTTP/1.0\r\nHost: \xff:x",
        b"GET /api/view HTTP/1.0\r\nX: " + b"x" * 16384,
        b"POST /api/ping HTTP/1.1\r\nTransfer-Encoding: gzip",
        b"POST /api/ping HTTP/1.1\r\nHost: box\r\nConnection: close\r\nTransfer-Encoding: chunked",
        b"POST /api/ping HTTP/1.0\r\nContent-Length: -1",
        b"POST /api/ping HTTP/1.0\r\nContent-Length: " + b"9" * 5000,
        b"BREW /api/view HTTP/1.0",
    ],
    ids=lambda sent: repr(sent[:48]),
)
def test_a_broken_request_gets_a_client_error(served, caplog, sent):
    reply = raw(served, sent + b"\r\n\r\n")
    assert reply[9:10] == b"4", reply
    assert b"no-store" in reply or b"Invalid HTTP request" in reply  # uvicorn's own answer
    assert caplog.text == ""


@pytest.mark.parametrize("path", ["/s/", "/h/", "/c/"])
def test_guessing_links_bars_that_device_for_a_minute(path):
    with Served(Night()) as served:
        night, guesser = served.night, served.client(address="127.0.0.2")
        card = night.evening.access.cards[0]
        assert 429 not in {guesser.get(f"{path}{n}").status for n in range(WRONG_LINKS)}
        barred = guesser.get(f"/s/{card}")
        assert (barred.status, barred.headers["Retry-After"]) == (429, str(WITHIN_SECONDS))
        assert guesser.send("visitor", "claim", card=card).code == "too_many"
        assert served.client().get(f"/s/{card}").status != 429
        night.wait(WITHIN_SECONDS)
        assert guesser.send("visitor", "claim", card=card).status == 200


@pytest.mark.parametrize(
    ("intent", "key"), [("claim", "card"), ("take_seat", "token"), ("pair", "key")]
)
def test_guessing_by_intent_is_barred_whatever_the_key(served, intent, key):
    codes = [
        served.client().send("visitor", intent, **{key: str(n)}).code
        for n in range(WRONG_LINKS + 1)
    ]
    assert codes == ["bad_link"] * WRONG_LINKS + ["too_many"]


def test_twelve_phones_behind_one_address_may_keep_scanning_old_cards():
    with Served(Night(players=12)) as served:
        old = served.night.evening.access.cards
        served.night.console("void_cards")
        for card in old * 3:
            served.client().get(f"/s/{card}")
            assert served.client().send("visitor", "claim", card=card).code == "bad_link"
        for card in served.night.evening.access.cards:
            assert served.client().send("visitor", "claim", card=card).status == 200


@pytest.mark.parametrize("failure", [KeyError, SystemExit, OSError])
def test_a_request_that_throws_costs_nothing_and_logs_no_link(served, night, caplog, failure):
    def broken(token):
        raise failure(token)

    def broken_midway(token):
        yield "the start"
        raise failure(token)

    caplog.set_level(logging.DEBUG)
    served.app.add_url_rule("/api/broken/<token>", view_func=broken)
    served.app.add_url_rule("/api/midway/<token>", view_func=broken_midway)
    card = night.evening.access.cards[0]
    for _ in range(8):  # more than a lane has threads
        reply = raw(served, f"GET /api/broken/{card} HTTP/1.0\r\n\r\n".encode())
        assert b'"code":"fault"' in reply or failure is SystemExit
        raw(served, f"GET /api/midway/{card} HTTP/1.0\r\n\r\n".encode())
    assert served.client().view()
    assert failure.__name__ in caplog.text
    assert card not in caplog.text
