"""Only a step's own file, or an edition's folder, knows one step or edition from another."""

import re
from pathlib import Path

import pytest

WEB = Path(__file__).parents[2] / "web"
KIND_TEST = re.compile(r"""step\.kind [!=]== "|\((\w+\.)*kind\)|case "\w+":""")
EDITIONS_OWN = re.compile("bluff|chaos|kessler|curtis", re.IGNORECASE)


def lines_matching(pattern, *allowed):
    return [
        f"{name}: {line.strip()}"
        for path in WEB.rglob("*.js")
        if not (name := path.relative_to(WEB).as_posix()).startswith(allowed)
        for line in path.read_text("utf-8").splitlines()
        if pattern.search(line)
    ]


def test_no_script_tests_the_kind_of_step():
    assert lines_matching(KIND_TEST) == []


def test_no_shared_script_names_what_belongs_to_an_edition():
    assert lines_matching(EDITIONS_OWN, "editions/") == []
    assert lines_matching(EDITIONS_OWN) != []


@pytest.mark.parametrize(
    "line", ['step.kind === "turn"', "TIMED.includes(table.step.kind)", 'case "talk":']
)
def test_the_search_finds_what_it_is_for(line):
    assert KIND_TEST.search(line)
