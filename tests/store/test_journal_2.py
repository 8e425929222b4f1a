"""The fixture has an evening of journal 1 at each kind of step, and the move that came next."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from companion.rules import write_move
from companion.store.journal_2 import parts_2
from companion.table import MemoryJournal, Refused
from tests.support.table import Night

SAVED = json.loads((Path(__file__).parents[1] / "fixtures/journal-1-steps.json").read_text("utf-8"))
RENAMED = {"guess": "name_doctor", "night": "guess", "night_done": "guess_done", "drill": "lobby"}


@pytest.mark.parametrize("moment", SAVED)
def test_an_evening_goes_on_from_any_step_to_the_same_move(moment):
    parts, kind, journal = SAVED[moment]["parts"], moment.split()[0], MemoryJournal()
    journal.commit("migration", parts | parts_2(parts), None)
    night = Night(journal=journal)
    assert night.step.kind == RENAMED.get(kind, kind)
    assert [seat.name for seat in night.evening.seats] == [seat["name"] for seat in parts["seats"]]
    if expected := SAVED[moment]["next_move"]:
        made = len(night.evening.dealt.sheet.moves)
        night.console("resume")
        for _ in range(40):
            if len(moves := night.evening.dealt.sheet.moves) > made:
                break
            with suppress(Refused):
                night.console("next")
            night.wait(30)
        assert write_move(moves[made]) == expected
