"""From a player's presses to intents. A pad knows its seat's view, and nothing else."""

from math import inf

from msgspec import Struct, field

from companion.table import Input, Task, View

from .keymap import CLEAR, CONFIRM, DIGITS, NO, NOBODY, TURN_KEYS, YES

SECOND_PRESS_SECONDS = 2.0
FORGET_SECONDS = 30.0  # a shooter may type the target, finish the speech, and then confirm
LATE_CONFIRM_SECONDS = 2.0

SECRET_PRESSES = ("doctor", "ballot")
_WAITS = ("roles", "papers", "ready")
_SPEAKING = ("turn", "plea", "speech", "challenge", "last_words")
_EYES_UP = ("turn", "talk", "verdict", "announce", "speech", "challenge", "last_words")


class PlannedIntent(Struct, frozen=True):
    intent: str
    args: dict[str, object]


def _task(view: View) -> Task | None:
    """None for a player who is out, or of whom this step asks nothing."""
    return view.seat["task"] if view.seat else None


def _objection(view: View) -> PlannedIntent | None:
    """What No means while the console waits to move or lend this seat, or to see the secrets."""
    seat = view.seat and view.seat["seat"]
    asked = any(request["seat"] in (seat, None) for request in view.public["requests"])
    return PlannedIntent("object", {}) if asked and not view.public["eyes_closed"] else None


def _may_ask_challenge(view: View) -> bool:
    return bool(view.seat and view.seat["seat"] in view.public["step"]["challengers"])


def _challenge(view: View, seat: int | None = None) -> PlannedIntent | None:
    """A listener asks for one. The speaker grants it to this seat, or to the first who asked."""
    step = view.public["step"]
    if _may_ask_challenge(view):
        return PlannedIntent("ask_challenge", {"on": True})
    to = next(iter(step["asking"]), None) if seat is None else seat
    return PlannedIntent("grant", {"to": to}) if to in step["challengers"] else None


class _PapersCall(Struct):
    """No twice, with eyes open, asks for the house phone."""

    first_no: float = -inf

    def press(self, is_no: bool, view: View, now: float) -> PlannedIntent | None:
        table, first = view.public, self.first_no
        house = table["settings"]["input"] == Input.HOUSE_PHONE
        counts = is_no and house and table["step"]["kind"] in _EYES_UP
        asks = counts and now - first <= SECOND_PRESS_SECONDS
        self.first_no = now if counts and not asks else -inf
        return PlannedIntent("ask_papers", {}) if asks else None


class ButtonPad(Struct):
    """Yes and No.

    Yes twice ends one's own speech, or asks for a challenge in another's. No, then Yes, grants it.
    """

    last: tuple[int, str, float] | None = None  # at which step, which button, and when
    papers: _PapersCall = field(default_factory=_PapersCall)

    def press(self, button: str, view: View, now: float) -> PlannedIntent | None:
        step, last, self.last = view.public["step"], self.last, None
        if button == "no" and (planned := _objection(view)):
            return planned
        if planned := self.papers.press(button == "no", view, now):
            return planned
        listening = _may_ask_challenge(view)
        if _task(view) is None and not listening:
            return None
        if step["kind"] in SECRET_PRESSES:
            return PlannedIntent("press", {"yes": button == "yes"})
        if step["kind"] in _WAITS:
            return PlannedIntent("ready", {})
        if step["kind"] in _SPEAKING:
            soon = last and last[0] == step["id"] and now - last[2] <= SECOND_PRESS_SECONDS
            pair = (last[1] if last and soon else None, button)
            if pair == ("yes", "yes"):
                return _challenge(view) if listening else PlannedIntent("finish", {})
            if pair == ("no", "yes") and not listening and (granted := _challenge(view)):
                return granted
            self.last = step["id"], button, now
        return None


class NumberPad(Struct):
    """Holds what has been typed, until it is confirmed or its step is over."""

    verb: str | None = None
    number: int | None = None
    suspect: int | None = None  # confirmed in an emergency night, and waiting for a role
    step: int = 0
    typed_at: float = -inf
    papers: _PapersCall = field(default_factory=_PapersCall)

    def press(self, key: str, view: View, now: float) -> PlannedIntent | None:
        step, task, idle = view.public["step"], _task(view), now - self.typed_at
        kind, cut_off = step["kind"], False
        if step["id"] != self.step or idle > FORGET_SECONDS:
            cut_off = self.verb is not None or self.number is not None
            self._clear()
        self.step, self.typed_at = step["id"], now
        if key == NO and self.number is None and (planned := _objection(view)):
            return planned
        if planned := self.papers.press(key == NO, view, now):
            self._clear()
            return planned
        if task is None and _may_ask_challenge(view):
            asks, self.verb = self.verb == "challenge" and key == CONFIRM, TURN_KEYS.get(key)
            return _challenge(view) if asks else None
        # The Enter of a guess that ran out of time must not become a yes to the doctor's question.
        if task is None or (cut_off and key == CONFIRM and idle < LATE_CONFIRM_SECONDS):
            return None
        if kind in SECRET_PRESSES:
            return PlannedIntent("press", {"yes": key == YES}) if key in (YES, NO) else None
        if kind in _WAITS:
            return PlannedIntent("ready", {}) if key in (YES, NO) else None
        if key == CONFIRM and kind == "guess":
            return self._accused(task)
        if key == CONFIRM:
            grants = self.verb == "challenge"
            planned = _challenge(view, self.number) if grants else self._confirmed(kind, task)
            self._clear()
            return planned
        if key in DIGITS:
            self._add_digit(int(key), len(view.public["seats"]))
        elif key in TURN_KEYS and kind in _SPEAKING:
            self.verb, self.number = TURN_KEYS[key], None
        elif key == CLEAR:
            self._clear()
        return None

    def _add_digit(self, digit: int, seats: int) -> None:
        # With no screen to look at, typing another seat is the natural way to correct one.
        self.number = 10 + digit if self.number == 1 and 10 + digit <= seats else digit

    def _confirmed(self, kind: str, task: Task) -> PlannedIntent | None:
        number = self.number
        match kind, self.verb:
            case _, "finish" if number is None:
                return PlannedIntent("finish", {})
            case "turn", "draw" if task["shoot"]["seats"]:
                return PlannedIntent("draw", {})
            case "turn", "invite" if number in task["invite"]["seats"]:
                return PlannedIntent("invite", {"guest": number})
            case _ if number in task.get("targets", ()):
                return PlannedIntent("shoot", {"target": number})
            case "ticks", _ if number in task["candidates"]:
                return PlannedIntent("tick", {"seats": [number], "yes": True})
            case "ticks", _ if number == int(NOBODY):
                return PlannedIntent("tick", {"seats": task["candidates"], "yes": False})
            case "name_doctor", _ if number in task["seats"]:
                return PlannedIntent("name_doctor", {"doctor": number})
            case "name_doctor", _ if number == int(NOBODY):
                return PlannedIntent("name_doctor", {})
        return None

    def _accused(self, task: Task) -> PlannedIntent | None:
        """A seat and then a role's number. Whatever fits neither begins again from the seat."""
        suspect, number = self.suspect, self.number
        if number is None:
            return None  # a doubled Enter
        self._clear()
        if number == int(NOBODY):
            return PlannedIntent("guess", {})
        if suspect is None:
            self.suspect = number if number in task["suspects"] else None
            return None
        role = dict(enumerate(task["roles"], 1)).get(number)
        return PlannedIntent("guess", {"target": suspect, "role": role}) if role else None

    def _clear(self) -> None:
        self.verb = self.number = self.suspect = None
