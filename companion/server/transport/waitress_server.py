"""All that reaches into waitress's internals. pyproject.toml pins the release that it fits."""

import logging
import socket
import sys
import time
from collections import Counter
from collections.abc import Callable
from copy import copy
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.buffers import ReadOnlyFileBasedBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser, ParsingError
from waitress.server import TcpWSGIServer
from waitress.task import ErrorTask, WSGITask

from companion.server.context import Parts, parts
from companion.server.errors import code_for, error_body
from companion.server.guards import HEADERS, LARGEST_BODY
from companion.server.mounting import app_serving
from companion.server.uploads import SPOOL, Spool, open_spool
from companion.table import log_failure

from . import cookie
from .request_pool import RequestPool
from .streams import TAKE_OVER

PLAYERS_THREADS = 6
VISITORS_THREADS = 3
LEAGUE_THREADS = 2  # its pages may wait for an import, so they share no thread with play
CONNECTIONS = 300
LARGEST_HEADERS = 16 * 1024
UNREAD_BYTES = 8 * 1024 * 1024
IDLE_SECONDS = 60
REVIEW_SECONDS = 1.0
REAP_SECONDS = 5.0

_TLS_HANDSHAKE = b"\x16\x03"


class _Discreet(logging.Logger):
    """Waitress's own lines quote the path, which may be a seat's link."""

    def handle(self, record: logging.LogRecord) -> None:
        error = sys.exception()
        if error and record.levelno >= logging.ERROR:
            log_failure("a connection", error)


class _Request(HTTPRequestParser):
    spool: Spool | None = None

    def __init__(self, adj: Adjustments, app: Flask) -> None:
        super().__init__(adj)
        self._app = app

    def parse_header(self, header_plus: bytes) -> None:
        try:
            super().parse_header(header_plus)
        except ValueError:
            raise ParsingError("the address or the length is malformed") from None
        if self.content_length > LARGEST_BODY:
            self._take_upload()

    def _take_upload(self) -> None:
        """Lift the limit, if this route takes a file from this sender."""
        request: Any = self
        environ = {f"HTTP_{name}": value for name, value in request.headers.items()} | {
            "REQUEST_METHOD": request.command,
            "PATH_INFO": request.path,
            "QUERY_STRING": request.query,
            "wsgi.url_scheme": "http",
        }
        self.spool = open_spool(app_serving(self._app, request.path), environ, self.content_length)
        if self.spool is not None:
            request.body_rcv.buf = self.spool
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = self.content_length + 1

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if self.error:  # or waitress would ask for the body that it has refused
            self.expect_continue = False
        return consumed


class _Reply(WSGITask):
    _heir: Callable[[socket.socket], None] | None = None

    def start(self) -> None:
        super().start()
        if len(self.channel.requests) > 1:  # no browser asks again before it is answered
            self.response_headers = [("Connection", "close")]
            self.close_on_finish = True

    def get_environment(self) -> Any:
        environ: Any = super().get_environment()
        environ[TAKE_OVER] = self._take_over
        request: Any = self.request
        if request.spool is not None:
            environ[SPOOL] = request.spool
        return environ

    def _take_over(self, heir: Callable[[socket.socket], None]) -> None:
        self._heir = heir
        self.version = "1.0"  # whose body has no framing, and runs until the socket closes

    def finish(self) -> None:
        super().finish()
        with self.channel.outbuf_lock:
            line = self.channel.socket
            if not self._heir or not line or self.channel.total_outbufs_len:
                return
            # Waitress now closes its descriptor, and the connection lives on in this one.
            kept = line.dup()
        self._heir(kept)


class _Rejection(ErrorTask):
    """For a request too large or too broken to reach Flask."""

    def execute(self) -> None:
        request: Any = self.request
        error = request.error
        failed = error.code == 500
        status = {500: 503, 501: 400}.get(error.code, error.code)
        body = error_body("fault" if failed else code_for(status), f"{error.reason}: {error.body}")
        self.status = f"{status} Refused"
        headers = HEADERS | {"Content-Type": "application/json", "Cache-Control": "no-store"}
        self.response_headers = list(headers.items())
        self.close_on_finish = True
        self.content_length = len(body)
        self.write(body)


