"""The port, and the crowd. scripts/bench/load.py times a larger one."""

import select
import socket
import threading
from contextlib import ExitStack

import pytest

from companion.server.services import Services
from companion.server.transport import gateway, lanes, listener
from companion.server.transport.hosting import CannotListen, Host
from companion.server.transport.streams import TABS_A_VIEWER
from tests.support.ports import reserved_port
from tests.support.server import PATIENCE, Served, eventually

POLL = b"GET /api/view HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
SLOW = b"GET /slow HTTP/1.0\r\n\r\n"


def connect(stack, served, address):
    line = socket.create_connection(("127.0.0.1", served.port), PATIENCE, (address, 0))
    return stack.enter_context(line)


def test_a_second_copy_is_refused_the_port(served):
    with pytest.raises(CannotListen, match=rf"127\.0\.0\.1:{served.port}: the port is in use"):
        Host("127.0.0.1", served.port)


def test_an_impossible_port_is_named():
    with pytest.raises(CannotListen, match="70000"):
        Host("127.0.0.1", 70000)


def test_closing_hangs_up_and_frees_the_port_and_the_threads(night):
    before = set(threading.enumerate())
    with reserved_port() as port:
        with Served(night, port=port) as served:
            stream = served.phone(1).stream()
            boot = stream.next_event()["boot"]
            served.host.close()
            assert stream.next_event() is None
        assert set(threading.enumerate()) <= before
        with Served(night, port=port) as again:
            assert again.phone(1).view("seat")["boot"] != boot


def test_a_reserved_port_is_open_to_a_server_and_to_no_caller():
    with reserved_port() as port:
        with socket.socket() as caller, pytest.raises(OSError, match="in use"):
            caller.bind(("127.0.0.1", port))
        with Host("127.0.0.1", port) as host:
            assert host.port == port


def test_phones_that_keep_reconnecting_leave_nothing_behind(served, night):
    before = set(threading.enumerate())
    for number in range(150):
        assert served.phone(number % 10 + 1).stream(tab=number).next_event()
    assert len(served.parts.streams) == 10 * TABS_A_VIEWER
    assert len(set(threading.enumerate()) - before) <= gateway.PLAYERS_THREADS
    stream = served.phone(1).stream()
    stream.next_event()
    assert served.console().send("console", "deal", confirm=True).status == 200
    while stream.next_event()["public"]["step"]["kind"] != "roles":
        pass


def test_visitors_cannot_take_the_players_threads(served, night):
    entered, release = threading.Semaphore(0), threading.Event()

    def slow():
        entered.release()
        return str(release.wait(PATIENCE))

    served.app.add_url_rule("/slow", view_func=slow)
    with ExitStack() as stack:
        stack.callback(release.set)
        for number in range(40):
            connect(stack, served, f"127.0.0.{2 + number % 10}").sendall(SLOW)
        for _ in range(gateway.VISITORS_THREADS):
            assert entered.acquire(timeout=PATIENCE)
        assert served.console().send("console", "deal", confirm=True).status == 200
        assert served.phone(1).view("seat")["private"]["secret"]
        assert not entered.acquire(blocking=False)


def test_one_device_cannot_take_all_the_connections(served, monkeypatch):
    monkeypatch.setattr(listener, "CONNECTIONS", 20)
    with ExitStack() as stack:
        screen = connect(stack, served, "127.0.0.3")
        greedy = [connect(stack, served, "127.0.0.2") for _ in range(60)]
        assert served.phone(1).ping().status == 200
        assert greedy[0].recv(1) == b""
        screen.sendall(POLL)
        assert screen.recv(12) == b"HTTP/1.1 200"


def test_a_body_that_is_slow_to_come_holds_no_thread(served):
    half = b"POST /api/ping HTTP/1.0\r\nContent-Length: 9\r\n\r\n{"
    with ExitStack() as stack:
        for number in range(10):
            connect(stack, served, f"127.0.0.{1 + number}").sendall(half)
        assert served.client().get("/healthz").status == 200


def test_sounds_that_nobody_reads_do_not_pile_up_or_hold_a_thread(night):
    sound, made = bytes(12_000_000), []  # more than the system's own buffers take
    services = Services(ambience_wav=lambda: made.append(1) or sound)
    with Served(night, services) as served, ExitStack() as stack:
        for address in ["127.0.0.2", "127.0.0.3"] * 10:
            connect(stack, served, address).sendall(b"GET /api/ambience.wav HTTP/1.0\r\n\r\n")
        eventually(lambda: len(made) >= 4)
        assert served.client().get("/healthz").status == 200
        assert len(made) == 4


def test_clients_take_turns_and_none_queues_without_end(served, monkeypatch):
    monkeypatch.setattr(lanes, "MOST_WAITING", 5)
    release = threading.Event()
    served.app.add_url_rule("/slow", view_func=lambda: str(release.wait(PATIENCE)))
    with ExitStack() as stack:
        stack.callback(release.set)
        flood = [connect(stack, served, "127.0.0.2") for _ in range(6)]
        for line in flood:
            line.sendall(SLOW)
        (refused,), _, _ = select.select(flood, [], [], PATIENCE)
        assert refused.recv(12) == b"HTTP/1.1 503"
        assert served.client().get("/healthz").status == 200
