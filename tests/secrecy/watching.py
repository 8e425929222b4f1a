"""Plays a script on a real table, and records all that reaches each viewer through the server."""

import io
import json
import logging
from collections import defaultdict
from contextlib import contextmanager
from functools import cache, partial
from random import Random

from companion.devices.lamps import lamps_for
from companion.editions import Role
from companion.reading import BadInput
from companion.rules import IllegalMove
from companion.server.app import create_app
from companion.server.context import EXTENSION, Parts
from companion.server.services import Services
from companion.server.transport.streams import TAKE_OVER
from companion.table import TABLE, Chance, Intent, Refused, Sender, SenderKind
from companion.table.core import Draft
from companion.table.dispatch import all_intents, carry_out
from tests.secrecy.script import ROOM, WITH_BUTTONS
from tests.support.routes import all_rules
from tests.support.server import follow
from tests.support.table import KeyNarrator, Night

# Those who know only what the room does. The table screen is a visitor like any other, and this
# console has no moderator, or was paired mid-game.
ONLOOKERS = {"visitor": "table", "assistant": "console", "console": "console"}


@cache
def app():
    return create_app(Night().runner)


class _Ear(KeyNarrator):
    def __init__(self, note):
        super().__init__()
        self._note = note

    def say(self, cues, lang):
        self._note("sound", cues)

    def cut(self):
        self._note("sound", "cut")

    def ambience(self, on):
        self._note("sound", on)


