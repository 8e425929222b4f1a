"""Time the odds, time a press beside them, weigh a table of bots, and check them by brute force.

python -m scripts.bench.odds [--games 10] [--brute-force 0]
"""

import argparse
import resource
import statistics
import sys
import threading
import time
from random import Random

from companion.editions import EDITIONS, odds_from
from companion.rules import HOUSE_CHOICES, HouseRules, evidence_by_move, replay
from companion.table import BOX, Intent
from tests.support.matches import Match, levels
from tests.support.odds import fitting_deals, odds_by_move, with_claims
from tests.support.rules import random_sheet
from tests.support.table import Night

GOAL_MS = {10: 50, 12: 300}
GOAL_MIB = 150


def update_times(sheet):
    """For each seat and each move that it learns from: new odds, and every role of every seat."""
    games = replay(sheet)
    seats = games[0].seats
    seen = [evidence_by_move(games, sheet.moves, seat) for seat in seats]
    table = [odds_from(next(each)) for each in seen]
    for evidences in zip(*seen, strict=True):
        for place, evidence in enumerate(evidences):
            if evidence != table[place].evidence:
                start = time.perf_counter()
                table[place] = table[place].after(evidence)
                for seat in seats:
                    table[place].roles(seat)
                yield 1000 * (time.perf_counter() - start)


def press_times(runner, until):
    """From sending an intent to the table's thread to its answer."""
    times = []
    while not until(times):
        start = time.perf_counter()
        runner.ask(Intent("settings", BOX, args={"settings": {"volume": len(times) % 100}}))
        times.append(1000 * (time.perf_counter() - start))
        time.sleep(0.01)
    return f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms"


def presses_beside_bots(games):
    def play():
        for seed in range(games):
            for edition in EDITIONS.values():
                Match(edition, 12, levels("normal", "normal"), seed).played()

    runner, bots = Night().runner, threading.Thread(target=play)
    runner.start()
    print("a press, with no bots:", press_times(runner, lambda times: len(times) == 200))
    bots.start()
    print("while twelve bots think:", press_times(runner, lambda _: not bots.is_alive()))
    runner.stop()


def brute_force(games):
    moves = exact = 0
    for seed in range(games):
        chance = Random(seed)
        edition = chance.choice(list(EDITIONS.values()))
        rules = HouseRules(**{key: chance.choice(each) for key, each in HOUSE_CHOICES.items()})
        sheet = with_claims(random_sheet(chance, edition.house_rules(rules), 8, edition), chance)
        seat = chance.randint(1, 8)
        for odds, deals in zip(odds_by_move(sheet, seat), fitting_deals(sheet, seat), strict=True):
            assert odds.deals >= len(deals)
            moves, exact = moves + 1, exact + (odds.deals == len(deals))
    print(f"8 players, {games} games: the brute force's count after {exact} of {moves} moves")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--brute-force", type=int, default=0, metavar="GAMES")
    args = parser.parse_args()
    missed = False
    for players, goal in GOAL_MS.items() if args.games else ():
        for edition in EDITIONS.values():
            times = []
            for chance in map(Random, range(args.games)):
                times += update_times(
                    with_claims(random_sheet(chance, None, players, edition), chance)
                )
            print(
                f"{edition.key}, {players} players, {len(times)} updates: median "
                f"{statistics.median(times):.1f} ms, slowest {max(times):.0f} ms (goal {goal})"
            )
            missed |= max(times) > goal
    if args.games:
        presses_beside_bots(args.games)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"the process at its largest: {peak:.0f} MiB (goal {GOAL_MIB})")
    if args.brute_force:
        brute_force(args.brute_force)
    return missed or peak > GOAL_MIB


if __name__ == "__main__":
    sys.exit(main())
