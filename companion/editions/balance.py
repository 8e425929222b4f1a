"""Who wins with bots on both sides, and which way each preset and house rule leans."""

import json
from collections import Counter
from pathlib import Path

from msgspec import Struct

from companion.rules import Side

RESULTS = Path(__file__).with_name("balance.json")  # written by scripts/bench/balance.py


class Wins(Struct, frozen=True):
    games: int
    rescue: int  # in 100


class Lean(Struct, frozen=True):
    """Against the standard game on the same deals, over every size of table."""

    games: int
    side: Side | None  # None where chance could explain the difference
    points: int  # the wins in 100 that it gains


class Balance(Struct, frozen=True):
    standard: dict[str, Wins]  # by the number of players
    leans: dict[str, Lean]  # by a preset's name, or by "rule=value"


def measured_balance() -> dict[str, Balance]:
    """By edition."""
    results = json.loads(RESULTS.read_text("utf-8"))
    return {edition: balance_of(by_size) for edition, by_size in results.items()}


def balance_of(by_size: dict[str, dict[str, dict[str, int]]]) -> Balance:
    standard, pooled = {}, dict[str, Counter[str]]()
    for players, variants in by_size.items():
        games, won = variants["standard"]["games"], variants["standard"]["rescue"]
        standard[players] = Wins(games, round(100 * won / games))
        for name, counts in variants.items():
            pooled.setdefault(name, Counter()).update(counts)
    return Balance(standard, {name: _lean(counts) for name, counts in pooled.items()})


def _lean(counts: Counter[str]) -> Lean:
    gained = counts["to_rescue"] - counts["to_gestapo"]
    points = round(100 * abs(gained) / counts["games"])
    # McNemar's test, at two standard deviations.
    clear = points > 0 and gained**2 >= 4 * (counts["to_rescue"] + counts["to_gestapo"])
    side = Side.RESCUE if gained > 0 else Side.GESTAPO
    return Lean(counts["games"], side if clear else None, points)
