"""Flask's threads. Clients take turns at them, so that a flood delays only whoever sends it."""

import asyncio
from typing import Any

from a2wsgi import WSGIMiddleware
from msgspec import Struct

from .asgi import Receive, Scope, Send, refuse

MOST_WAITING = 100
FLOOD_WAITING = 16  # a browser has six connections
FLOOD_PAUSE_SECONDS = 0.05


class _Client(Struct, eq=False):
    turns: asyncio.Semaphore
    requests: int = 0


class Lane:
    def __init__(self, wsgi_app: Any, threads: int, each: int) -> None:
        """No client has more than `each` of the threads, or of replies that it has yet to read."""
        self._app: Any = WSGIMiddleware(wsgi_app, workers=threads)
        self._each = each
        self._clients: dict[str, _Client] = {}

    async def serve(self, name: str, scope: Scope, receive: Receive, send: Send) -> None:
        client = self._clients.setdefault(name, _Client(asyncio.Semaphore(self._each)))
        if client.requests >= MOST_WAITING:
            await refuse(send, 503, "busy", "this device has too many requests waiting")
            return
        client.requests += 1
        try:
            async with client.turns:
                # Python runs one thread at a time, so a busy one would hold up the table's.
                if client.requests > FLOOD_WAITING:
                    await asyncio.sleep(FLOOD_PAUSE_SECONDS)
                await self._app(scope, receive, send)
        finally:
            client.requests -= 1
            if not client.requests:
                del self._clients[name]

    def close(self) -> None:
        self._app.executor.shutdown(cancel_futures=True)
