"""The instruments of speed.py and load.py: a server process, and phones that time a push."""

import json
import os
import selectors
import socket
import subprocess
import time
from http.client import HTTPConnection
from pathlib import Path

from tests.support.ports import reserved_port

PATIENCE = 30


class Stale(SystemExit):
    """A press was refused because the table had moved on."""


class Server:
    """`command` takes the port. `started` is the seconds from launch to the first /healthz."""

    def __init__(self, command):
        with reserved_port() as self.port:
            began = time.perf_counter()
            self.process = subprocess.Popen(
                command(self.port), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
            )
            self._await_health(began)
        self.started = time.perf_counter() - began

    def _await_health(self, began):
        while True:
            try:
                Browser(self.port).call("/healthz")
                return
            except ConnectionError:
                if self.process.poll() is not None or time.perf_counter() - began > PATIENCE:
                    self.process.kill()
                    raise SystemExit(f"{self.process.args} did not start") from None
                time.sleep(0.002)

    def mebibytes(self):
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def processor_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


class Browser:
    def __init__(self, port, cookie="visitor"):
        self.port, self._cookie = port, f"secret_army={cookie}"
        self._connection = HTTPConnection("127.0.0.1", port, PATIENCE)

    def send(self, path, body=None):
        headers = {"Cookie": self._cookie, "Content-Type": "application/json"}
        data = body and json.dumps(body).encode()
        self._connection.request("POST" if body else "GET", path, data, headers)

    def reply(self):
        answer = self._connection.getresponse()
        data = answer.read()
        if answer.status != 200:
            kind = Stale if b'"code":"stale"' in data else SystemExit
            raise kind(f"refused: {answer.status} {data[:200]}")
        return json.loads(data) if data.startswith(b"{") else data

    def call(self, path, body=None):
        self.send(path, body)
        return self.reply()

    def stream(self):
        line = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
        head = f"GET /api/stream?as=seat HTTP/1.0\r\nHost: 127.0.0.1\r\nCookie: {self._cookie}"
        line.sendall(f"{head}\r\n\r\n".encode())
        return line


class Streams:
    def __init__(self, phones):
        self._selector = selectors.DefaultSelector()
        for phone in phones:
            self._selector.register(phone.stream(), selectors.EVENT_READ)

    def drain(self, quiet=0.02):
        while ready := self._selector.select(quiet):
            for key, _ in ready:
                if not key.fileobj.recv(1 << 16):
                    raise SystemExit("a stream was hung up")

    def time_push(self, console, body):
        """Milliseconds from sending the press until the last phone has a whole event."""
        self.drain()
        received = {key.fileobj: b"" for key in self._selector.get_map().values()}
        began = time.perf_counter()
        console.send("/api/intent", body)
        while received:
            ready = self._selector.select(PATIENCE)
            if not ready:
                raise SystemExit("a push never came")
            for key, _ in ready:
                data = key.fileobj.recv(1 << 16)
                if key.fileobj in received:
                    received[key.fileobj] += data
                    if b"}\n\n" in received[key.fileobj]:
                        del received[key.fileobj]
        took = time.perf_counter() - began
        console.reply()
        return took * 1000
