"""Opens a sealed request for the app beneath, and seals its reply.

Nothing else names a browser, so a request that was not sealed is always a stranger's.
"""

from collections.abc import Awaitable, Callable
from typing import Annotated
from urllib.parse import unquote

from msgspec import DecodeError, Meta, Struct, json
from nacl.exceptions import CryptoError

from .asgi import DISCONNECT, Message, Receive, Scope, Send, body, patient, refuse, start
from .seal import (
    HELLO_PATH,
    KEY_BYTES,
    LARGEST_FRAME,
    NUMBER,
    OUTER_HEADERS,
    SEALED_PATH,
    Exchange,
)
from .sessions import Sessions

BROWSER = "secret_army.browser"  # in the scope of a request that was sealed

_BINARY = "application/octet-stream"
_OUTER_REPLY_HEADERS = (b"set-cookie", b"connection")
_Name = Annotated[str, Meta(pattern=r"\A[a-z0-9-]+\Z")]
_Text = Annotated[str, Meta(pattern=r"\A[ -~]*\Z")]


class _Head(Struct, frozen=True):
    method: Annotated[str, Meta(pattern=r"\A[A-Z]+\Z")]
    path: Annotated[str, Meta(pattern=r"\A/[!-~]*\Z")]
    headers: dict[_Name, _Text]
    length: Annotated[int, Meta(ge=0, le=2**40)]


class _Malformed(Exception):
    pass


class Unsealing:
    def __init__(self, app: Callable[[Scope, Receive, Send], Awaitable[None]]) -> None:
        self._app, self._sessions = app, Sessions()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        posted = scope["path"] if scope["method"] == "POST" else ""
        try:
            if posted == HELLO_PATH:
                await self._greet(scope, _Reader(receive), send)
            elif f"{posted}/".startswith(f"{SEALED_PATH}/"):
                await self._unseal(scope, _Reader(receive), send)
            else:
                await self._app(scope, receive, send)
        except (_Malformed, CryptoError, DecodeError):
            await refuse(send, 400, "bad_request", "this is not sealed as it should be")

    async def _greet(self, scope: Scope, reader: "_Reader", send: Send) -> None:
        key = self._sessions.begin(await reader.read(KEY_BYTES), scope["client"][0])
        await send(start(200, _BINARY))
        await send(body(key))

    async def _unseal(self, scope: Scope, reader: "_Reader", send: Send) -> None:
        session, number = self._sessions.find(await reader.read(KEY_BYTES)), await reader.number()
        if not session:
            await refuse(send, 410, "no_session", "say hello again")
            return
        exchange = Exchange(session.box, number, replying=True)
        head = json.decode(exchange.open(await reader.frame()), type=_Head)
        if not session.take(number):
            await refuse(send, 403, "forbidden", "this request has come before")
            return
        inner = _inner_scope(scope, head) | {BROWSER: session.browser}
        await self._app(inner, _Body(reader, exchange, head.length), _sealing(exchange, send))


class _Reader:
    def __init__(self, receive: Receive) -> None:
        self._receive, self._unread, self._more = receive, bytearray(), True

    async def read(self, size: int) -> bytes:
        while len(self._unread) < size:
            if not self._more:
                raise _Malformed
            message = await patient(self._receive)()
            self._unread += message.get("body", b"")
            self._more = message.get("more_body", False)
        data = bytes(self._unread[:size])
        del self._unread[:size]
        return data

    async def number(self) -> int:
        return int.from_bytes(await self.read(NUMBER.size))

    async def frame(self) -> bytes:
        if (size := await self.number()) > LARGEST_FRAME:
            raise _Malformed
        return await self.read(size)

    async def hang_up(self) -> Message:
        while (message := await self._receive()) != DISCONNECT:
            pass
        return message


class _Body:
    """The `receive` of the request inside. One that breaks off is as if its sender had left."""

    def __init__(self, reader: _Reader, exchange: Exchange, length: int) -> None:
        self._reader, self._exchange, self._left, self._ended = reader, exchange, length, False

    async def __call__(self) -> Message:
        if self._ended:
            return await self._reader.hang_up()
        try:
            data = self._exchange.open(await self._reader.frame()) if self._left else b""
        except (_Malformed, CryptoError):
            return DISCONNECT
        data = data[: self._left]
        self._left -= len(data)
        self._ended = not self._left
        return {"type": "http.request", "body": data, "more_body": not self._ended}


def _inner_scope(outer: Scope, head: _Head) -> Scope:
    path, _, query = head.path.partition("?")
    own = head.headers | {"content-length": str(head.length)}
    headers = [pair for pair in outer["headers"] if pair[0].decode() in OUTER_HEADERS]
    headers += [(name.encode(), own[name].encode()) for name in own if name not in OUTER_HEADERS]
    return outer | {
        "method": head.method,
        "path": unquote(path),
        "raw_path": path.encode(),
        "query_string": query.encode(),
        "headers": headers,
    }


def _sealing(exchange: Exchange, send: Send) -> Send:
    async def send_sealed(message: Message) -> None:
        if starts := message["type"] == "http.response.start":
            outer, headers = start(200, _BINARY), {}
            for name, value in message["headers"]:
                if name in _OUTER_REPLY_HEADERS:
                    outer["headers"].append((name, value))
                else:
                    headers[name.decode()] = value.decode("latin-1")
            await send(outer)
            data = json.encode({"status": message["status"], "headers": headers})
        else:
            data = message["body"]
        for frame in exchange.seal(data):
            await send(body(frame, more=True))
        if not starts and not message.get("more_body"):
            await send(body(b""))

    return send_sealed
