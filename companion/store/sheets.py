"""Game sheets as files."""

from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from companion.editions import CLASSIC, EDITIONS
from companion.reading import BadInput, Field, read_json
from companion.rules import (
    MOST_PLAYERS,
    SHEET_FORMAT,
    Edition,
    Farewell,
    Game,
    Granted,
    HouseRules,
    Hunch,
    IllegalMove,
    ImpossibleCast,
    RoleKey,
    Sanction,
    Sheet,
    Substitution,
    Undo,
    move_name,
    new_game,
    play,
    read_move,
)
from companion.table import LONGEST_NAME, read_house_rules, tidy_name

from .dates import read_time

_SHEET_KEYS = ("format", *Sheet.__struct_fields__)
_tidy_name = lru_cache(maxsize=1024)(tidy_name)  # a folder of sheets has few names


class BadMove(BadInput):
    """A malformed or illegal move. `number` counts from 1."""

    def __init__(self, number: int, file: str, key: str, cause: str) -> None:
        super().__init__(file, f"move {number}{key and ', '}{key}", cause)
        self.number = number


def read_sheet(path: Path) -> Sheet:
    """A sheet whose every move is legal. Raises BadInput, which is a BadMove inside a move."""
    return read_game(read_json(path))[0]


def read_game(written: Field) -> tuple[Sheet, Game]:
    """The sheet, and the game after its last move."""
    edition = _read_edition(written)
    keys = written.table(_SHEET_KEYS, required=("format", "roles", "moves"))
    roles, entries = _read_roles(keys["roles"], edition), _values(keys["moves"])
    seats = len(roles)
    changes = _read_substitutions(keys.get("substitutions"), seats)
    sheet = Sheet(
        roles=roles,
        rules=_read_rules(keys["rules"], edition) if "rules" in keys else HouseRules(),
        names=_read_names(keys["names"], seats) if "names" in keys else (),
        undone=_read_undone(keys.get("undone"), edition),
        bots="bots" in keys and keys["bots"].flag(),
        trial="trial" in keys and keys["trial"].flag(),
        played=_read_date(keys["played"]) if "played" in keys else None,
        edition=edition,
        substitutions=changes,
        warnings=_read_sanctions(keys.get("warnings"), seats, changes),
        lost_speeches=_read_sanctions(keys.get("lost_speeches"), seats, changes),
        table=_read_name(keys["table"]) if "table" in keys else "",
        friendly="friendly" in keys and keys["friendly"].flag(),
        void="void" in keys and keys["void"].flag(),
        best=keys["best"].integer(1, seats) if "best" in keys else None,
        chairs=_read_chairs(keys["chairs"], seats) if "chairs" in keys else (),
        first_played=_read_date(keys["first_played"]) if "first_played" in keys else None,
        challenges=_read_challenges(keys.get("challenges"), seats),
        last_words=_read_last_words(keys.get("last_words"), seats),
        hunches=_read_hunches(keys.get("hunches"), seats, edition),
    )
    game, moves = new_game(edition, roles, sheet.rules), []
    for number, entry in enumerate(entries, 1):
        try:
            moves.append(read_move(Field(entry), edition))
            game = play(game, moves[-1])
        except BadInput as bad:
            raise BadMove(number, written.file, bad.place, bad.cause) from None
        except IllegalMove as illegal:
            raise BadMove(number, written.file, "", str(illegal)) from None
    return replace(sheet, moves=tuple(moves)), game


def _read_edition(written: Field) -> Edition:
    # First, because the keys of a newer format or edition are no mistake of the sheet's author.
    keys = {key.strip().casefold(): value for key, value in written.entries()}
    number = keys["format"].integer(1) if "format" in keys else None
    if number and number > SHEET_FORMAT:
        raise keys["format"].error(
            f"format {number} is newer than this version reads ({SHEET_FORMAT}); "
            "upgrade secret-army"
        )
    if "edition" not in keys or keys["edition"].value is None:
        if number and number > CLASSIC.sheet_format:
            raise written.error(f'"edition" is missing, which format {number} needs')
        return CLASSIC
    edition = EDITIONS[keys["edition"].choice(EDITIONS)]
    if number and number < edition.sheet_format:
        needed = f"the {edition.key} edition needs format {edition.sheet_format}, not {number}"
        raise keys["format"].error(needed)
    return edition


