"""A browser without the browser, for the demo, the tests and the benchmarks."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from itertools import count
from typing import Any
from wsgiref.headers import Headers

from msgspec import Struct
from nacl.public import Box, PrivateKey, PublicKey

from .transport.seal import (
    HELLO_PATH,
    NUMBER,
    OUTER_HEADERS,
    SEALED_PATH,
    Exchange,
    browser_name,
)

Json = dict[str, Any]

JSON_HEADERS = {"Content-Type": "application/json"}


class Declined(Exception):
    """The box refused a call."""

    def __init__(self, reply: "Reply") -> None:
        super().__init__(f"refused with {reply.status}: {reply.text[:200].strip()}")
        self.reply = reply


class Reply(Struct, frozen=True):
    status: int
    headers: Headers
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")

    @property
    def json(self) -> Any:
        return json.loads(self.body)

    @property
    def code(self) -> str | None:
        """The refusal's code, if it is one."""
        return self.json["error"]["code"] if self.status >= 400 else None

    def accepted(self) -> "Reply":
        if self.status >= 400:
            raise Declined(self)
        return self


class Answer:
    """A reply that is still arriving."""

    def __init__(self, response: HTTPResponse, exchange: Exchange) -> None:
        self._response, self._exchange = response, exchange
        self._chunks = self._read()
        if response.status != 200:  # the seal itself was refused
            with response:
                raise Declined(Reply(response.status, Headers(), response.read()))
        head = json.loads(next(self._chunks, b"null"))
        if not head:
            response.close()
            raise HTTPException("the box hung up")
        self.status: int = head["status"]
        self.headers = Headers([*head["headers"].items(), *response.getheaders()])

    def whole(self) -> Reply:
        with self._response:
            return Reply(self.status, self.headers, b"".join(self._chunks))

    def next_event(self) -> Json | str | None:
        """Of a stream: a view, "gone" if the browser has lost its place, or None at the end."""
        event = b""
        with suppress(HTTPException):  # the box hung up
            for chunk in self._chunks:
                if (event := event + chunk).endswith(b"\n\n"):
                    return json.loads(event[5:]) if event.startswith(b"data:") else "gone"
        return None

    def close(self) -> None:
        self._response.close()

    def _read(self) -> Iterator[bytes]:
        while size := self._response.read(NUMBER.size):
            yield self._exchange.open(self._response.read(int.from_bytes(size)))


class Client:
    """One browser, with a key of its own. `address` is the one that it calls from."""

    def __init__(
        self,
        port: int,
        key: bytes | None = None,
        host: str = "127.0.0.1",
        address: str = "",
        patience: float = 30,
    ) -> None:
        self.host, self.port, self.address, self._patience = host, port, address, patience
        self.key = PrivateKey(key) if key else PrivateKey.generate()
        self.browser = browser_name(bytes(self.key.public_key))
        self._session: tuple[bytes, Box] | None = None
        self._numbers = count()

    def pair(self, key: str) -> None:
        self.do("visitor", "pair", key=key)

    def claim(self, card: str, name: str) -> None:
        self.do("visitor", "claim", card=card, name=name)

    def view(self, kind: str = "table") -> Json:
        view: Json = self.get(f"/api/view?as={kind}").accepted().json
        return view

    def do(self, kind: str, intent: str, step: int | None = None, /, **args: object) -> None:
        """Raises Declined."""
        body = {"as": kind, "intent": intent, "step": step, "args": args}
        self.post("/api/intent", body).accepted()

    def ping(self, kind: str = "seat") -> Reply:
        return self.post("/api/ping", {"as": kind})

    def stream(self, kind: str = "seat", tab: object = "tab") -> Answer:
        return self.open("GET", f"/api/stream?as={kind}&tab={tab}")

    def get(self, path: str, headers: Mapping[str, str] | None = None) -> Reply:
        return self.request("GET", path, headers=headers)

    def post(self, path: str, body: object, headers: Mapping[str, str] | None = None) -> Reply:
        return self.request(
            "POST", path, json.dumps(body).encode(), JSON_HEADERS | {**(headers or {})}
        )

    def request(
        self, method: str, path: str, body: bytes = b"", headers: Mapping[str, str] | None = None
    ) -> Reply:
        return self.open(method, path, body, headers).whole()

    def open(
        self, method: str, path: str, body: bytes = b"", headers: Mapping[str, str] | None = None
    ) -> Answer:
        outer = {
            name: text for name, text in (headers or {}).items() if name.lower() in OUTER_HEADERS
        }
        sealed, exchange = self.seal(method, path, body, headers)
        response = self._send(SEALED_PATH, sealed, outer)
        if response.status == 410:  # the box has started again, or has forgotten the session
            response.close()
            self._session = None
            sealed, exchange = self.seal(method, path, body, headers)
            response = self._send(SEALED_PATH, sealed, outer)
        return Answer(response, exchange)

    def seal(
        self, method: str, path: str, body: bytes = b"", headers: Mapping[str, str] | None = None
    ) -> tuple[bytes, Exchange]:
        """The body of a POST to SEALED_PATH, and what opens its reply."""
        name, box = self._session = self._session or self._hello()
        number = next(self._numbers)
        exchange = Exchange(box, number, replying=False)
        inner = {name.lower(): str(text) for name, text in (headers or {}).items()}
        head = {"method": method, "path": path, "headers": inner, "length": len(body)}
        frames = (*exchange.seal(json.dumps(head).encode()), *exchange.seal(body))
        return b"".join((name, NUMBER.pack(number), *frames)), exchange

    def _hello(self) -> tuple[bytes, Box]:
        with self._send(HELLO_PATH, bytes(self.key.public_key), {}) as response:
            name = response.read()
        return name, Box(self.key, PublicKey(name))

    def _send(self, path: str, body: bytes, headers: dict[str, str]) -> HTTPResponse:
        """On a connection of its own, which closes with the response."""
        connection = HTTPConnection(self.host, self.port, self._patience, (self.address, 0))
        try:
            connection.request("POST", path, body, headers | {"Connection": "close"})
            return connection.getresponse()
        except BaseException:
            connection.close()
            raise
