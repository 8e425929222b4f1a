import runpy
import sys
from pathlib import Path

import pytest

from companion.devices import keymap

SCRIPT = Path(__file__).parents[2] / "scripts/draw-hardware"


def check(monkeypatch):
    monkeypatch.setattr(sys, "argv", [SCRIPT.name, "--check"])
    with pytest.raises(SystemExit) as ended:
        runpy.run_path(str(SCRIPT), run_name="__main__")
    return ended.value.code


def test_diagrams_pin_tables_and_legend_match_the_profiles_and_keys(monkeypatch):
    assert check(monkeypatch) == 0


def test_drift_is_noticed(monkeypatch, capsys):
    monkeypatch.setitem(keymap.SEAT_KEYS, "/", "finish")
    assert check(monkeypatch) == 1
    assert "legend.svg is out of date" in capsys.readouterr().err
