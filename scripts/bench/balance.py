"""Measure who wins with bots on both sides: at each size, under each preset and each house rule.

python -m scripts.bench.balance [--games 400] [--players 8 9 10 11 12] [--fresh]

It adds to the file that the console reads, and can be stopped and taken up again. After a change to
the bots or the rules, start with --fresh.
"""

import argparse
import json

from companion.editions import EDITIONS
from companion.editions.balance import RESULTS, balance_of
from companion.rules import FEWEST_PLAYERS, HOUSE_CHOICES, MOST_PLAYERS, HouseRules, replay
from companion.table import PRESETS
from tests.support.matches import Match, levels

BATCH = 20


def variants(edition):
    """By name: each preset's rules, and each single departure from the standard game."""
    chosen = {name: preset["rules"] for name, preset in PRESETS.items()}
    singles = [(key, others[1]) for key, others in HOUSE_CHOICES.items()]
    singles += [("doctor_counts", False), ("quiet_rounds", 0), ("quiet_rounds", 2)]
    for key, value in singles:
        if key not in edition.lacks_house_rules:
            chosen[f"{key}={json.dumps(value).strip(chr(34))}"] = {key: value}
    return {name: edition.house_rules(HouseRules(**rules)) for name, rules in chosen.items()}


def winner(edition, players, rules, seed):
    game = replay(Match(edition, players, levels("normal", "normal"), seed, rules).played())[-1]
    return game.outcome and game.outcome.winner


def add_batch(edition, players, counted):
    """Every variant plays the same deals, so that a difference is the rule's and not the deal's."""
    named = variants(edition)
    first = counted.get("standard", {}).get("games", 0)
    for seed in range(first, first + BATCH):
        won = {rules: winner(edition, players, rules, seed) for rules in set(named.values())}
        for name, rules in named.items():
            counts = counted.setdefault(name, {})
            now, standard = won[rules], won[named["standard"]]
            added = {
                "games": 1,
                "rescue": now == "rescue",
                "unfinished": now is None,
                # Deals that one side won in the standard game, and the other here.
                "to_rescue": (standard, now) == ("gestapo", "rescue"),
                "to_gestapo": (standard, now) == ("rescue", "gestapo"),
            }
            counts |= {key: counts.get(key, 0) + more for key, more in added.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    sizes = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--players", type=int, nargs="+", choices=sizes, default=sizes)
    parser.add_argument("--fresh", action="store_true")
    args = parser.parse_args()
    results = {} if args.fresh else json.loads(RESULTS.read_text())
    for games in range(BATCH, args.games + 1, BATCH):
        for players in args.players:
            for edition in EDITIONS.values():
                counted = results.setdefault(edition.key, {}).setdefault(str(players), {})
                if counted.get("standard", {}).get("games", 0) < games:
                    add_batch(edition, players, counted)
                    RESULTS.write_text(
                        json.dumps(results, sort_keys=True).replace("}, ", "},\n") + "\n"
                    )
    for edition, by_size in results.items():
        balance = balance_of(by_size)
        for name, measured in (*balance.standard.items(), *balance.leans.items()):
            print(edition, name, measured)


if __name__ == "__main__":
    main()