class Connection(HTTPChannel):
    task_class = _Reply
    error_task_class = _Rejection
    logger = _Discreet(__name__)

    browser: str | None = None  # who last spoke on it

    def parser_class(self, adj: Adjustments) -> _Request:  # type: ignore[override]
        server: Any = self.server
        return _Request(adj, server.app)

    def handle_close(self) -> None:
        if self.request is not None:  # an upload that was cut off leaves no file behind
            self.request.close()
        super().handle_close()

    def unread_in_memory(self) -> int:
        """A download waits on disk, and so costs nothing."""
        on_disk = any(isinstance(held, ReadOnlyFileBasedBuffer) for held in list(self.outbufs))
        return 0 if on_disk else self.total_outbufs_len

    def received(self, data: bytes) -> bool:
        # Someone typed https://. Waitress would wait for a blank line, and the browser for it.
        if self.request is None and data.startswith(_TLS_HANDSHAKE):
            self.handle_close()
            return False
        return super().received(data)

    def service(self) -> None:
        try:
            super().service()
        except BaseException:  # waitress would leave it open, and its browser waiting
            self.will_close = True
            self.server.pull_trigger()
            raise


class Server(TcpWSGIServer):
    """Shares out threads and connections, so that no visitor can crowd the players out."""

    channel_class = Connection
    active_channels: Any  # waitress's stubs have it wrong

    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self.app = app
        self._parts: Parts = parts(app)
        self._players = RequestPool("players", PLAYERS_THREADS, each=2)
        self._visitors = RequestPool("visitors", VISITORS_THREADS, each=2)
        self._league = RequestPool("league-pages", LEAGUE_THREADS, each=1)
        self._sockets: dict[int, Any] = {}
        self._stopping = False
        limits = Adjustments(
            ident="secret-army",
            max_request_body_size=LARGEST_BODY + 1,
            max_request_header_size=LARGEST_HEADERS,
            connection_limit=2 * CONNECTIONS,  # never reached: see handle_accept
            channel_timeout=IDLE_SECONDS,
            outbuf_overflow=2**30,  # never to a temporary file: the disk may be full
            outbuf_high_watermark=2**30,  # and no thread waits for a slow reader
            clear_untrusted_proxy_headers=False,  # none is ever read
            log_socket_errors=False,
        )
        where = (listener.family, listener.type, listener.proto, listener.getsockname())
        unused: Any = self  # add_task stands in for waitress's pool of threads
        super().__init__(app, self._sockets, True, listener, unused, limits, where, False)

    def run(self) -> None:
        review_at = reap_at = time.monotonic()
        while not self._stopping:
            try:
                wasyncore.poll2(REVIEW_SECONDS, self._sockets)
                self._shed_unread()
                now = time.monotonic()
                if now >= review_at:
                    review_at = now + REVIEW_SECONDS / 2
                    self._parts.presence.review()
                if now >= reap_at:
                    reap_at = now + REAP_SECONDS
                    self._parts.streams.reap()
            except Exception as error:
                log_failure("the web server's loop", error)
                time.sleep(0.1)

    def stop(self) -> None:
        self._stopping = True
        self.pull_trigger()

    def close(self) -> None:
        self._players.close(patience=2)
        self._visitors.close(patience=2)
        self._league.close(patience=2)
        self._parts.streams.close()
        for connection in self._connections():
            connection.handle_close()
        super().close()

    def add_task(self, task: Any) -> None:
        task.browser = cookie.read(task.requests[0].headers.get("COOKIE", ""))
        pool = self._players if self._is_player(task) else self._visitors
        if getattr(task.requests[0], "path", "").startswith("/league"):
            pool = self._league
        pool.add(self._client(task), lambda: self._serve(task))

    def _serve(self, connection: Connection) -> None:
        self._parts.streams.give_way()
        connection.service()

    def handle_accept(self) -> None:
        if len(self.active_channels) >= CONNECTIONS:
            self._make_room()
        super().handle_accept()

    def _make_room(self) -> None:
        """Hang up the quietest connection of whoever has the most."""
        clients = {connection: self._client(connection) for connection in self._connections()}
        greediest = Counter(clients.values()).most_common(1)[0][0]
        theirs = (connection for connection, client in clients.items() if client == greediest)
        min(theirs, key=lambda connection: connection.last_activity).handle_close()

    def _shed_unread(self) -> None:
        """Replies that nobody reads, sounds above all, must not fill the memory."""
        unread = [held for held in self._connections() if held.total_outbufs_len]
        unread = [connection for connection in unread if connection.unread_in_memory()]
        unread.sort(key=lambda connection: (self._is_player(connection), connection.last_activity))
        while len(unread) > 1 and sum(held.total_outbufs_len for held in unread) > UNREAD_BYTES:
            unread.pop(0).handle_close()

    def _connections(self) -> list[Any]:
        return list(self.active_channels.values())

    def _is_player(self, connection: Connection) -> bool:
        return self._parts.runner.table.snapshot.permits.at_the_table(connection.browser)

    def _client(self, connection: Any) -> str:
        # Anyone can make up cookies, so a visitor is known by address.
        return str(connection.browser if self._is_player(connection) else connection.addr[0])
