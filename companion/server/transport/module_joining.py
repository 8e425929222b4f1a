"""A script and all that it imports, as one module.

Sent apart, the player's modules weigh a third more and take several round trips. This knows only
the forms of import and export that the linter allows (scripts/js/eslint.config.js).
"""

import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"([\w./-]+\.js)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const|class) (\w+))", re.MULTILINE)


def _resolve(importer: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), name))


def modules(entry: str, read: Callable[[str], str]) -> dict[str, str]:
    """The source of each, in the order in which a browser would run them."""
    source = read(entry)
    found: dict[str, str] = {}
    for _, name in _IMPORT.findall(source):
        found |= modules(_resolve(entry, name), read)
    return found | {entry: source}


def join_modules(entry: str, read: Callable[[str], str]) -> str:
    """Each keeps its names to itself in a block, and leaves its exports in a variable."""
    sources = modules(entry, read)
    exports = {name: f"${number}" for number, name in enumerate(sources)}

    def taken(line: re.Match[str]) -> str:
        module = exports[_resolve(name, line[2])]
        return f"const {line[1].replace(' as ', ':')} = {module};" if line[1] else ""

    blocks = []
    for name, source in sources.items():
        body = _EXPORT.sub("", _IMPORT.sub(taken, source))
        given = ",".join(_EXPORT.findall(source))
        blocks.append(f"let {exports[name]};{{\n{body}\n;{exports[name]} = {{{given}}};}}")
    return "\n".join(blocks)
