"""Server-sent events. A stream is a bare socket: a dead one holds no thread and no buffer."""

import socket
import threading

from msgspec import Struct

from companion.table import SharedTable, Snapshot, View

from .view_encoder import ViewEncoder

# In the WSGI environment: call it with a function, which gets the socket once the headers are out.
TAKE_OVER = "secret_army.take_over"

TABS_A_VIEWER = 4
UNSENT_BYTES = 128 * 1024
UNANSWERED_MS = 30_000

_GONE = b"event: gone\ndata: {}\n\n"


class _Stream(Struct, eq=False):
    line: socket.socket
    browser: str
    kind: str
    tab: str
    sent: View | None = None


class Streams:
    def __init__(self, table: SharedTable, encoder: ViewEncoder) -> None:
        self._table, self._encoder = table, encoder
        self._open: list[_Stream] = []  # oldest first
        self._lock = threading.Lock()
        table.watch(self._publish)

    def __len__(self) -> int:
        return len(self._open)

    def add(
        self, line: socket.socket, browser: str, kind: str, tab: str, sent: View | None = None
    ) -> None:
        """`sent` is a view that the browser already has."""
        line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, UNSENT_BYTES)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNANSWERED_MS)
        stream = _Stream(line, browser, kind, tab, sent)
        with self._lock:
            tabs = [old for old in self._open if (old.browser, old.kind) == (browser, kind)]
            same = [old for old in tabs if tab and old.tab == tab]
            for old in same or tabs[: 1 - TABS_A_VIEWER]:
                self._drop(old)
            self._open.append(stream)
            self._update(stream, self._table.snapshot)

    def give_way(self) -> None:
        """Wait while a change is going out, so that new work cannot cut in between its writes."""
        with self._lock:
            pass

    def reap(self) -> None:
        """Write a comment to each, since only a write finds out that a phone has left."""
        with self._lock:
            for stream in tuple(self._open):
                self._write(stream, b":\n\n")

    def close(self) -> None:
        with self._lock:
            for stream in tuple(self._open):
                self._drop(stream)

    def _publish(self, snapshot: Snapshot) -> None:
        with self._lock:
            for stream in self._open[::-1]:  # the newest are the likeliest to be alive
                self._update(stream, snapshot)

    def _update(self, stream: _Stream, snapshot: Snapshot) -> None:
        viewer = snapshot.permits.viewer(stream.browser, stream.kind)
        if viewer is None:
            if self._write(stream, _GONE):
                self._drop(stream)
        elif (view := snapshot.views[viewer]) is not stream.sent:
            stream.sent = view
            self._write(stream, b"data: %s\n\n" % self._encoder.whole(view))

    def _write(self, stream: _Stream, event: bytes) -> bool:
        """Never waits. A phone too far behind is dropped, and catches up when it reconnects."""
        try:
            if stream.line.send(event) == len(event):
                return True
        except OSError:
            pass
        self._drop(stream)
        return False

    def _drop(self, stream: _Stream) -> None:
        self._open.remove(stream)
        stream.line.close()
