"""A setting is one annotated field of a record: its type, range, words and default.

    volume: Annotated[int, Number(0, 100, label=Words(...), hint=Words(...))] = 80

The reader of the settings file, its template, the owner's form and the console's panel are all
made from these.
"""

from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeVar, get_type_hints

from msgspec import Struct

from .fields import Field

Record = TypeVar("Record")

NO_LIMIT = 10**9


class Words(Struct, frozen=True):
    fa: str
    en: str

    def text(self, lang: str) -> str:
        return self.fa if lang == "fa" else self.en


class Reach(IntEnum):
    """Where a setting is offered. Each place includes those before it."""

    OWNER = 1
    CONSOLE = 2
    IN_GAME = 3


class Offered(Struct, frozen=True, kw_only=True, eq=False):
    """A setting that a form offers."""

    label: Words
    hint: Words
    reach: Reach = Reach.CONSOLE
    group: Words | None = None  # its heading on the owner's form, if not that of its section
    # Its value in the presets that change it. The other presets then put its default back.
    presets: Mapping[str, object] = {}

    def read(self, written: Field, folder: Path) -> object:
        raise NotImplementedError


class Number(Offered, frozen=True, eq=False):
    low: int
    high: int = NO_LIMIT
    step: int = 1  # of the console's buttons

    def read(self, written: Field, folder: Path) -> object:
        return written.integer(self.low, self.high)


class Seconds(Number, frozen=True, eq=False):
    def read(self, written: Field, folder: Path) -> object:
        return written.number(self.low, self.high)


class Choice(Offered, frozen=True, eq=False):
    options: Mapping[Any, Words]

    def read(self, written: Field, folder: Path) -> object:
        return written.choice(self.options)


class Switch(Choice, frozen=True, eq=False):
    options: Mapping[Any, Words] = MappingProxyType(
        {False: Words("خیر", "No"), True: Words("بله", "Yes")}
    )

    def read(self, written: Field, folder: Path) -> object:
        return written.flag()


class Text(Offered, frozen=True, eq=False):
    longest: int
    tidy: Callable[[str], str] = str.strip

    def read(self, written: Field, folder: Path) -> object:
        return Field(self.tidy(written.text()), written.file, written.place).text(self.longest)


class FileOnly(Struct, frozen=True, eq=False):
    """A setting that no form offers. `read` is also given the folder that paths start from."""

    read: Callable[[Field, Path], object]
    note: str  # its comment in the file
    example: str | None = None  # for the template, in place of the default
    label: Words | None = None  # for Health to name it by, if not by its key


class Section(Struct, frozen=True, eq=False):
    """A heading of the file. It holds a record, unless `read_whole` makes something else."""

    keys: Mapping[str, "Declared"]
    label: Words | None = None
    note: str = ""
    read_whole: Callable[[Field, Path], object] | None = None


Setting = Offered | FileOnly
Declared = Setting | Section


@cache
def declared(record: type) -> dict[str, Declared]:
    hints = get_type_hints(record, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items()}


def walk(keys: Mapping[str, Declared], above: str = "") -> Iterator[tuple[str, Declared]]:
    """Every setting and section, by its dotted key. A section comes just before what it holds."""
    for name, one in keys.items():
        yield above + name, one
        if isinstance(one, Section):
            yield from walk(one.keys, f"{above}{name}.")


def offered(record: type, reach: Reach = Reach.OWNER) -> dict[str, Offered]:
    found = walk(declared(record))
    return {key: one for key, one in found if isinstance(one, Offered) and one.reach >= reach}


def value_at(record: object, dotted: str) -> Any:
    """None for a key whose section is not there."""
    for name in dotted.split("."):
        if record is not None:
            record = record.get(name) if isinstance(record, Mapping) else getattr(record, name)
    return record


def nested(values: Mapping[str, object]) -> dict[str, Any]:
    """Dotted keys, as the tables of a file."""
    tree: dict[str, Any] = {}
    for dotted, value in values.items():
        *headings, name = dotted.split(".")
        branch = tree
        for heading in headings:
            branch = branch.setdefault(heading, {})
        branch[name] = value
    return tree


def read_record(
    written: Field, base: Record, keys: Mapping[str, Declared], folder: Path = Path()
) -> Record:
    """`base`, changed by whichever keys were written. Raises BadInput."""
    values = {name: getattr(base, name) for name in keys}
    for name, value in written.table(keys).items():
        one = keys[name]
        if not isinstance(one, Section):
            values[name] = one.read(value, folder)
        elif one.read_whole:
            values[name] = one.read_whole(value, folder)
        else:
            values[name] = read_record(value, values[name], one.keys, folder)
    return type(base)(**values)
