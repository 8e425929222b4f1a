"""The words of ASGI, the interface between uvicorn and the box."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from .view_encoder import to_json

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

DISCONNECT: Message = {"type": "http.disconnect"}
STALLED_SECONDS = 30


def patient(receive: Receive) -> Receive:
    """A phone that leaves the Wi-Fi in the middle of a body does not say so."""

    async def receive_in_time() -> Message:
        try:
            async with asyncio.timeout(STALLED_SECONDS):
                return await receive()
        except TimeoutError:
            return DISCONNECT

    return receive_in_time


def header(scope: Scope, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def start(status: int, content_type: str) -> Message:
    headers = [
        (b"content-type", content_type.encode()),
        (b"cache-control", b"no-store"),
        (b"x-content-type-options", b"nosniff"),
    ]
    return {"type": "http.response.start", "status": status, "headers": headers}


def body(data: bytes, *, more: bool = False) -> Message:
    return {"type": "http.response.body", "body": data, "more_body": more}


async def refuse(send: Send, status: int, code: str, message: str) -> None:
    """For a request that does not reach Flask."""
    await send(start(status, "application/json"))
    await send(body(to_json({"error": {"code": code, "message": message}})))
