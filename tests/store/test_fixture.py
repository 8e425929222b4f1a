"""A café's data must outlive every upgrade. If this fails, mend the code and not the fixture."""

import shutil
from pathlib import Path

import pytest

from companion.editions import Role
from companion.rules import HouseRules, Shoot, Talk
from tests.fixtures.make_data import IMPORTED
from tests.support.store import DataFolder, add, results
from tests.support.table import ROLES, Night

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(params=sorted(path.name for path in FIXTURES.glob("data-?")))
def old_data(request, data):
    return shutil.copytree(FIXTURES / request.param, data)


def test_the_game_goes_on_from_the_middle_of_its_ballot(old_data):
    with DataFolder(old_data) as store:
        night = Night(journal=store.journal, lang="en", rules=HouseRules(quiet_rounds=5))
        sheet = night.evening.dealt.sheet
        assert (night.evening.paused, night.step.kind, sheet.roles) == ("boot", "ballot", ROLES)
        assert sheet.moves[10:12] == (Talk(2, 9, True, Role.CUSTOMER), Shoot(3, 5, guess=6))
        assert night.evening.occupant(4).browser == Night().seat_all().evening.occupant(4).browser
        night.console("resume")
        night.wait(6)  # until the candidate has been called again
        night.player(10, "press", yes=True)  # the fifth vote against Kessler, of nine
        night.wait_for("verdict")
        assert not night.game.player(1).in_game
        night.console("call")
        night.console("next")
        assert results(store.league, 2)["Player 9"] == (2, 0)
        assert store.set_aside == []


@pytest.mark.parametrize("lost", [None, "league.db"])
def test_the_league_and_its_backup_keep_their_games_and_names(old_data, lost):
    if lost:
        (old_data / lost).unlink()
    with DataFolder(old_data) as store:
        assert add(store.league, IMPORTED) == [False]
        standings = results(store.league)
        assert [standings[name] for name in ("Arash", "نیما", "Kian")] == [(3, 0), (2, 0), (1, 1)]
        assert not {"Bahar", "Player 1", "Player 2"} & set(standings)
        assert next(store.league.sheets())[1].moves == IMPORTED.moves
        assert store.set_aside == []
