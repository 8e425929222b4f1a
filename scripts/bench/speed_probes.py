"""The instruments of speed.py and load.py: a server process, and phones that time a push."""

import os
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from companion.server.client import Client
from tests.support.ports import reserved_port

PATIENCE = 30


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
                with closing(HTTPConnection("127.0.0.1", self.port, PATIENCE)) as connection:
                    connection.request("GET", "/healthz")
                    assert connection.getresponse().status == 200
                return
            except ConnectionError:
                if self.process.poll() is not None or time.perf_counter() - began > PATIENCE:
                    self.process.kill()
                    raise SystemExit(f"{self.process.args} did not start") from None
                time.sleep(0.002)

    def console(self):
        """A browser paired by the link that the box prints."""
        console = Client(self.port)
        console.pair(
            next(line for line in self.process.stdout if "/c/" in line).split("#")[1].strip()
        )
        return console

    def seat_phones(self, console):
        phones = []
        for seat, card in enumerate(console.view("console")["private"]["cards"], 1):
            phones.append(Client(self.port))
            phones[-1].claim(card, f"بازیکن {seat}")
        return phones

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


class Streams:
    """Each phone's stream is read, and its seal opened, by a thread of its own."""

    def __init__(self, phones):
        self._arrivals, self._count = SimpleQueue(), len(phones)
        for phone in phones:
            Thread(target=self._read, args=(phone.stream(),), daemon=True).start()

    def _read(self, stream):
        with suppress(OSError):
            while stream.next_event():
                self._arrivals.put((stream, time.perf_counter()))
        self._arrivals.put(None)

    def _next(self, patience):
        return self._arrivals.get(timeout=patience) or sys.exit("a stream was hung up")

    def drain(self, quiet=0.02):
        with suppress(Empty):
            while self._next(quiet):
                pass

    def time_push(self, press):
        """Milliseconds from making the press until the last phone has opened its view."""
        self.drain()
        began, arrived = time.perf_counter(), {}
        press()
        while len(arrived) < self._count:
            arrived.setdefault(*self._next(PATIENCE))
        return (max(arrived.values()) - began) * 1000
