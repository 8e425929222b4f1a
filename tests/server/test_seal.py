"""The seal's own refusals. tests/secrecy/test_recorded_game.py tries it against a recording."""

import json
from random import Random

import pytest
from nacl.public import PrivateKey

from companion.server.client import JSON_HEADERS
from companion.server.keyed_browsers import KEY_COOKIE, RELEASED_COOKIE
from companion.server.links import label, link_path
from companion.server.transport import sessions
from companion.server.transport.seal import HELLO_PATH, KEY_BYTES, SEALED_PATH
from companion.server.transport.sessions import OVERTAKEN, Session
from companion.server.transport.view_encoder import (
    CONSOLE_ROOM,
    SEAT_ROOM,
    ViewEncoder,
    _console_room,
)
from companion.table import CONSOLE
from tests.support.ports import reserved_port
from tests.support.server import Client, Served
from tests.support.table import Night

LEAVE = json.dumps({"as": "seat", "intent": "leave"}).encode()
PAGE = {"Accept": "text/html"}


def test_nothing_is_changed_or_shown_without_the_seal(served, night):
    phone, before = served.phone(1), night.evening
    posing = {"Remote-User": "phone-1", "Cookie": f"{RELEASED_COOKIE}=phone-1"} | JSON_HEADERS
    assert phone.unsealed("GET", "/api/view?as=seat", headers=posing).status == 403
    assert phone.unsealed("POST", "/api/intent", LEAVE, posing).status == 403
    pair = {"as": "visitor", "intent": "pair", "args": {"key": before.access.console_key}}
    assert phone.unsealed("POST", "/api/intent", json.dumps(pair), JSON_HEADERS).status == 403
    assert night.evening == before


def test_a_changed_or_cut_request_does_nothing(served, night, caplog):
    phone, chance = served.phone(1), Random(1)
    for _ in range(20):
        sealed = bytearray(phone.seal("POST", "/api/intent", LEAVE, JSON_HEADERS)[0])
        phone.unsealed("POST", SEALED_PATH, sealed[: chance.randrange(len(sealed))])
        sealed = bytearray(phone.seal("POST", "/api/intent", LEAVE, JSON_HEADERS)[0])
        sealed[chance.randrange(len(sealed))] ^= 1 << chance.randrange(8)
        phone.unsealed("POST", SEALED_PATH, sealed)
    assert (bool(night.evening.occupant(1).browser), caplog.text) == (True, "")
    assert phone.request("POST", "/api/intent", LEAVE, JSON_HEADERS).status == 200


def test_saying_hello_with_a_players_public_key_opens_nothing(served):
    impostor = served.client()
    impostor.key.public_key = served.phone(1).key.public_key
    sealed, _ = impostor.seal("GET", "/api/view?as=seat")
    assert impostor.unsealed("POST", SEALED_PATH, sealed).status == 400


@pytest.mark.parametrize("key", [b"", b"short", bytes(KEY_BYTES)])
def test_a_hello_with_no_usable_key_is_refused(served, key):
    assert served.client().unsealed("POST", HELLO_PATH, key).code == "bad_request"


def test_a_page_cannot_name_its_own_host_under_the_seal(served):
    phone = served.phone(1)
    seal = phone.seal
    phone.seal = lambda *given: seal("GET", "/api/view?as=seat", b"", {"Host": "127.0.0.1"})
    assert phone.get("/", {"Host": "box.example"}).status == 421


def test_each_number_is_taken_once_in_any_order():
    session, numbers = Session("", "", None), Random(1).sample(range(OVERTAKEN), OVERTAKEN)
    assert all(map(session.take, numbers))
    assert not any(map(session.take, numbers))
    assert session.take(2**32 - 1)
    assert not any(map(session.take, [*numbers, OVERTAKEN, 2**32 - 1]))


def test_a_flood_of_hellos_costs_only_its_senders_sessions(monkeypatch):
    monkeypatch.setattr(sessions, "MOST_SESSIONS", 8)
    held, key = sessions.Sessions(), bytes(PrivateKey.generate().public_key)
    phone = held.begin(key, "phone")
    flood = [held.begin(key, "flood") for _ in range(20)]
    assert held.find(phone)
    assert sum(bool(held.find(name)) for name in flood) == 7


def test_a_seat_outlives_a_restart_and_a_request_sealed_before_it_does_not(night):
    with reserved_port() as port:
        phone = Client(port, "phone-1")
        with Served(night, port=port):
            unsent, _ = phone.seal("POST", "/api/intent", LEAVE, JSON_HEADERS)
        night.boot()
        with Served(night, port=port):
            assert phone.unsealed("POST", SEALED_PATH, unsent).status == 410
            assert phone.view("seat")["private"]["seat"] == 1


@pytest.mark.parametrize("edition", ["classic", "reinhart"])
def test_every_private_view_fits_the_room_that_the_public_one_gives_it(edition):
    night = Night(players=12, edition=edition).seat_all()
    encoder, rooms = ViewEncoder(night.clock), set()

    def measure(snapshot):
        for viewer in (*range(1, 13), CONSOLE):
            whole = encoder.whole(snapshot.views[viewer])
            public = snapshot.views[1].public
            story = _console_room(public) - CONSOLE_ROOM if viewer == CONSOLE else 0
            rooms.add(len(whole) - 2 * len(encoder._encoded("public", public)) - story)

    night.table.watch(measure)
    night.deal().to_round_two().finish_turns().vote().wait_for("turn")
    assert rooms == {SEAT_ROOM, CONSOLE_ROOM}


def test_a_links_label_opens_its_page_but_neither_shows_its_token_nor_stands_for_it():
    with Served(Night()) as served:
        access, visitor = served.night.evening.access, served.client()
        for kind, token in ("s", access.cards[0]), ("c", access.console_key):
            path, after_hash = link_path(kind, token).split("#")
            page = visitor.unsealed("GET", path)
            assert (page.status, token in path + page.text, after_hash) == (200, False, token)
        assert visitor.send("visitor", "claim", card=label(access.cards[0])).code == "bad_link"
        assert visitor.send("visitor", "pair", key=label(access.console_key)).code == "bad_link"


def test_a_console_link_that_was_used_pairs_nobody_else(served, night):
    key = night.evening.access.console_key
    served.client().pair(key)
    assert served.client().send("visitor", "pair", key=key).code == "bad_link"


def test_only_a_browser_with_a_key_is_sent_the_empty_page(served):
    def page(cookie):
        return served.client().unsealed("GET", "/rules", headers=PAGE | {"Cookie": cookie}).text

    assert "data-opening" in page(f"{KEY_COOKIE}=1")
    assert "data-opening" not in page("lang=en")


def test_a_released_cookie_gives_its_seat_and_console_to_one_key_and_is_then_worthless(
    served, night
):
    night.visitor("phone-3", "pair", key=night.evening.access.console_key)
    night.deal()
    cookie, phone, copier = (
        {"Cookie": f"{RELEASED_COOKIE}=phone-3"},
        served.client(),
        served.client(),
    )
    assert served.phone(4).get("/play", cookie).status == 200  # a player gains no second seat
    reply = phone.get("/play", cookie)
    assert (reply.status, reply.headers["Set-Cookie"].split(";")[0]) == (200, f"{RELEASED_COOKIE}=")
    assert copier.get("/play", cookie).status == 403
    night.boot()
    assert [
        night.table.snapshot.permits.viewer(phone.browser, kind) for kind in ("seat", "console")
    ] == [3, CONSOLE]
