"""Whole games through a bad network on loopback. The goal: 0 of 5,000 lost, and none left out.

Each phone is the page's own delivery code under node, behind a proxy with delays of up to 2 s,
dropped connections, and cuts of 0.5 to 20 s. Every third game is of the Reinhart edition. The
servers are real and so is the time, with many tables at once. With --fake-clock the same links are
simulated without sockets, one game at a time, and the result does not depend on the machine's load.

python -m scripts.bench.presses [--presses 5000] [--tables 27] [--seed 1] [--fake-clock]
"""

import argparse
import math
import os
import resource
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from itertools import count, islice

from msgspec.structs import asdict

from tests.support.network.games import SEATS, live_table, play_on_fake_clock, players_at
from tests.support.network.links import Link, Proxy
from tests.support.network.pages import Pages
from tests.support.network.players import Tally

TICK = 0.1
FEW_PRESSES_A_GAME = 185
# A process holds its tables' servers and their proxy. With many more, the proxy is starved.
TABLES_A_PROCESS = 3


def edition_of(seed):
    return "reinhart" if seed % 3 == 0 else "classic"


def play_at_once(seeds):
    """Gives the games' tally, and the cuts and drops of the links that they went through."""
    tally, links, playing = Tally(), [], {}
    with ExitStack() as tables, Proxy() as proxy, Pages("real") as pages:
        for seed in seeds:
            served = tables.enter_context(live_table(seed, edition=edition_of(seed)))
            for seat in SEATS:
                links.append(Link(f"{seed} {seat}"))
                pages.open(f"{seed} {seat}", seat, proxy.open(served.port, links[-1]))
            playing[seed] = players_at(pages, served.night, seed, tally)
            served.night.console("deal", confirm=True)
        proxy.begin()
        while playing:
            time.sleep(TICK)
            for players in playing.values():
                players.act(time.monotonic())
            done = pages.run(0)["time"]
            for seed, players in tuple(playing.items()):
                players.tapped(done)
                if players.over:
                    playing.pop(seed).check()
                    print(tally, flush=True)
                    for seat in SEATS:
                        pages.tell("hide", phone=f"{seed} {seat}")
    return tally, faults(links)


def faults(links):
    return Counter(cuts=sum(link.cuts for link in links), drops=sum(link.dropped for link in links))


def play_in_processes(seeds, tally):
    groups = [seeds[at : at + TABLES_A_PROCESS] for at in range(0, len(seeds), TABLES_A_PROCESS)]
    suffered = Counter()
    with ProcessPoolExecutor(len(groups)) as processes:
        for part, more in processes.map(play_at_once, groups):
            suffered += more
            for name, value in asdict(part).items():
                setattr(tally, name, getattr(tally, name) + value)
    return suffered


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=5000, help="play until there are so many")
    parser.add_argument("--tables", type=int, default=27, help="games at once")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    parser.add_argument("--fake-clock", action="store_true")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    tally, suffered, seeds = Tally(), Counter(), count(options.seed)
    began = time.monotonic()
    while tally.presses < options.presses:
        if options.fake_clock:
            seed = next(seeds)
            suffered += faults(play_on_fake_clock(seed, tally, edition=edition_of(seed)))
            print(tally, flush=True)
        else:
            wanted = math.ceil((options.presses - tally.presses) / FEW_PRESSES_A_GAME)
            suffered += play_in_processes(list(islice(seeds, min(options.tables, wanted))), tally)
    print(f"{len(tally.lost)} lost of {tally.presses} presses in {tally.games} games")
    print(f"{suffered['cuts']} cuts, {suffered['drops']} connections dropped or hung")
    print(f"{tally.waits} waits with a seat named, {tally.retakes} windows taken again")
    print(f"{tally.too_slow} presses left out, because this machine made them after their window")
    print(f"{tally.moves} of the presses were made in turns, talks and draws")
    print(f"{tally.guesses} of the presses were guesses in Reinhart's night")
    spent = sum(os.times()[:4])
    print(f"{spent:.0f} s of CPU in {time.monotonic() - began:.0f} s")
    return bool(tally.lost or tally.too_slow)


if __name__ == "__main__":
    sys.exit(main())
