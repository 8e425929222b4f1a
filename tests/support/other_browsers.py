"""WebKit and an old Firefox, which Playwright cannot drive, and one player's way through a game."""

import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection

from companion.server.text.wording import phrase
from tests.support.ports import reserved_port
from tests.support.server import PATIENCE, Served, eventually
from tests.support.table import Night

SEAT, CANDIDATE = 8, 1
# The middle of the control, once it is in sight and takes a tap.
FIND = """const [selector, text] = arguments;
const control = [...document.querySelectorAll(selector)]
    .find((one) => one.textContent.includes(text) && !one.matches(":disabled, [aria-disabled]"));
if (!control) return null;
control.scrollIntoView({ block: "nearest" });
const box = control.getBoundingClientRect();
return box.width ? [box.left + box.width / 2, box.top + box.height / 2].map(Math.round) : null;"""
QUIET_FIREFOX = {
    "app.update.disabledForTesting": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
    "browser.startup.page": 0,
    "network.dns.disabled": True,
}


class Driven:
    """`command(name, **parameters)` speaks WebDriver, by Marionette's names for its commands."""

    def __init__(self, command):
        self.command = command

    def go(self, url):
        self.command("Navigate", url=url)

    def find(self, selector, text=""):
        found = []

        def look():
            with suppress(DriverError):  # a script fails while one page gives way to the next
                found[:] = self.command("ExecuteScript", script=FIND, args=[selector, text]) or []
            return found

        eventually(look)
        return found

    def shows(self, selector):
        return bool(self.command("ExecuteScript", script=FIND, args=[selector, ""]))

    def _mouse(self, *actions):
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.command("PerformActions", actions=[mouse | {"actions": actions}])

    @contextmanager
    def holding(self, selector, text=""):
        # Firefox's driver makes a double click of any two within 640 ms, wherever they fall.
        self._mouse({"type": "pause", "duration": 700})
        x, y = self.find(selector, text)
        self._mouse({"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0})
        yield
        self._mouse({"type": "pointerUp", "button": 0})

    def tap(self, selector, text=""):
        with self.holding(selector, text):
            pass


class DriverError(Exception):
    pass


@contextmanager
def _running(*command, **options):
    """In a group of its own, since the command may be a script that starts the program."""
    with subprocess.Popen(
        command, stderr=subprocess.DEVNULL, start_new_session=True, **options
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _wait_for(port):
    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    eventually(listening)


@contextmanager
def webkit(home):
    paths = {"Navigate": "url", "ExecuteScript": "execute/sync", "PerformActions": "actions"}

    def ask(method, path, body=None):
        connection = HTTPConnection("127.0.0.1", port, timeout=3 * PATIENCE)
        try:
            connection.request(method, path, body and json.dumps(body))
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        finally:
            connection.close()
        if reply.status != 200:
            raise DriverError(value)
        return value

    with ExitStack() as stack:
        port = stack.enter_context(reserved_port())
        screen = stack.enter_context(
            _running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        )
        settings = {
            "HOME": str(home),
            "PATH": os.environ["PATH"],
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "NO_AT_BRIDGE": "1",
            "GIO_USE_PROXY_RESOLVER": "dummy",
        }
        stack.enter_context(_running("WebKitWebDriver", f"--port={port}", env=settings))
        _wait_for(port)
        session = "/session/" + ask("POST", "/session", {"capabilities": {}})["sessionId"]
        stack.callback(ask, "DELETE", session)
        ask("POST", f"{session}/window/rect", {"width": 450, "height": 800})
        yield Driven(lambda name, **body: ask("POST", f"{session}/{paths[name]}", body))


@contextmanager
def firefox(program, home, port):
    preferences = (QUIET_FIREFOX | {"marionette.port": port}).items()
    lines = (f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in preferences)
    (home / "user.js").write_text("".join(lines))
    settings = {"HOME": str(home), "PATH": os.environ["PATH"], "MOZ_DISABLE_CONTENT_SANDBOX": "1"}
    flags = "--headless", "--marionette", "--profile", home
    with _running(program, *flags, env=settings, stdout=subprocess.DEVNULL):
        _wait_for(port)
        with socket.create_connection(("127.0.0.1", port)) as line, line.makefile("rb") as replies:

            def read():
                return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1), b":")))))

            def command(name, **parameters):
                message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
                line.sendall(b"%d:%s" % (len(message), message))
                *_, error, result = read()
                if error:
                    raise DriverError(error)
                return result.get("value")

            read()
            command("NewSession")
            command("SetWindowRect", width=450, height=800)
            yield Driven(command)


def claim_and_vote(browser, seen=lambda moment: None):
    """One player claims a seat, looks at their role and votes. Gives the vote as counted."""
    night = Night()
    night.pages_untimed = True
    for seat in set(night.evening.numbers) - {SEAT}:
        night.console("seat_player", seat=seat)
    with Served(night) as served:
        browser.go(f"{served.url}/s/{night.evening.access.cards[SEAT - 1]}")
        assert not browser.shows(".too-old")
        browser.tap("button.primary")
        browser.find(".chair.done")
        night.box("phones", seats=[SEAT])
        night.console("deal", confirm=True)
        with browser.holding(".cover"):
            browser.find(".secret h2", phrase("fa", "game.role_pilot"))
            browser.find(".primary", phrase("fa", "play.roles"))
            seen("papers")
        browser.tap(".primary", phrase("fa", "play.roles"))
        eventually(lambda: SEAT not in night.public["step"]["waiting"])
        night.console("next")
        night.to_round_two()
        browser.find(".ring [aria-current]")
        seen("ring")
        night.finish_turns().wait_for("ready")
        browser.find(f'body[data-step="{night.step.id}"]')  # the last speech has a Ready of its own
        browser.tap(".primary", phrase("fa", "play.ready"))
        eventually(lambda: SEAT not in night.public["step"]["waiting"])
        night.wait_for("ballot").wait(1)
        browser.find(f'body[data-step="{night.step.id}"]')
        browser.tap(".zone", phrase("fa", "game.yes"))
        eventually(lambda: night.private(SEAT)["task"]["press"])
        night.wait_for("verdict")
        browser.go(f"{served.url}/table")
        browser.find(".moment")
        seen("table")
    return night.evening.dealt.sheet.moves[-1]