def _read_rules(written: Field, edition: Edition) -> HouseRules:
    for key, value in written.table(HouseRules.__struct_fields__).items():
        if key in edition.lacks_house_rules:
            raise value.error(f"the {edition.key} edition has no such house rule")
    return read_house_rules(written, HouseRules())


def _read_roles(written: Field, edition: Edition) -> tuple[RoleKey, ...]:
    roles = tuple(role.choice(edition.cast) for role in written.items())
    try:
        edition.check_roles(roles)
    except ImpossibleCast as impossible:
        raise written.error(str(impossible)) from None
    return roles


def _read_names(written: Field, seats: int) -> tuple[str, ...]:
    names = written.items()
    if names and len(names) != seats:
        raise written.error(f'{len(names)} names for {seats} seats; write "" for a seat with none')
    return tuple(map(_read_name, names))


def _read_chairs(written: Field, seats: int) -> tuple[int, ...]:
    chairs = [chair.integer(1, MOST_PLAYERS) for chair in written.items()]
    if chairs and (len(chairs) != seats or chairs != sorted(set(chairs))):
        raise written.error(f"expected {seats} different numbers, from the lowest up")
    return tuple(chairs)


def _read_name(written: Field) -> str:
    name = "" if written.value is None else _tidy_name(written.text())
    if len(name) > LONGEST_NAME:
        raise written.error(f"longer than {LONGEST_NAME} characters")
    return name


def _read_undone(written: Field | None, edition: Edition) -> tuple[Undo, ...]:
    return tuple(
        Undo(mark["after"].integer(), mark["move"].choice(map(move_name, edition.moves)))
        for mark in _marks(written, "after", "move")
    )


def _read_substitutions(written: Field | None, seats: int) -> tuple[Substitution, ...]:
    changes = (
        Substitution(
            mark["seat"].integer(1, seats), mark["after"].integer(), _read_name(mark["was"])
        )
        for mark in _marks(written, "seat", "after", "was")
    )
    return tuple(sorted(changes, key=lambda change: change.after))


def _read_sanctions(
    written: Field | None, seats: int, changes: tuple[Substitution, ...]
) -> tuple[Sanction, ...]:
    def read(item: Field) -> Sanction:
        mark = item.table(("after", "seat", "holder"), required=("after", "seat"))
        seat = mark["seat"].integer(1, seats)
        most = sum(change.seat == seat for change in changes)
        holder = mark["holder"].integer(0, most) if "holder" in mark else 0
        return Sanction(mark["after"].integer(), seat, holder)

    return tuple(map(read, written.items())) if written else ()


def _read_challenges(written: Field | None, seats: int) -> tuple[Granted, ...]:
    return tuple(
        Granted(mark["after"].integer(), *(mark[key].integer(1, seats) for key in ("seat", "by")))
        for mark in _marks(written, "after", "seat", "by")
    )


def _read_last_words(written: Field | None, seats: int) -> tuple[Farewell, ...]:
    return tuple(
        Farewell(mark["after"].integer(), mark["seat"].integer(1, seats))
        for mark in _marks(written, "after", "seat")
    )


def _read_hunches(written: Field | None, seats: int, edition: Edition) -> tuple[Hunch, ...]:
    def read(item: Field) -> Hunch:
        needed = ("after", "seat", "about")
        mark = item.table((*needed, "role"), required=needed)
        seat, about = (mark[key].integer(1, seats) for key in ("seat", "about"))
        role = mark["role"].choice(edition.cast) if "role" in mark else None
        return Hunch(mark["after"].integer(), seat, about, role)

    return tuple(sorted(map(read, written.items()), key=lambda it: it.after)) if written else ()


def _marks(written: Field | None, *keys: str) -> list[dict[str, Field]]:
    return [mark.table(keys, required=keys) for mark in written.items()] if written else []


def _read_date(written: Field) -> str | None:
    try:
        return read_time(text) if (text := written.text(64)) else None
    except ValueError:
        examples = "2026-03-21, 2026-03-21T20:30 or 1405-01-01"
        raise written.error(f"expected a date such as {examples}") from None


def _values(written: Field) -> list[object]:
    """A list's items without their places, which only a fault needs."""
    return written.value if isinstance(written.value, list) else [*written.items()]
