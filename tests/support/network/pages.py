"""The phones of pages.mjs, and a network for them that needs no real time."""

import heapq
import json
import subprocess
from functools import partial
from importlib.resources import files
from itertools import count
from pathlib import Path

import playwright

from companion.server import context
from companion.server.transport.streams import TAKE_OVER
from tests.support.server import follow, key_of

from .links import HUNG, RESET

NODE = Path(playwright.__file__).parent / "driver" / "node"


class Pages:
    def __init__(self, mode):
        script, web = Path(__file__).with_suffix(".mjs"), files("companion.web")
        command = [NODE, "--no-warnings", "--experimental-vm-modules", script, str(web), mode]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._commands = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._node.communicate()

    def tell(self, does, **command):
        self._commands.append({"does": does, **command})

    def open(self, phone, seat, port=None):
        key = key_of(f"phone-{seat}")
        stored = ",".join(map(str, bytes(key) + bytes(key.public_key)))
        self.tell("open", phone=phone, browser=f"phone-{seat}", stored=stored, port=port)

    def run(self, time):
        """Carry out what was told. Gives the time when that was done, and the pages' requests."""
        batch, self._commands = {"time": time, "commands": self._commands}, []
        self._node.stdin.write(json.dumps(batch).encode() + b"\n")
        self._node.stdin.flush()
        return json.loads(self._node.stdout.readline())


class LockstepNetwork:
    """Carries the pages' requests to the app, and its answers back, as each `Link` would.

    It stands in for the seal too. Pages on a real network run the real one.
    """

    def __init__(self, app, pages, clock, links):
        self._client, self._pages, self._clock = app.test_client(use_cookies=False), pages, clock
        self._links = {f"phone-{seat}": link for seat, link in links.items()}
        self.parts = context.parts(app)
        self._due, self._order, self._open = [], count(), {}

    def run(self):
        while self._due and self._due[0][0] <= self._clock.now:
            heapq.heappop(self._due)[2]()
        for note in self._pages.run(self._clock.now)["notes"]:
            if "closed" in note:
                self._open.pop(note["closed"]).dead = True
                continue
            line = _Connection(self, note)
            if "stream" in note["path"]:
                self._open[note["id"]] = line
            line.carry(line.serve)


class _Connection:
    """One request."""

    def __init__(self, network, note):
        self._network, self._note = network, note
        self.dead, self._last = False, 0

    def carry(self, arrive):
        network = self._network
        if self.dead:
            return
        fate = network._links[self._note["browser"]].arrival(network._clock.now)
        self.dead = fate in (RESET, HUNG)
        if fate == RESET:
            self._hear()
        elif fate != HUNG:
            self._last = max(self._last, fate)
            heapq.heappush(network._due, (self._last, next(network._order), arrive))

    def serve(self):
        note = self._note
        reply = self._network._client.open(
            note["path"],
            method="POST" if note.get("body") else "GET",
            data=note.get("body"),
            content_type="application/json",
            environ_overrides={
                "REMOTE_USER": note["browser"],
                TAKE_OVER: partial(
                    follow, self._network.parts, self._push, ended=lambda: self.dead
                ),
            },
        )
        if reply.is_json:
            self.carry(lambda: self._hear(status=reply.status_code, text=reply.text))

    def _hear(self, **answer):
        self._network._pages.tell("hear", id=self._note["id"], **answer)

    def _push(self, event):
        self.carry(lambda: self._hear(text=event.decode()))
