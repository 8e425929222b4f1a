"""Ready-made paces. Each setting declares its own value in them."""

import json
from pathlib import Path

from companion.reading.declaring import nested

from .settings import PRESET, preset_values

LENGTHS = Path(__file__).with_name("preset_lengths.json")  # written by scripts/bench/presets.py

PRESETS = {preset: nested(preset_values(preset)) for preset in PRESET.options}


def measured_minutes() -> dict[str, dict[str, dict[str, float]]]:
    """A game's median length, by edition, preset and number of players."""
    minutes: dict[str, dict[str, dict[str, float]]] = json.loads(LENGTHS.read_text("utf-8"))
    return minutes