class Watched:
    """`seen[viewer, beat][channel]` lists (time, what)."""

    def __init__(self, plot, moderator, viewers):
        self.seen, self._viewers, self._beat = defaultdict(dict), viewers, -1
        self._night = night = self._set_the_table(
            plot.roles,
            moderator=moderator,
            rules=plot.rules,
            edition=plot.edition.key,
            vote=plot.vote,
            challenge=plot.customs,
            last_words=plot.customs,
        )
        self._lamps = None
        night.visitor("assistant", "pair", key=night.evening.access.assistant_key)
        night.narrator = _Ear(self._tell_all)
        self._boot()

    def play(self, beats, look_at):
        """`look_at(beat)` gives who then reloads and probes, and who opens every page too."""
        with self._logs():
            for self._beat, beat in enumerate(beats):
                self._do(beat)
                if self._beat == 0:
                    self._pair_console()
                lookers, readers = look_at(self._beat)
                for viewer in lookers:
                    self._look(viewer)
                for viewer in readers:
                    self._read_pages(viewer)
        return self.seen

    def _set_the_table(self, roles, **settings):
        return Night(roles, **settings).seat_all()

    def _plug_in(self):
        self._night.box("phones", seats=list(self._night.evening.numbers))
        self._night.box("buttons", seats=list(WITH_BUTTONS))
        for seat in set(WITH_BUTTONS) & set(self._night.evening.numbers):
            # Some of their phones are awake, so that windows wait for those too.
            self._night.player(seat, "attend", awake=seat % 2 == 0)

    def _browsers(self, viewer):
        return ONLOOKERS.items() if viewer == ROOM else [(f"phone-{viewer}", "seat")]

    def _note(self, viewer, channel, what):
        self.seen[viewer, self._beat].setdefault(channel, []).append((self._night.clock.now, what))

    def _tell_all(self, channel, what):
        for viewer in self._viewers:
            self._note(viewer, channel, what)

    @contextmanager
    def _logs(self):
        root, handler = logging.getLogger(), logging.Handler()
        handler.emit = lambda record: self._tell_all("log", handler.format(record))
        level = root.level
        root.addHandler(handler)
        root.setLevel(logging.DEBUG)
        try:
            yield
        finally:
            root.setLevel(level)
            root.removeHandler(handler)

    def _boot(self):
        night = self._night
        night.boot()
        self._plug_in()
        services = Services(speech_wav=lambda cues, lang: repr((cues, lang)).encode())
        self._parts = Parts(night.runner, services, phone_silence=None)
        self._parts.encoder.boot = "boot"
        if ROOM in self._viewers:
            night.table.watch(self._see_lamps)
        for viewer in self._viewers:
            for browser, post in self._browsers(viewer):
                self._listen(viewer, browser, post)

    def _see_lamps(self, snapshot):
        now, public = self._night.clock.now, snapshot.views[TABLE].public
        lamps = [lamps_for(public, now + later) for later in (0, 0.5, 9.9)]
        if lamps != self._lamps:
            self._lamps = lamps
            self._note(ROOM, "lamps", lamps)

    def _pair_console(self):
        self._night.box("open_pairing")
        self._night.visitor("console", "pair")
        if ROOM in self._viewers:
            self._listen(ROOM, "console", "console")

    def _listen(self, viewer, browser, post):
        def note(event):
            self._note(viewer, "stream", event)

        self._http(browser, f"/api/stream?as={post}", take_over=partial(follow, self._parts, note))

    def _do(self, beat):
        night, args = self._night, beat.args or {}
        if beat.by == "time":
            self._pass_time(beat.does, **args)
        elif beat.by == "box":
            self._upset(beat.does)
        elif beat.by == "console":
            night.console(beat.does, **args)
        elif beat.by in self._viewers:
            reply = self._send(f"phone-{beat.by}", "seat", beat.does, args)
            assert reply[0] == "200 OK", (beat, reply)
            self._note(beat.by, "reply", reply)
        elif beat.by:
            night.player(beat.by, beat.does, **args)

    def _pass_time(self, how, kind=None):
        night, step = self._night, self._night.step.id
        if how == "second":
            night.wait(1)
        elif how == "until":
            night.wait_for(kind)
        while how == "next_step" and night.step.id == step:
            night.wait(night.table.next_wake() - night.clock.now)

    def _upset(self, what):
        night = self._night
        if what == "power_cut":
            self._boot()
        elif what == "phone_lost":
            night.box("phones", seats=[])
            night.box("phones", seats=list(night.evening.numbers))
        else:
            night.box(what)
        night.box("resume")

    def _look(self, viewer):
        for browser, post in self._browsers(viewer):
            self._probe(viewer, browser, post)

    def _probe(self, viewer, browser, post):
        night, chance = self._night, Random(self._beat)
        self._note(viewer, "view", self._http(browser, f"/api/view?as={post}"))
        sender = "visitor" if post == "table" else post
        refused = []
        for name, args in _probes(SenderKind(sender), chance, night.evening.numbers):
            answer = _try(night, Sender(SenderKind(sender), browser=browser), name, args)
            self._note(viewer, "refusal", (name, args, answer))
            refused += [(name, args)] if answer else []
        name, args = chance.choice(refused)
        self._note(viewer, "refusal", self._send(browser, sender, name, args))

    def _read_pages(self, viewer):
        evening = self._night.evening
        paths = [rule.rule for rule in all_rules(app()) if not rule.arguments]
        paths += [f"/s/{evening.access.cards[0]}", f"/api/speech/{evening.live.speech.id}.wav"]
        for browser, post in self._browsers(viewer):
            self._note(viewer, "page", self._http(browser, "/api/ping", {"as": post}))
            for path in paths:
                self._note(viewer, "page", (path, self._http(browser, path)))

    def _send(self, browser, post, name, args):
        body = {"as": post, "intent": name, "step": self._night.step.id, "args": args}
        return self._http(browser, "/api/intent", body)

    def _http(self, browser, url, body=None, take_over=None):
        path, _, query = url.partition("?")
        data, head = json.dumps(body).encode() if body else b"", []
        environ = {
            "REQUEST_METHOD": "POST" if body else "GET",
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "HTTP_HOST": "127.0.0.1",
            "REMOTE_USER": browser,
            "CONTENT_TYPE": "application/json" if body else "",
            "CONTENT_LENGTH": str(len(data)),
            "wsgi.input": io.BytesIO(data),
            "wsgi.url_scheme": "http",
            TAKE_OVER: take_over,
        }
        app().extensions[EXTENSION] = self._parts
        reply = b"".join(app()(environ, lambda *given: head.extend(given)))
        return head[0], [pair for pair in head[1] if pair[0] != "Date"], reply


def _probes(post, chance, seats):
    """Each intent that this post might try; a console's include those made for a seat."""
    values = dict.fromkeys(("seat", "other", "guest", "target", "doctor", "to", "about"), seats)
    values |= {
        "yes": (True, False),
        "on": (True, False),
        "role": list(Role),
        "want": ("give", "take"),
    }
    values["seats"] = [[seat] for seat in seats]
    for name, spec in all_intents().items():
        for_seat = post is SenderKind.CONSOLE and SenderKind.SEAT in spec.by
        if post in spec.by or for_seat:
            keys = (*spec.needs, *values.keys() & spec.takes, *["seat"] * for_seat)
            yield name, {key: chance.choice(values.get(key, ["word"])) for key in keys}


def _try(night, sender, name, args):
    """The refusal, if any, on a draft that is thrown away."""
    try:
        draft = Draft(night.evening, night.clock.now, Chance())
        carry_out(draft, Intent(name, sender, night.step.id, args))
    except (Refused, IllegalMove, BadInput) as refusal:
        return repr(refusal)
    return None
