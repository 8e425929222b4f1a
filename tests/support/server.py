"""A real server on loopback around a Night, and a small browser to call it with."""

import math
import time
from contextlib import closing
from hashlib import sha256
from http.client import HTTPConnection
from wsgiref.headers import Headers

from flask import request, request_finished
from nacl.public import PrivateKey

from companion.server import client, context
from companion.server.app import create_app
from companion.server.transport import seal, sessions
from companion.server.transport.hosting import Host
from tests.support.table import Night

PATIENCE = 20


def eventually(holds, patience=PATIENCE):
    """Wait for another thread to make something so."""
    give_up = time.monotonic() + patience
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


def key_of(name):
    """The secret key of the browser that a Night knows by this name."""
    key = PrivateKey(sha256(name.encode()).digest())
    _NAMES[bytes(key.public_key)] = name
    return key


# Tests seat "phone-1" with no server, so a server in this process must give its key that name.
_NAMES = {}
sessions.browser_name = lambda key: _NAMES.get(key) or seal.browser_name(key)


def as_browser(flask_client, name):
    """Flask's test client is beneath the seal. Its requests now come as if opened with this key."""
    flask_client.environ_base["REMOTE_USER"] = name or ""
    return flask_client


class Client(client.Client):
    """`address` is the loopback address that it calls from."""

    def __init__(self, port, name=None, address="127.0.0.1"):
        super().__init__(port, name and bytes(key_of(name)), address=address, patience=PATIENCE)
        self._streams = []

    def send(self, kind, intent, /, **args):
        """An intent that answers the present step."""
        step = self.view()["public"]["step"]["id"]
        return self.post("/api/intent", {"as": kind, "intent": intent, "step": step, "args": args})

    def unsealed(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, PATIENCE, (self.address, 0))
        with closing(connection):
            connection.request(method, path, body, headers or {})
            with connection.getresponse() as answer:
                return client.Reply(answer.status, Headers(answer.getheaders()), answer.read())

    def stream(self, kind="seat", tab="tab"):
        self._streams.append(super().stream(kind, tab))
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
        self.intents = []  # (browser, body, answer), which the seal hides from Playwright
        request_finished.connect(self._note_intent, self.app)
        self.host.start(self.app)

    def _note_intent(self, app, response):
        if request.path == "/api/intent" and response.status_code in (200, 409):
            self.intents.append((request.remote_user, request.get_json(), response.get_json()))

    def client(self, name=None, address="127.0.0.1"):
        self._clients.append(made := Client(self.port, name, address))
        return made

    def phone(self, seat):
        """The browser that Night.seat_all put in this seat."""
        return self.client(f"phone-{seat}")

    def console(self, name="console"):
        """A browser paired by the console's link."""
        self.night.visitor(name, "pair", key=self.night.evening.access.console_key)
        return self.client(name)

    def assistant(self, name="assistant"):
        self.night.visitor(name, "pair", key=self.night.evening.access.assistant_key)
        return self.client(name)

    def close(self):
        for browser in self._clients:
            browser.close()
        self.host.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
