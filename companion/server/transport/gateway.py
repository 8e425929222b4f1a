"""The ASGI app. A request takes a thread only once it has arrived, and a stream takes none."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any

from flask import Flask

from companion.server.context import parts
from companion.server.guards import LARGEST_BODY
from companion.table import log_failure

from .asgi import Message, Receive, Scope, Send, header, patient, refuse
from .lanes import Lane
from .streams import TAKE_OVER, Stream
from .unsealing import BROWSER, Unsealing

PLAYERS_THREADS = 6
VISITORS_THREADS = 3
LEAGUE_THREADS = 2  # its pages may wait for an import, so they share no thread with play
LARGEST_HEADERS = 16 * 1024
REVIEW_SECONDS = 0.5


class Gateway:
    def __init__(self, app: Flask) -> None:
        self._app, self._parts = app, parts(app)
        self._unsealing = Unsealing(self._serve)
        self._players = Lane(self._call_flask, PLAYERS_THREADS, each=2)
        self._visitors = Lane(self._call_flask, VISITORS_THREADS, each=2)
        self._league = Lane(self._call_flask, LEAGUE_THREADS, each=1)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        reviews = asyncio.create_task(self._review_presence())
        try:
            with self._parts.streams.running():
                yield
        finally:
            reviews.cancel()
            for lane in (self._players, self._visitors, self._league):
                await asyncio.to_thread(lane.close)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._unsealing(scope, receive, send)
        except (Exception, SystemExit) as error:
            log_failure("a request", error)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        if header(scope, b"transfer-encoding"):
            await refuse(send, 411, "bad_request", "a body needs a Content-Length")
            return
        if sum(len(name) + len(value) for name, value in scope["headers"]) > LARGEST_HEADERS:
            await refuse(send, 431, "bad_request", "the headers are too long")
            return
        # A larger body is refused unread, or is an upload, which Flask writes to disk as it comes.
        if int(header(scope, b"content-length") or 0) <= LARGEST_BODY:
            body = await _read_whole(patient(receive))
        else:
            body = patient(receive)
        if not body:
            return
        streams: list[Stream] = []

        async def send_up_to_stream(message: Message) -> None:
            if not streams or message["type"] == "http.response.start":
                await send(message)

        lane, client = self._lane(scope)
        await lane.serve(client, scope | {TAKE_OVER: streams.append}, body, send_up_to_stream)
        if streams:
            await self._parts.streams.serve(streams[0], receive, send)

    def _lane(self, scope: Scope) -> tuple[Lane, str]:
        browser = scope.get(BROWSER)
        if browser and self._parts.runner.table.snapshot.permits.at_the_table(browser):
            lane, client = self._players, browser
        else:  # anyone can make up browsers, so a visitor is known by address
            lane, client = self._visitors, scope["client"][0]
        return self._league if scope["path"].startswith("/league") else lane, client

    def _call_flask(self, environ: dict[str, Any], respond: Any) -> Iterable[bytes]:
        scope = environ["asgi.scope"]
        environ |= {TAKE_OVER: scope[TAKE_OVER], "REMOTE_USER": scope.get(BROWSER, "")}
        return self._app(environ, respond)

    async def _review_presence(self) -> None:
        while True:
            try:
                self._parts.presence.review()
            except Exception as error:
                log_failure("the count of phones", error)
            await asyncio.sleep(REVIEW_SECONDS)


async def _read_whole(receive: Receive) -> Receive | None:
    """A `receive` that has the body ready. None if the sender has gone."""
    data = bytearray()
    while (message := await receive())["type"] == "http.request":
        data += message["body"]
        if not message["more_body"]:
            break
    else:
        return None

    async def ready() -> Message:
        return {"type": "http.request", "body": data, "more_body": False}

    return ready
