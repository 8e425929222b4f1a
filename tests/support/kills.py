"""Bots play a real `serve` over HTTP while it is killed, and a table that never dies checks it.

The shadow table is given each input that the box acknowledges. After a kill the box must show what
the shadow shows, with or without the one input that was still unanswered.
"""

import json
import threading
import time
from collections import Counter
from http.client import HTTPException
from random import Random

from msgspec import Struct
from msgspec.structs import astuple, replace

from companion.admin.config import read_config
from companion.bots.bot import Bot
from companion.editions import Role
from companion.store.sheets import read_sheet
from companion.table import CONSOLE, Sender, SenderKind
from companion.table.core import STEPS, Stage
from tests.support.store import NAMES, Running
from tests.support.table import Night

SEATS = range(1, 11)
# A step with less time than this may run out by itself while the bots are busy.
SHORT_SECONDS = 30
ENTERED = ("press", "name_doctor")  # by the console, whose entry is never too early
ANSWER_SECONDS = 0.012  # a kill falls within about this long of a request


class Input(Struct, frozen=True):
    seat: int | None  # None is the console
    intent: str
    args: dict


class Marathon:
    def __init__(self, home, seed):
        self.kills, self.unanswered = Counter(), Counter()
        self.acknowledged, self.worst_drift = 0, 0.0
        self._extended = None
        self._late = 0  # a draw gets what is left of its turn, and real time had passed at the box
        self._home, self._chance = home, Random(seed)
        self._bots = {seat: Bot(seed) for seat in SEATS}
        self._box, self._pinged = Running(home), 0
        settings = read_config(self._box.config).table
        self._shadow = Night(timers=settings.timers)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._box.__exit__()

    def sit_down(self):
        cards = self._box.console().view("console")["private"]["cards"]
        for seat, name in zip(SEATS, NAMES, strict=True):
            reply = self._client(seat).send("visitor", "claim", card=cards[seat - 1], name=name)
            assert reply.status == 200, reply.text
            card = self._shadow.evening.access.cards[seat - 1]
            self._shadow.visitor(f"phone-{seat}", "claim", card=card, name=name)
        self._shadow.box("phones", seats=list(SEATS))

    def play(self, inputs):
        for _ in range(inputs):
            self._follow(self._view())
            self._give(self._choose())

    def play_to(self, kind):
        while self._shadow.step.kind != kind or self._shadow.evening.paused:
            self.play(1)

    def call_game(self):
        while self._shadow.step.kind != "over":
            self._follow(self._view())
            self._give(Input(None, "call", {}))

    def kill_mid_input(self):
        """SIGKILL at a random instant of the next input: before, during or after its commit."""
        before = self._before_kill()
        given, delay = self._choose(), self._chance.uniform(0, ANSWER_SECONDS)
        if given.intent == "next" and self._shadow.step.awaits_phones():
            given = Input(None, "pause", {})  # alone, that Next saves nothing: the phones end it
        killer = threading.Timer(delay, self._box.process.kill)
        killer.start()
        try:
            reply = self._send(given, self._shadow.step.id)
        except (OSError, HTTPException):
            reply = None
        killer.join()
        killed_at, after = self._restart()
        applied = reply.status == 200 if reply else self._differs(after)
        if not reply:
            self.unanswered["saved" if applied else "not saved"] += 1
        if applied:
            self._mirror(given, after)
        self._check_boot(before, after, killed_at)

    def kill_after(self, seconds):
        """SIGKILL while only the timer is moving."""
        before = self._before_kill()
        time.sleep(seconds)
        killed_at, after = self._restart()
        self._check_boot(before, after, killed_at)

    def check_league(self):
        """Every revealed game is stored once, move for move."""
        folder = self._home / "sheets"
        exported = self._box.command("export", folder)
        assert exported.returncode == 0, exported.stderr
        stored = [replace(read_sheet(path), played=None) for path in sorted(folder.iterdir())]
        assert stored == [
            replace(game.sheet, played=None) for game in self._shadow.journal.finished
        ]
        return len(stored)

    def _choose(self):
        shadow, step = self._shadow, self._shadow.step
        if shadow.evening.paused:
            return Input(None, "resume", {})
        if step.is_speech and step.id != self._extended and self._chance.random() < 0.2:
            self._extended = step.id  # a second one soon after would pass for a double tap
            return Input(None, "add_time", {})  # the input that would show if applied twice
        # What the console enters for a seat does not show in that seat's own view.
        entered = {entry.seat for entry in getattr(step, "entries", ())}
        for seat in self._chance.sample(SEATS, len(SEATS)):
            if seat in entered:
                continue
            if planned := self._bots[seat].planned(shadow.public, shadow.private(seat)):
                return Input(seat, planned.intent, planned.args)
        return Input(None, "next", {})

    def _give(self, given):
        reply = self._send(given, self._shadow.step.id)
        if reply.status == 200:
            self._mirror(given, self._view())
        else:
            assert reply.code in ("stale", "paused"), reply.text

    def _send(self, given, step):
        seat, intent, args = astuple(given)
        if intent in ENTERED and seat:
            seat, args = None, args | {"seat": seat}
        body = {"as": "seat" if seat else "console", "intent": intent, "step": step, "args": args}
        reply = self._client(seat).post("/api/intent", body)
        self.acknowledged += reply.status == 200
        return reply

    def _mirror(self, given, view):
        if secrets := view["private"]["secrets"]:
            self._shadow.roles = [Role(seat["role"]) for seat in secrets["seats"]]
        seat, intent, args = astuple(given)
        if seat and intent not in ENTERED:
            self._shadow.send(Sender(SenderKind.SEAT, browser=f"phone-{seat}"), intent, **args)
        else:
            self._shadow.console(intent, **args, **({"seat": seat} if seat else {}))
        if intent == "draw" and self._shadow.step.kind == "draw":
            self._late = self._shadow.public["clock"]["total"] - view["public"]["clock"]["total"]

    def _follow(self, view):
        """Let the shadow's short steps run out as the box's did, and then require the same."""
        shadow = self._shadow
        while shadow.step.id < view["public"]["step"]["id"]:
            if self._may_run_out():
                shadow.wait(max(0, shadow.table.next_wake() - shadow.clock.now))
            elif shadow.step.kind in ("doctor", "ballot") and not shadow.evening.paused:
                shadow.console("next")  # a restarted box has forgotten that hands are raised
            else:
                break
        if view["public"]["paused"] and not shadow.evening.paused:
            shadow.console("pause")
        _require_same(_position(view["public"], view["private"]), self._position())

    def _may_run_out(self):
        evening = self._shadow.evening
        return evening.timer and not evening.paused and evening.timer.left < SHORT_SECONDS

    def _differs(self, view):
        """The box has paused and the shadow has not, so whom to watch says nothing of the input."""
        shown, expected = _position(view["public"], view["private"]), self._position()
        for position in (shown, expected):
            position["secrets"] = position["secrets"] and position["secrets"] | {"watch": None}
        return shown != expected

    def _position(self):
        late = self._late if self._shadow.step.kind == "draw" else 0
        return _position(self._shadow.public, self._shadow.private(CONSOLE), late)

    def _before_kill(self):
        view = self._view()
        self._follow(view)
        self.kills[view["public"]["step"]["kind"]] += 1
        return view

    def _restart(self):
        killed_at = time.monotonic()
        self._box.kill()
        self._box, self._pinged = Running(self._home), 0
        return killed_at, self._view()

    def _check_boot(self, before, after, killed_at):
        if STEPS[after["public"]["step"]["kind"]].stage is Stage.IN_PLAY:
            assert after["public"]["paused"] == "boot"
        self._follow(after)
        for connected in ([], list(SEATS)):  # a kill cuts every phone off, which ends its Ready
            self._shadow.box("phones", seats=connected)
        for seat in SEATS:
            shown = self._client(seat).view("seat")["private"]
            _require_same(shown, _json(self._shadow.private(seat)))
        self._note_drift(before["public"], after["public"], killed_at)

    def _note_drift(self, before, after, killed_at):
        step, was, now = after["step"], before["clock"], after["clock"]
        if (
            step == before["step"]
            and STEPS[step["kind"]].is_speech
            and was["total"] == now["total"]
        ):
            # The box's clock is the machine's monotonic clock, and so is ours.
            spent = 0 if was["since"] is None else max(0, killed_at - was["since"])
            self.worst_drift = max(self.worst_drift, abs(now["left"] - (was["left"] - spent)))

    def _view(self):
        if time.monotonic() > self._pinged + 2:
            self._pinged = time.monotonic()
            for seat in SEATS:
                assert self._client(seat).ping().status == 200
        view = self._client(None).view("console")
        step = view["public"]["step"]
        if step["ended"] is None:
            return view
        for seat in SEATS:
            self._client(seat).send("seat", "report", ended=step["ended"], since=0)
        return self._view()

    def _client(self, seat):
        return self._box.client(f"phone-{seat}" if seat else "console")


def _position(public, private, late=0):
    """All that a kill must not change."""
    timed = STEPS[public["step"]["kind"]].is_speech
    return _json(
        {
            "step": public["step"] | {"ended": None},
            "total": timed and round(public["clock"]["total"] - late, 4),
            "game": public["game"],
            "seats": [(seat["name"], seat["in"], bool(seat["phone"])) for seat in public["seats"]],
            "secrets": private["secrets"] and private["secrets"] | {"watch_from": None},
        }
    )


def _require_same(shown, expected):
    assert shown == expected, {
        part: (shown[part], expected[part]) for part in shown if shown[part] != expected[part]
    }


def _json(value):
    return json.loads(json.dumps(value))
