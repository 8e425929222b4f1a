import pkgutil
import re
from importlib import import_module
from pathlib import Path

from msgspec import structs

import companion.table
from companion.table.core import STEPS, Answer, Hidden, Spec, tasks
from companion.table.dispatch import all_intents
from companion.table.views import shapes
from tests.support.table import Night

PAGE_TYPES = Path(__file__).parents[2] / "web" / "types"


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
        *("id", "cues", "seat", "guest", "occasion", "ready", "limit", "silent", "late"),
        *("time_left", "slide", "pads_before", "tied", "opened", "asking", "promised", "giver"),
    }


def test_the_pages_types_name_every_key_of_a_view():
    declared = "".join(file.read_text() for file in PAGE_TYPES.glob("*.d.ts"))
    typed = [
        shape
        for shape in (vars(shapes) | vars(tasks)).values()
        if hasattr(shape, "__required_keys__")
    ]
    keys = {key for shape in typed for key in shape.__annotations__}
    assert {"eyes_closed", "in", "owner_guns"} <= keys
    assert keys - set(re.findall(r"(\w+)\??:", declared)) == set()
