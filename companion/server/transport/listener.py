"""The box's port. No device can take all of its connections."""

import errno
import os
import socket
from collections import Counter
from contextlib import suppress
from typing import Any

CONNECTIONS = 300
UNSENT_BYTES = 128 * 1024
UNANSWERED_MS = 30_000

_ADVICE = {
    errno.EADDRINUSE: "the port is in use; is Secret Army already running?",
    errno.EADDRNOTAVAIL: "this machine has no such address",
    errno.EACCES: "this user may not open that port; choose one above 1023",
}


class CannotListen(Exception):
    """The message names the address and the cause."""


class Listener(socket.socket):
    def __init__(self, bound: socket.socket) -> None:
        super().__init__(fileno=bound.detach())
        self._callers: dict[socket.socket, str] = {}  # each one's address, oldest first
        # Every connection inherits these.
        self.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, UNSENT_BYTES)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            self.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNANSWERED_MS)

    def accept(self) -> tuple[socket.socket, Any]:
        """When all connections are taken, whoever has the most loses their oldest."""
        connection, address = super().accept()
        self._callers = {held: by for held, by in self._callers.items() if held.fileno() >= 0}
        if len(self._callers) >= CONNECTIONS:
            greediest = Counter(self._callers.values()).most_common(1)[0][0]
            self._hang_up(next(held for held, by in self._callers.items() if by == greediest))
        self._callers[connection] = address[0]
        return connection, address

    def close(self) -> None:
        """Hangs up on every caller too."""
        for connection in list(self._callers):
            self._hang_up(connection)
        super().close()

    def _hang_up(self, connection: socket.socket) -> None:
        del self._callers[connection]
        with suppress(OSError):  # the caller was first
            connection.shutdown(socket.SHUT_RDWR)


def listen(host: str, port: int) -> Listener:
    if not 0 <= port <= 65535:
        raise CannotListen(f"cannot listen on port {port}: ports go up to 65535")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        number = error.errno or 0
        cause = _ADVICE.get(number) or (os.strerror(number) if number > 0 else "no such host")
    except (ValueError, TypeError):  # a name that cannot even be encoded
        cause = "no such host"
    else:
        return Listener(bound)
    raise CannotListen(f"cannot listen on {host}:{port}: {cause}")
