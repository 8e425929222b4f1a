"""No code outside the editions names a role, or anything that only one edition has."""

import re
from pathlib import Path

import pytest

from companion.editions import Role

ROOT = Path(__file__).parents[2]
# "gestapo" is a side too, and "doctor" a step and a timer, so those count only beside "role".
ONLY_ROLES = "|".join(role for role in Role if role not in ("gestapo", "doctor"))
NAMING = re.compile(
    rf"""\bRole\.[A-Z]|["'#]({ONLY_ROLES})["']|\brole\W{{0,2}} ([=!]==?|is|in) [(\[]?["']"""
    r"""|(?i:kessler|curtis|reinhart|bluff|chaos)"""
    r"""|\bedition(\.key)? [=!]==? (?!CLASSIC)"""  # a default may be left unwritten
)


def test_no_role_is_named_and_no_edition_is_asked_for_by_name_outside_the_editions():
    kinds = ("companion/**/*.py", "web/**/*.js", "web/**/*.ts", "web/**/*.html")
    code = [path.relative_to(ROOT) for kind in kinds for path in ROOT.glob(kind)]
    found = [
        f"{path}:{number}: {line.strip()}"
        for path in code
        if path.parts[1] != "editions"
        for number, line in enumerate((ROOT / path).read_text("utf-8").splitlines(), 1)
        if NAMING.search(line)
    ]
    assert found == []


@pytest.mark.parametrize(
    "line",
    [
        "Role.DOCTOR",
        '["pilot"]',
        'role === "doctor"',
        'me["role"] == "gestapo"',
        "edition == mine",
        "game.chaos",
        "# a bluff",
    ],
)
def test_the_search_finds_what_it_is_for(line):
    assert NAMING.search(line)
