"""Real Chromium pages on a served Night, by a name that is not localhost, over plain HTTP."""

import io
import math
import re
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import Error, expect, sync_playwright

from companion.server.keyed_browsers import KEY_COOKIE
from companion.server.text.wording import LANG_COOKIE, phrase
from tests.support.meter import Meter
from tests.support.server import eventually, key_of
from tests.support.shared_phone import PIN

HOST = "pi.test"
PHONE = {"width": 360, "height": 740}
TV = {"width": 1920, "height": 1080}
PATIENCE_MS = 30_000
# The pages take two quicker taps on one spot for one.
HUMAN_PACE = 0.45
SAME_SPOT_PX = 40
SETTLE_MS = 500  # as in steady.js
BRING_INTO_VIEW = """(control) => {
    control.scrollIntoViewIfNeeded();
    return control.getBoundingClientRect().toJSON();
}"""
# The page's own listener comes first, and stops a click that it drops.
WATCH_FOR_CLICK = """() => {
    const { dataset } = document.documentElement;
    dataset.clickDropped = "";
    addEventListener("click", () => delete dataset.clickDropped, { capture: true, once: true });
}"""
GIVE_KEY = 'if (location.protocol === "http:") localStorage.secret_army_key ??= "%s"'
IS_OPENED = """() => document.readyState === "complete"
    && !document.querySelector("html[data-opening], body:not([data-ready]) #forms")"""
SENT_UNASKED = ("attend", "report", "set_time")
AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
]

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    path = shutil.which("chromium-headless-shell")
    assert path, "browser tests need chromium-headless-shell on PATH; scripts/test installs it"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def read_codes(png):
    """The text of each QR code in a picture."""
    return [found.text for found in zxingcpp.read_barcodes(Image.open(io.BytesIO(png)))]


class Screen:
    """One browser, with a key of its own. Buttons and text are named by their words' keys."""

    def __init__(self, cafe, name=None, lang=None, size=PHONE):
        self.night, self.url, self.served, self._name = cafe.night, cafe.url, cafe.served, name
        self.lang = lang or self.night.evening.settings.lang
        self.context = cafe.browser.new_context(viewport=size, has_touch=size is PHONE)
        self.context.set_default_timeout(PATIENCE_MS)
        cookies = {KEY_COOKIE: name and "1", LANG_COOKIE: lang}
        self.context.add_cookies(
            [{"name": key, "value": text, "url": self.url} for key, text in cookies.items() if text]
        )
        if name:
            stored = ",".join(map(str, bytes(key_of(name)) + bytes(key_of(name).public_key)))
            self.context.add_init_script(GIVE_KEY % stored)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._logged)
        self.page.on("request", self._asked)
        self._tapped, self._spot, self._latest_intent = 0, None, None

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _asked(self, request):
        if request.url.endswith("/api/intent"):
            self._latest_intent = request
        if not request.url.startswith((f"http://{HOST}:", "data:", "blob:")):
            self.faults.append(f"fetched {request.url}")

    def go(self, path):
        url = path if path.startswith("http") else self.url + path
        if "#" in url and url == self.page.url:  # the browser would only scroll
            self.page.goto("about:blank")
        try:
            self.page.goto(url)
        except Error as error:
            # A panel that has just closed steps back in the history, and that calls off a load.
            if not re.search("ERR_ABORTED|interrupted by another navigation", error.message):
                raise
            self.page.goto(url)
        return self.opened()

    def opened(self):
        """Wait until the page that was fetched under the seal has taken the empty one's place."""
        self.page.wait_for_function(IS_OPENED)
        return self

    def current(self):
        """Wait until a live page shows the table's present step."""
        self.page.wait_for_selector(f'body[data-step="{self.night.step.id}"]', state="attached")
        return self

    def stop_time(self):
        """From here on, the page's timers run only when the test says so."""
        self.page.evaluate("() => { window.realTimeout = setTimeout.bind(window) }")
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        # A real timer from before cannot be cleared now, and would free a control too early.
        self.page.evaluate("ms => new Promise((done) => realTimeout(done, ms))", SETTLE_MS)
        return self

    def words(self, key, **values):
        return phrase(self.lang, key, **values)

    def who(self, seat):
        name = self.night.evening.occupant(seat).name
        return self.words(
            "game.named" if name else "game.seat", seat=seat, name=f"\u2068{name}\u2069"
        )

    def text(self, key, **values):
        return self.page.get_by_text(self.words(key, **values)).first

    def see(self, key, **values):
        expect(self.text(key, **values)).to_be_visible()
        return self

    def button(self, key, **values):
        label = re.compile("^" + re.escape(self.words(key, **values)))
        return self.page.locator("button, summary, a").filter(has_text=label).first

    def tap(self, key, **values):
        return self.press(self.button(key, **values))

    def pick(self, seat):
        return self.press(self.page.locator(f'.pick[data-seat="{seat}"]').first)

    def chair(self, seat):
        return self.press(self.page.locator(f'.chair[data-seat="{seat}"]'))

    def upload(self, files, field="[type=file]"):
        """As a finger would, it waits until the form is offered."""
        expect(self.page.locator(field).first).to_be_visible()
        self.page.locator(field).first.set_input_files(files)
        return self

    def press(self, control):
        box = control.evaluate(BRING_INTO_VIEW)
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if self._spot and math.dist(spot, self._spot) <= SAME_SPOT_PX:
            time.sleep(max(0, self._tapped + HUMAN_PACE - time.monotonic()))
            self._press_until_taken(control)
        else:
            control.click()
        self._tapped, self._spot = time.monotonic(), spot
        return self

    def _press_until_taken(self, control):
        """A busy page reads an answer late, and counts the pause after a tap from then."""
        for _ in range(3):
            self.page.evaluate(WATCH_FOR_CLICK)
            control.click()
            # The click may load another page, which would make `evaluate` fail.
            if not self.page.locator("html[data-click-dropped]").is_visible():
                return
            time.sleep(HUMAN_PACE)
        raise AssertionError("the page took three slow taps for double taps")

    def do(self, key, **values):
        """Tap, and wait until the table has done it."""
        return self.send(self.button(key, **values))

    def send(self, control):
        before = len(self.served.intents)
        with self.sending():
            self.press(control)
        assert any("done" in answer for _, answer in self.sent(before)), self.sent(before)
        return self

    @contextmanager
    def sending(self):
        """Waits for the answers to all that is sent inside. The latest request carries it all."""
        before, earlier = len(self.served.intents), self._latest_intent
        with self.page.expect_response(
            lambda got: got.request is self._latest_intent is not earlier
        ):
            yield
        eventually(lambda: self.sent(before))  # that may have been something sent unasked
        self._tapped = time.monotonic()

    def sent(self, since):
        """What a finger has sent, and its answer, that is new since that many requests."""
        found, old = {}, set()
        for index, (by, body, reply) in enumerate(self.served.intents[:]):
            sent, answers = [*body.get("earlier", ()), body], [*reply.get("earlier", ()), reply]
            for one, answer in zip(sent, answers, strict=True):
                key = body.get("page"), one.get("number", index)
                if index < since:
                    old.add(key)
                elif by == (self._name or by) and one["intent"] not in SENT_UNASKED:
                    found.setdefault(key, (one["intent"], answer))
        return [pair for key, pair in found.items() if key not in old]

    @contextmanager
    def holding(self, key):
        """Gives the secret that shows while a finger is on this button."""
        self.button(key).hover()
        self.page.mouse.down()
        try:
            yield self.page.locator(".secret")
        finally:
            self.page.mouse.up()

    def look(self):
        """Hold the papers open until the page counts that as a look."""
        with self.holding("play.peek"):
            expect(self.button("play.roles")).to_be_enabled()
        return self

    def type_pin(self, pin=PIN):
        for digit in pin:
            self.page.locator(f'[data-digit="{digit}"]').click()
        return self

    def choose_pin(self):
        return self.see("play.pin_choose").type_pin().do("play.pin_keep")

    def scan(self):
        """The link in the QR image on this page."""
        image = self.page.locator("img.qr")
        expect(image).to_have_attribute("src", re.compile("^data:"))
        expect(image).to_have_js_property("complete", True)
        (link,) = read_codes(image.screenshot())
        return link

    def violations(self):
        options = {"runOnly": AXE_TAGS, "resultTypes": ["violations"]}
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate("options => axe.run(options)", options)["violations"]
        return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]

    def overflows(self):
        return self.page.locator("html, .scroll").evaluate_all(
            "boxes => boxes.some((box) => box.scrollWidth > box.clientWidth)"
        )

    def weigh(self, path, shown):
        """Every byte that the box sends for a first load, up to the selector `shown`."""
        # The page's time only creeps, or on a slow machine later heartbeats would be counted too.
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        with Meter(urlsplit(self.url).port) as meter:
            self.url, direct = f"http://{HOST}:{meter.port}", self.url
            self.go(path)
            eventually(lambda: self.page.clock.run_for(1) or self.page.locator(shown).count())
            self.page.evaluate("document.fonts.ready")
            self.page.goto("about:blank")
            self.url = direct
        self.page.clock.resume()  # or no later page would ever ask for anything again
        return meter.bytes


class Cafe:
    """The browsers round one `Served` table. Closing it fails if any page had a fault."""

    def __init__(self, browser, served):
        self.browser, self.served, self.night = browser, served, served.night
        self.url = f"http://{HOST}:{served.port}"
        self._screens = []

    def screen(self, name=None, **options):
        self._screens.append(Screen(self, name, **options))
        return self._screens[-1]

    def phone(self, seat, **options):
        """The phone that Night.seat_all put in this seat."""
        return self.screen(f"phone-{seat}", **options).go("/play").current()

    def console(self, **options):
        self.served.console()
        return self.screen("console", **options).go("/console").current()

    def tv(self, **options):
        return self.screen(size=TV, **options).go("/table").current()

    def close(self):
        for screen in self._screens:
            screen.context.close()
        faults = [fault for screen in self._screens for fault in screen.faults]
        assert not faults, faults
