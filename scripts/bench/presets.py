"""How long a game takes under each preset: bots on a fake clock, who use every speech in full.

python -m scripts.bench.presets [--games 61] [--players 10 ...] [--presets quick ...] [--write]

With --write, the medians replace those of the console's estimates that they measure.
"""

import argparse
import json
import sys
from statistics import median, quantiles

from companion.editions import EDITIONS
from companion.table.core import presets
from tests.support.timed_game import minutes_of_a_game

QUICK_GOAL_MINUTES = 30


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=61)
    parser.add_argument("--players", type=int, nargs="+", default=[10])
    parser.add_argument("--presets", nargs="+", choices=presets.PRESETS, default=presets.PRESETS)
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    medians, too_long = presets.measured_minutes(), False
    print("edition   preset      players  median  middle half (minutes)")
    for players in args.players:
        for edition in EDITIONS:
            for preset in args.presets:
                table = {"preset": preset, "edition": edition, "players": players}
                times = [minutes_of_a_game(seed, **table) for seed in range(args.games)]
                low, _, high = quantiles(times)
                middle = round(median(times), 1)
                medians.setdefault(edition, {}).setdefault(preset, {})[str(players)] = middle
                too_long |= preset == "quick" and middle > QUICK_GOAL_MINUTES
                row = f"{edition:9} {preset:11} {players:7} {middle:7}  {low:.0f} to {high:.0f}"
                print(row, flush=True)
    if args.write:
        presets.LENGTHS.write_text(json.dumps(medians, indent=1) + "\n")
    return too_long


if __name__ == "__main__":
    sys.exit(main())
