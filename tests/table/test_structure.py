import json
import pkgutil
import re
import subprocess
from importlib import import_module
from pathlib import Path

from msgspec import structs

import companion.table
from companion.editions import EDITIONS
from companion.table import Input
from companion.table.core import STEPS, Answer, Hidden, Spec
from companion.table.dispatch import all_intents
from tests.support.clumsy import ClumsyTable
from tests.support.table import Night

ROOT = Path(__file__).parents[2]


def test_every_declared_intent_is_taken_somewhere():
    found = pkgutil.walk_packages(companion.table.__path__, "companion.table.")
    values = [value for module in found for value in vars(import_module(module.name)).values()]
    assert {value.name for value in values if isinstance(value, Spec)} <= all_intents().keys()
    assert {"invite", "claim"} <= all_intents().keys()


def test_a_step_prints_none_of_its_secrets():
    night = Night().seat_all().deal().to_round_two()
    night.player(2, "invite", guest=8)
    night.player(2, "ask")
    night.player(8, "answer", role="curtis")
    assert night.step.secret.claim == "curtis"
    assert "curtis" not in repr(night.step) + repr(Answer(1, "guess", role="curtis"))


def test_a_field_that_is_not_hidden_is_one_that_the_table_may_know():
    fields = {field.name: field.type for step in STEPS.values() for field in structs.fields(step)}
    assert issubclass(fields.pop("secret"), Hidden)
    assert fields.pop("entries") == tuple[Answer, ...]
    assert fields.keys() == {
        *("id", "cues", "seat", "guest", "occasion", "ready", "silent", "late"),
        *("time_left", "slide", "pads_before", "tied", "opened", "asking", "promised", "giver"),
    }


def test_the_pages_types_describe_the_views_that_are_sent(tmp_path):
    """tsc refuses a key that is missing, one too many, and a value of another type."""
    samples = {}

    def note(night):
        views = {"Table": night.public, "ConsoleView": night.private("console")}
        views["SeatView"] = night.private(night.step.other or night.step.seat or 1)
        for name, view in views.items():
            samples[name, night.edition.key, night.step.kind] = json.dumps(view)

    for edition in EDITIONS:
        table = ClumsyTable(1, Input.PHONES, moderator=True, edition=edition)
        table.night.table.watch(lambda _, night=table.night: note(night))
        for lesson in ("brief", "practise"):
            table.console(lesson)
            while table.night.step.kind != "lobby":
                table.night.phones_report = True
                table.night.wait(5)
        while table.night.step.kind != "story":
            table.play()
            table.night.wait(3)
    assert {"briefing", "drill", "talk", "ballot", "guess", "story"} <= {key[2] for key in samples}
    lines = (f"const v{n}: {key[0]} = {view};" for n, (key, view) in enumerate(samples.items()))
    declared = (ROOT / "web/types/views.d.ts").read_text() + "type Args = object;"
    # Of a task or an event, only the part that belongs to its kind is sent.
    declared = re.sub(r"type Task = ([^;]*);", r"type Task = Partial<\1>;", declared)
    declared = declared.replace("SecretEvent[]", "Partial<SecretEvent>[]")
    (tmp_path / "types.d.ts").write_text(declared)
    (tmp_path / "views.ts").write_text("\n".join(lines))
    tsc = [ROOT / "scripts/js/node_modules/.bin/tsc", "--noEmit", "--strict", "--lib", "es2022,dom"]
    files = ("types.d.ts", "views.ts")
    checked = subprocess.run([*tsc, *files], capture_output=True, text=True, cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout
