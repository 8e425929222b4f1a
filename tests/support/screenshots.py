"""Photographs the tour on a phone, the console and a TV. Run it as scripts/screenshots."""

import argparse
import io
from contextlib import closing
from pathlib import Path

from PIL import Image

from companion.table import LANGUAGES
from companion.voice.playback import Recorder
from tests.support.browser import Cafe, chromium
from tests.support.server import Served
from tests.support.table import Night
from tests.support.tour import tour

DOCS = Path(__file__).parents[2] / "docs" / "screenshots"
# Each picture in the README: its language, moment and screen.
CHOSEN = {
    "phone": ("fa", "roles", "peek"),
    "console": ("en", "turn", "console"),
    "table": ("fa", "spent", "tv"),
}
HEIGHT = 600


def photograph(browser, lang):
    """Yields the moment, the screen's name and a PNG."""
    night = Night(lang=lang, narrator=Recorder(lambda: 0.0))
    night.narrator.length = lambda cues, lang: float(len(cues))
    with Served(night) as served, closing(Cafe(browser, served)) as cafe:
        screens = {"console": cafe.console(), "tv": cafe.tv()}
        phones = {}
        for moment, seat in tour(night):
            screens["phone"] = phones[seat] = phones.get(seat) or cafe.phone(seat)
            for screen in screens.values():
                screen.current()
            screens["tv"].page.wait_for_timeout(700)  # it polls
            for name, screen in screens.items():
                yield moment, name, screen.page.screenshot()
            for name, screen, key in (
                ("peek", screens["phone"], "play.peek"),
                ("note", screens["phone"], "moves.read_slip"),
                ("ledger", screens["console"], "acting.peek"),
            ):
                if moment in ("roles", "answered", "spent") and screen.button(key).count():
                    with screen.holding(key):
                        yield moment, name, screen.page.screenshot()


def keep_small(png, path):
    image = Image.open(io.BytesIO(png)).convert("RGB")
    image.thumbnail((2 * HEIGHT, HEIGHT), Image.Resampling.LANCZOS)
    image.quantize(256, kmeans=2).save(path, optimize=True)


def main():
    parser = argparse.ArgumentParser(prog="scripts/screenshots", description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR", help="save every picture here too")
    folder = parser.parse_args().all
    names = {picture: name for name, picture in CHOSEN.items()}
    with chromium() as browser:
        for lang in LANGUAGES:
            for number, (moment, screen, png) in enumerate(photograph(browser, lang)):
                if folder:
                    folder.mkdir(parents=True, exist_ok=True)
                    (folder / f"{lang}-{screen}-{number:03}-{moment}.png").write_bytes(png)
                if name := names.get((lang, moment, screen)):
                    keep_small(png, DOCS / f"{name}.png")


if __name__ == "__main__":
    main()
