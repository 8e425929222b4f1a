"""Views as server-sent events. Flask admits a stream, and the server's loop then writes it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct, field

from companion.table import SharedTable, Snapshot, View

from .asgi import Receive, Send, body
from .view_encoder import ViewEncoder

# In the WSGI environment: call it with a Stream, which goes on from the reply's headers.
TAKE_OVER = "secret_army.take_over"

TABS_A_VIEWER = 4

_GONE = b"event: gone\ndata: {}\n\n"


class Stream(Struct, eq=False):
    browser: str
    kind: str
    tab: str
    sent: View | None = None  # the view that the browser has
    gone: bool = False
    due: asyncio.Event = field(default_factory=asyncio.Event)

    def news(self, snapshot: Snapshot, encoder: ViewEncoder) -> bytes | None:
        """The event that brings the browser up to date, if it needs one."""
        viewer = snapshot.permits.viewer(self.browser, self.kind)
        if viewer is None:
            self.gone = True
            return _GONE
        if (view := snapshot.views[viewer]) is self.sent:
            return None
        self.sent = view
        return b"data: %s\n\n" % encoder.whole(view)


class Streams:
    """Nothing queues for a slow phone: once it reads again, it is sent the latest view."""

    def __init__(self, table: SharedTable, encoder: ViewEncoder) -> None:
        self._table, self._encoder = table, encoder
        self._open: dict[Stream, asyncio.Task[None]] = {}  # oldest first
        self._loop: asyncio.AbstractEventLoop | None = None
        table.watch(self._changed)

    def __len__(self) -> int:
        return len(self._open)

    @contextmanager
    def running(self) -> Iterator[None]:
        self._loop = asyncio.get_running_loop()
        try:
            yield
        finally:
            self._loop = None

    async def serve(self, stream: Stream, receive: Receive, send: Send) -> None:
        """Until the phone hangs up, loses its seat, or opens a stream in this one's place."""
        tabs = [
            old for old in self._open if (old.browser, old.kind) == (stream.browser, stream.kind)
        ]
        same = [old for old in tabs if stream.tab and old.tab == stream.tab]
        for old in same or tabs[: 1 - TABS_A_VIEWER]:
            self._open.pop(old).cancel()
        writing = self._open[stream] = asyncio.create_task(self._write(stream, send))
        hang_up = asyncio.ensure_future(receive())
        try:
            await asyncio.wait((writing, hang_up), return_when=asyncio.FIRST_COMPLETED)
            if writing.done() and not writing.cancelled():
                writing.result()
        finally:
            self._open.pop(stream, None)
            writing.cancel()
            hang_up.cancel()

    async def _write(self, stream: Stream, send: Send) -> None:
        while True:
            stream.due.clear()
            if event := stream.news(self._table.snapshot, self._encoder):
                await send(body(event, more=not stream.gone))
            if stream.gone:
                return
            await stream.due.wait()

    def _changed(self, snapshot: Snapshot) -> None:
        """On the table's thread."""
        if loop := self._loop:
            with suppress(RuntimeError):  # the server has just stopped
                loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        for stream in reversed(self._open):  # the newest are the likeliest to be alive
            stream.due.set()
