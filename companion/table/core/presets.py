"""Ready-made paces. A preset sets these keys, as if they had been written, and no others."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TypedDict

LENGTHS = Path(__file__).with_name("preset_lengths.json")  # written by scripts/bench/presets.py


class Preset(TypedDict):
    timers: Mapping[str, float]
    vote: str
    practice: bool
    rules: Mapping[str, str | int]


_STANDARD: Preset = {
    "timers": {
        "speech": 60,
        "draw": 30,
        "talk": 90,
        "guess": 10,
        "doctor": 4,
        "ballot": 3,
        "ticks": 15,
    },
    "vote": "blind",
    "practice": False,
    "rules": {"opener": "rotating", "reveal": "together", "quiet_rounds": 3, "parity": "tie_break"},
}

PRESETS: Mapping[str, Preset] = {
    "standard": _STANDARD,
    "beginners": {
        **_STANDARD,
        "timers": {
            **_STANDARD["timers"],
            "draw": 40,
            "talk": 120,
            "guess": 20,
            "doctor": 8,
            "ballot": 5,
            "ticks": 25,
        },
        "practice": True,
    },
    "quick": {
        **_STANDARD,
        "timers": {
            **_STANDARD["timers"],
            "speech": 20,
            "draw": 15,
            "talk": 30,
            "guess": 7,
            "doctor": 3,
        },
        "vote": "at_once",
        # Short speeches alone are not enough: the time goes on the late rounds.
        "rules": {**_STANDARD["rules"], "parity": "instant", "quiet_rounds": 2},
    },
    "as_written": {
        **_STANDARD,
        "rules": {**_STANDARD["rules"], "opener": "fixed", "reveal": "by_name", "quiet_rounds": 0},
    },
}


def measured_minutes() -> dict[str, dict[str, dict[str, float]]]:
    """A game's median length, by edition, preset and number of players."""
    minutes: dict[str, dict[str, dict[str, float]]] = json.loads(LENGTHS.read_text("utf-8"))
    return minutes
