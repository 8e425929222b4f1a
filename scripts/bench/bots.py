"""Play the bots against a random bot, and against each other, at ten players.

python -m scripts.bench.bots [--games 1000] [--edition classic]
"""

import argparse
import sys

from companion.editions import EDITIONS
from tests.support.matches import Match, levels, results

# Points to gain over the random bot, and the least share of hits with bots on both sides.
GOALS = {"rescue's hits": 35, "rescue's wins": 29, "Gestapo's wins": 32, "hits among bots": 70}
PAIRS = [
    ("random", "random"),
    ("normal", "random"),
    ("random", "normal"),
    ("normal", "normal"),
    ("easy", "random"),
    ("random", "easy"),
]


def measure(edition, games):
    wins, hits = {}, {}
    for pair in PAIRS:
        sheets = (Match(edition, 10, levels(*pair), seed).played() for seed in range(games))
        won, hit, shots = results(sheets)
        wins[pair], hits[pair] = 100 * won / games, 100 * hit / shots
        print(
            f"{edition.key}, {games} games, {pair[0]} rescue against {pair[1]} Gestapo:",
            f"rescue wins {wins[pair]:.1f}%,",
            f"and {hit} of its {shots} shots are at the Gestapo ({hits[pair]:.1f}%)",
            flush=True,
        )
    base, rescue, gestapo, both = PAIRS[:4]
    gains = hits[rescue] - hits[base], wins[rescue] - wins[base], wins[base] - wins[gestapo]
    return dict(zip(GOALS, (*gains, hits[both]), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--edition", choices=EDITIONS, default="classic")
    args = parser.parse_args()
    reached = measure(EDITIONS[args.edition], args.games)
    for name, goal in GOALS.items():
        print(f"{name}: {reached[name]:.1f} (goal {goal})")
    return any(reached[name] < goal for name, goal in GOALS.items())


if __name__ == "__main__":
    sys.exit(main())
