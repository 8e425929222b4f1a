"""Only the editions, the words and the art name a role. All else takes roles as data."""

import re
from pathlib import Path

import pytest

from companion.editions import Role

ROOT = Path(__file__).parents[2]
MAY_NAME = (
    *("companion/editions/", "companion/table/editions/", "web/shared/art", "web/door/art"),
    # Stored names: of the roles, the step kinds and the spoken lines.
    *("companion/table/core/step.py", "companion/table/core/cues.py"),
    *("companion/voice/recording/order.py", "companion/table/core/settings.py"),
)
# "gestapo" is a side too, and "doctor" a step and a timer, so those count only beside "role".
ONLY_ROLES = "|".join(role for role in Role if role not in ("gestapo", "doctor"))
NAMING = re.compile(
    rf"""\bRole\.[A-Z]|["'#]({ONLY_ROLES})["']|\brole\W{{0,2}} ([=!]==?|is|in) [(\[]?["']"""
    r"""|\bedition(\.key)? [=!]==? (?!CLASSIC)"""  # a default may be left unwritten
)


def test_no_role_is_named_and_no_edition_is_asked_for_by_name_outside_the_editions():
    files = [*ROOT.glob("companion/**/*.py"), *ROOT.glob("web/**/*.js")]
    files += [*ROOT.glob("web/**/*.html"), *ROOT.glob("web/**/*.svg")]
    found = [
        f"{name}:{number}: {line.strip()}"
        for path in files
        if not (name := path.relative_to(ROOT).as_posix()).startswith(MAY_NAME)
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if NAMING.search(line)
    ]
    assert found == []


@pytest.mark.parametrize(
    "line",
    ["Role.DOCTOR", '["pilot"]', 'role === "doctor"', 'me["role"] == "gestapo"', "edition == mine"],
)
def test_the_search_finds_what_it_is_for(line):
    assert NAMING.search(line)
