import ast
from importlib import import_module
from pathlib import Path

import companion

ROOT = Path(companion.__file__).parent


def imports_between_parts():
    for file in ROOT.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and not node.level:
                path = node.module.split(".")
                part = file.relative_to(ROOT).parts[0]
                if node.module.startswith("companion.") and path[1] != part:
                    yield from ((*path, name.name) for name in node.names)


def test_a_part_imports_only_what_another_exports():
    wanted = {
        (".".join(path[:depth]), path[depth])
        for path in imports_between_parts()
        for depth in range(2, len(path))
        if ROOT.joinpath(*path[1:depth]).is_dir()
    }
    assert ("companion.table", "TableRunner") in wanted
    unlisted = {
        (package, name)
        for package, name in wanted
        if name not in getattr(import_module(package), "__all__", ())
    }
    assert unlisted == set()
