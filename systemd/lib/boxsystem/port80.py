"""Leads a browser that was given the box's address alone to the port that the box serves on.

A redirect, and not a proxy: a phone keeps its seat under one address, and the box sees the phone's.
"""

import re
import socket
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

CONFIG = Path("/etc/secret-army/config.toml")
DEFAULT_PORT = 8080
IDLE_SECONDS = 60  # it then ends, and systemd starts it again for the next browser
_SYSTEMD_SOCKET = 3


def served_port(config: Path) -> int:
    with suppress(OSError):
        text = config.read_text("utf-8-sig", errors="replace")
        if found := re.search(r"(?im)^\s*port\s*=\s*[\"']?(\d{1,5})", text):
            return int(found[1])  # Persian digits too
    return DEFAULT_PORT


class Redirect(BaseHTTPRequestHandler):
    timeout = 5

    def do_GET(self) -> None:
        address = self.connection.getsockname()[0]
        path = self.path if self.path.startswith("/") else "/"
        self.send_response(302)
        self.send_header("Location", f"http://{address}:{served_port(CONFIG)}{path}")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_: object) -> None:
        """A path may be a seat's link."""


class Server(ThreadingHTTPServer):
    timeout = IDLE_SECONDS
    idle = False

    def handle_timeout(self) -> None:
        self.idle = True


def main() -> None:
    with Server(("", 0), Redirect, bind_and_activate=False) as server:
        server.socket.close()
        server.socket = socket.socket(fileno=_SYSTEMD_SOCKET)
        while not server.idle:
            server.handle_request()
