"""Serving the app with uvicorn, on a thread of its own."""

import asyncio
import threading

import uvicorn
from flask import Flask

from .gateway import LARGEST_HEADERS, Gateway
from .listener import CannotListen, listen

__all__ = ["CannotListen", "Host"]

IDLE_SECONDS = 60
CLOSING_SECONDS = 2
BACKLOG = 128


class Host:
    """Holds the port from the start, so a second copy is refused before it touches anything."""

    def __init__(self, host: str, port: int) -> None:
        self._listener = listen(host, port)
        self.port: int = self._listener.getsockname()[1]
        self._serving: tuple[uvicorn.Server, threading.Thread] | None = None

    def start(self, app: Flask) -> None:
        """Serve until `close`."""
        gateway = Gateway(app)
        config = uvicorn.Config(
            gateway,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            date_header=False,  # the box's clock is often wrong, and would age a phone's cache
            backlog=BACKLOG,
            h11_max_incomplete_event_size=LARGEST_HEADERS,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=CLOSING_SECONDS,
            # Its lines quote paths and errors, which may hold a link. The gateway logs failures.
            log_config=None,
            log_level="critical",
            access_log=False,
        )
        server = uvicorn.Server(config)

        async def serve() -> None:
            async with gateway.running():
                await server.serve([self._listener])

        thread = threading.Thread(target=lambda: asyncio.run(serve()), name="http", daemon=True)
        self._serving = server, thread
        thread.start()

    def close(self) -> None:
        if self._serving:
            server, thread = self._serving
            server.should_exit = True
            thread.join()
        self._listener.close()

    def __enter__(self) -> "Host":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
