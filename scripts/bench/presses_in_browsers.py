"""A whole game in ten Chromium pages on a bad network. Its sheet must hold what was pressed.

There is no moderator. Blind presses are touches on the upper or lower half of the screen, whatever
it shows; everything else is done with the page's own buttons.

python -m scripts.bench.presses_in_browsers [--seed 2]
"""

import argparse
import sys
import time
from contextlib import suppress
from types import SimpleNamespace

from playwright.sync_api import TimeoutError as NotThereYet

from companion.table import Timers
from tests.support.browser import HOST, PHONE, Screen, chromium
from tests.support.network.games import live_table
from tests.support.network.links import Link, Proxy
from tests.support.network.players import Players, Tally

# One machine works ten browsers in turn, so the windows are longer than a café's.
TIMERS = Timers(doctor=6, ballot=6)
LOOK_MS = 300
STUCK_SECONDS = 300
LONGEST_WAY_SECONDS = 25  # the longest cut, and the delays


def buttons(phone, intent, args):
    """What a player taps for this intent, in order. A button that is not shown is passed over."""
    words = phone.button

    def seat(key):
        return phone.page.locator(f'.pick[data-seat="{args[key]}"]')

    main = phone.page.locator(".task .primary")
    match intent:
        case "ready":
            return [main]
        case "finish":
            return [words("play.speak"), words("play.finish")]
        case "invite":
            return [words("moves.invite"), seat("guest"), main]
        case "draw":
            return [words("moves.shoot"), words("moves.draw")]
        case "shoot":
            return [seat("target"), main]
        case "ask":
            return [words("moves.ask")]
        case "answer":
            return [words(f"game.role_{args['role']}"), main]
        case "gun":
            return [words(f"moves.gun_{args['want']}")]
        case "agree":
            return [words("moves.agree")]
        case "return":
            return [phone.page.locator(".return")]
    raise ValueError(f"no button is known for {intent}")


def play_game(browser, served, proxy, seed):
    night, tally, phones, on_its_way = served.night, Tally(), {}, {}
    links = {seat: Link(f"{seed} {seat}") for seat in night.evening.numbers}
    for seat, link in links.items():
        url = f"http://{HOST}:{proxy.open(served.port, link)}"
        cafe = SimpleNamespace(browser=browser, night=night, url=url, served=served)
        phones[seat] = Screen(cafe, f"phone-{seat}").go("/play").current()

    def tap(seat, intent, args):
        page = phones[seat].page
        if intent == "press":
            page.touchscreen.tap(
                PHONE["width"] / 2, PHONE["height"] * (0.2 if args["yes"] else 0.8)
            )
            return
        with suppress(NotThereYet):
            page.locator(f'.pick[data-seat="{args["doctor"]}"]').click(timeout=3000)

    def play(seat, step, intent, args):
        phone = phones[seat]
        if phone.page.get_attribute("body", "data-step") != str(step):
            return
        # A second press of what is on its way would be refused, and taken for a lost one.
        if time.monotonic() < on_its_way.get((seat, step, intent), 0):
            return
        if night.step.kind == "roles" and phone.page.locator(".task .primary").is_disabled():
            with phone.holding("play.peek"):  # a role counts as seen only after a look
                time.sleep(0.6)
        for button in buttons(phone, intent, args):
            earlier = phone._latest_intent
            if night.step.id == step and button.is_visible():
                with suppress(NotThereYet):
                    button.click(timeout=LOOK_MS, force=True)
                    time.sleep(0 if intent == "ready" else 0.45)  # two quicker taps are one
        phone.page.wait_for_timeout(1)  # lets Playwright tell of the request
        if phone._latest_intent is not earlier:
            on_its_way[seat, step, intent] = time.monotonic() + LONGEST_WAY_SECONDS

    players = Players(night, seed, tally, tap, play)
    proxy.begin()
    night.console("deal", confirm=True)
    began = {}
    while not players.over:
        if time.monotonic() > began.setdefault(night.step.id, time.monotonic()) + STUCK_SECONDS:
            sys.exit(f"the table is stuck at {night.step.kind}")
        time.sleep(0.05)
        players.act(time.monotonic())
        players.tapped(time.monotonic())
    players.check()
    faults = [fault for phone in phones.values() for fault in phone.faults]
    return tally, sum(link.cuts for link in links.values()), faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2)
    seed = parser.parse_args().seed
    with live_table(seed, timers=TIMERS) as served, Proxy() as proxy, chromium() as browser:
        tally, cuts, faults = play_game(browser, served, proxy, seed)
        moves = [type(move).__name__ for move in served.night.evening.dealt.sheet.moves]
    print({kind: moves.count(kind) for kind in sorted(set(moves))})
    print(f"{len(tally.lost)} lost of {tally.presses} presses, with {cuts} cuts: {tally}")
    print(*faults, sep="\n")
    return bool(tally.lost or faults)


if __name__ == "__main__":
    sys.exit(main())
