"""Views as JSON. A part that is shared or unchanged is encoded once.

A private view is padded to a length that the public view alone decides.
"""

import json
import math
import secrets
from collections.abc import Callable

from companion.table import PublicView, View

# A private part has this much room, and as much again as the public one, which grows with it.
SEAT_ROOM = 1024
CONSOLE_ROOM = 4096
# The moderator's story so far has this much more for each event, and for a vote's grid.
EVENT_ROOM = 192
VOTE_ROOM = 768

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def to_json(value: object) -> bytes:
    return _encode(value).encode(errors="replace")


def _console_room(public: PublicView) -> int:
    history = public["game"]["history"] if public["game"] else []
    return CONSOLE_ROOM + sum(VOTE_ROOM if it["event"] == "vote" else EVENT_ROOM for it in history)


class ViewEncoder:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.boot = secrets.token_hex(4)  # versions and the clock start again with the process
        self._clock = clock
        self._last: dict[object, tuple[object, bytes]] = {}

    def stamp(self, view: View) -> bytes:
        return b"{%s}" % self._head(view)

    def whole(self, view: View) -> bytes:
        public = self._encoded("public", view.public)
        private = self._encoded(view.private and view.private.get("seat"), view.private)
        whole = b'{%s,"public":%s,"private":%s}' % (self._head(view), public, private)
        if view.private is None:
            return whole
        room = 2 * len(public) + (
            SEAT_ROOM if "seat" in view.private else _console_room(view.public)
        )
        return whole.ljust(math.ceil(len(whole) / room) * room)

    def _encoded(self, slot: object, part: object) -> bytes:
        last, encoded = self._last.get(slot, (None, b"null"))
        if last is not part:
            encoded = to_json(part)
            self._last[slot] = (part, encoded)
        return encoded

    def _head(self, view: View) -> bytes:
        return f'"boot":"{self.boot}","version":{view.version},"now":{self._clock():.3f}'.encode()
