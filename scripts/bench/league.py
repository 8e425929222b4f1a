"""Time the league's pages on a very large league, and presses while a phone imports all of it.

python -m scripts.bench.league [--games 10000] [--regulars 1000]
"""

import argparse
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from companion.league import write_archive
from tests.support.store import DataFolder, Running, add, season

PAGE_GOAL_MS = 200
PRESS_GOAL_MS = 100  # as in the load benchmark
WAITING_PHONES = 6
FIRST_NIGHT = datetime.fromisoformat("2026-03-21T20:00+03:30")
PAGES = {
    "a month's page": "/league?month=1405-10",
    "the page of all time": "/league?when=all",
    "a player's page": "/league/player?id=1",
    "a past game's story": "/league/game/1",
}


def milliseconds(action):
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def report(what, times):
    high = f", 99th percentile {quantiles(times, n=100)[-1]:.1f} ms" if times[100:] else ""
    print(f"{what}: median {median(times):.1f} ms{high}, worst {max(times):.1f} ms ({len(times)})")
    return median(times)


def fill(home, games, regulars):
    """A year of games. Gives them as the file that a phone would download."""
    sheets = (
        replace(sheet, played=(FIRST_NIGHT + timedelta(days=365) * number / games).isoformat())
        for number, sheet in enumerate(season(games, regulars))
    )
    with DataFolder(home / "full") as store, (home / "games.zip").open("wb") as file:
        assert all(add(store.league, *sheets))
        write_archive(store.league, file)
    sizes = [(home / name).stat().st_size / 1e6 for name in ("full/league.db", "games.zip")]
    print("league.db: {:.1f} MB; its file of games: {:.1f} MB".format(*sizes))
    return (home / "games.zip").read_bytes()


def time_pages(home):
    with Running(home, home / "full") as box:

        def open_page(path):
            (home / "full/league.db").touch()  # as after a game, so that nothing is remembered
            assert "بازیکن" in box.client().get(path).text

        open_page(PAGES["a month's page"])
        time.sleep(10)  # the check that follows a start
        return {
            what: report(what, [milliseconds(lambda p=path: open_page(p)) for _ in range(9)])
            for what, path in PAGES.items()
        }


def import_by_phone(console, file):
    def when_done():
        while "league/wait.js" in (page := console.get("/league/import").text):
            time.sleep(1.5)
        return page

    assert console.request("POST", "/league/import", file).status == 303
    token = re.search(r'name="token" value="(\w+)"', when_done())[1]
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = f"token={token}".encode()
    assert console.request("POST", "/league/import/confirm", answer, form).status == 303
    assert "اضافه شد" in when_done()


def time_presses(home, file):
    """Pause and resume in turn: each is saved, and sent to every view."""
    with Running(home, home / "empty") as box, ThreadPoolExecutor(WAITING_PHONES + 1) as pool:
        console = box.deal()

        def press(number):
            time.sleep(0.1)
            intent = ("pause", "resume")[number % 2]
            start = time.perf_counter()
            assert console.send("console", intent).status == 200
            return (time.perf_counter() - start) * 1000

        def browse(phone):
            while not importing.done():
                phone.get("/league?when=all")
                time.sleep(1)

        report("a press, with no import", [press(number) for number in range(200)])
        start, during = time.monotonic(), []
        importing = pool.submit(import_by_phone, box.client("console"), file)
        for seat in range(1, WAITING_PHONES + 1):
            pool.submit(browse, box.client(f"phone-{seat}"))
        while not importing.done():
            during.append(press(len(during)))
        importing.result()
        print(f"upload, preview and import: {time.monotonic() - start:.0f} s")
        report(f"a press meanwhile, with {WAITING_PHONES} phones on /league", during)
        return quantiles(during, n=100)[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--regulars", type=int, default=1000)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        home = Path(folder)
        file = fill(home, args.games, args.regulars)
        page = time_pages(home)["a month's page"]
        return time_presses(home, file) > PRESS_GOAL_MS or page > PAGE_GOAL_MS


if __name__ == "__main__":
    sys.exit(main())
