"""A real server on loopback around a Night, and a small browser to call it with."""

import json
import math
import socket
import time
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage

from companion.server import context
from companion.server.app import create_app
from companion.server.transport import cookie
from companion.server.transport.hosting import Host
from tests.support.table import Night

PATIENCE = 20


def eventually(holds):
    """Wait for another thread to make something so."""
    give_up = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < give_up, "it never came to pass"
        time.sleep(0.01)


def follow(parts, write, stream, ended=lambda: False):
    """Write a stream's events at once and on the table's thread, with no server."""

    def update(snapshot):
        if not (stream.gone or ended()) and (event := stream.news(snapshot, parts.encoder)):
            write(event)

    parts.runner.table.watch(update)
    update(parts.runner.table.snapshot)


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def code(self):
        """The refusal's code, or None."""
        return self.json["error"]["code"] if self.status >= 400 else None


class Stream:
    """Server-sent events, read one at a time."""

    def __init__(self, client, kind, tab):
        self.socket = socket.create_connection(
            ("127.0.0.1", client.port), PATIENCE, (client.address, 0)
        )
        self.socket.sendall(
            f"GET /api/stream?as={kind}&tab={tab} HTTP/1.0\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {cookie.NAME}={client.cookie}\r\n\r\n".encode()
        )
        self._lines = self.socket.makefile("rb")
        self.status = int(self._lines.readline().split()[1])
        self.head = b"".join(iter(self._lines.readline, b"\r\n")).decode()

    def next(self):
        """The next view, "gone", or None once the box has hung up."""
        name, give_up = None, time.monotonic() + PATIENCE
        for line in self._lines:
            assert time.monotonic() < give_up, "no event came"  # keep-alives defeat the time-out
            if line.startswith(b"event: "):
                name = line[7:].strip().decode()
            elif line.startswith(b"data: "):
                return name or json.loads(line[6:])
        return None

    def close(self):
        self._lines.close()
        self.socket.close()


class Client:
    """One browser, which keeps its cookie. `address` is the loopback address that it calls from."""

    def __init__(self, port, cookie=None, address="127.0.0.1"):
        self.port, self.cookie, self.address = port, cookie, address
        self._streams = []

    def request(self, method, path, body=None, headers=None):
        sent = {"Cookie": f"{cookie.NAME}={self.cookie}"} if self.cookie else {}
        connection = HTTPConnection("127.0.0.1", self.port, PATIENCE, (self.address, 0))
        try:
            connection.request(method, path, body, sent | (headers or {}))
            with connection.getresponse() as answer:
                reply = Reply(answer.status, answer.headers, answer.read())
        finally:
            connection.close()
        self.cookie = cookie.read(reply.headers.get("Set-Cookie", "")) or self.cookie
        return reply

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, body, headers=None):
        headers = {"Content-Type": "application/json"} | (headers or {})
        return self.request("POST", path, json.dumps(body).encode(), headers)

    def view(self, kind="table"):
        reply = self.get(f"/api/view?as={kind}")
        assert reply.status == 200, reply.text
        return reply.json

    def send(self, kind, intent, /, **args):
        """An intent that answers the present step."""
        step = self.view()["public"]["step"]["id"]
        return self.post("/api/intent", {"as": kind, "intent": intent, "step": step, "args": args})

    def ping(self, kind="seat"):
        return self.post("/api/ping", {"as": kind})

    def stream(self, kind="seat", tab="tab"):
        self._streams.append(Stream(self, kind, tab))
        return self._streams[-1]

    def close(self):
        for stream in self._streams:
            stream.close()


class Served:
    """`with Served(night) as served`. The table hears of phones only if given a `phone_silence`."""

    def __init__(self, night=None, services=None, phone_silence=None, port=0):
        self.night = night or Night()
        if phone_silence and math.isfinite(phone_silence):
            self.night.phones_report = False
        self.app = create_app(self.night.runner, services, phone_silence=phone_silence)
        self.parts = context.parts(self.app)
        self.host = Host("127.0.0.1", port)
        self.port = self.host.port
        self.url = f"http://127.0.0.1:{self.port}"
        self._clients = []
        self.host.start(self.app)

    def client(self, cookie=None, address="127.0.0.1"):
        self._clients.append(Client(self.port, cookie, address))
        return self._clients[-1]

    def phone(self, seat):
        """The browser that Night.seat_all put in this seat."""
        return self.client(f"phone-{seat}")

    def console(self, cookie="console"):
        """A browser paired by the console's link."""
        self.night.visitor(cookie, "pair", key=self.night.evening.access.console_key)
        return self.client(cookie)

    def assistant(self, cookie="assistant"):
        self.night.visitor(cookie, "pair", key=self.night.evening.access.assistant_key)
        return self.client(cookie)

    def close(self):
        for client in self._clients:
            client.close()
        self.host.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
