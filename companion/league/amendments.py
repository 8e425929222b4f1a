"""What may be corrected about a game, and how a correction travels between boxes.

Each correction has a random stamp, and a games file carries the stamps. A box that has seen all of
our stamps and more knows better than we do. Otherwise the two boxes disagree. A fact that was never
corrected needs no record: its value implies its stamp. The caller holds the transaction.
"""

import json
import secrets
from collections.abc import Collection
from sqlite3 import Connection
from typing import Literal, get_args

from companion.store import unpack
from companion.store.dates import believable_day
from companion.table import Refused

Fact = Literal["void", "friendly", "best", "played"]  # columns of `games`
Value = int | str | None

FACTS: tuple[Fact, ...] = get_args(Fact)


def comparable(fact: Fact, value: Value) -> Value:
    """Times are compared by their day, and None stands for no, nobody or no date."""
    if fact == "played":
        return day.isoformat() if (day := believable_day(str(value))) else None
    return int(value) if value else None


def new_stamp() -> str:
    return secrets.token_hex(6)


def implied_stamps(fact: Fact, *values: Value) -> frozenset[str]:
    return frozenset(f"={shown}" for value in values if (shown := comparable(fact, value)))


def present(db: Connection, game: int) -> dict[Fact, Value]:
    query = f"SELECT {', '.join(FACTS)} FROM games WHERE id = ?"
    if not (row := db.execute(query, (game,)).fetchone()):
        raise Refused("unknown_game", "the league has no such game")
    return dict(zip(FACTS, row, strict=True))


def recorded_stamps(db: Connection, game: int) -> dict[Fact, frozenset[str]]:
    found: dict[Fact, frozenset[str]] = {}
    for fact, stamps in db.execute("SELECT fact, stamps FROM amendments WHERE game = ?", (game,)):
        found[fact] = found.get(fact, frozenset()).union(json.loads(stamps))
    return found


def correct(db: Connection, game: int, fact: Fact, value: Value) -> None:
    """A correction that is made at this box."""
    if comparable(fact, value) != comparable(fact, present(db, game)[fact]):
        amend(db, game, fact, value, [new_stamp()])


def amend(
    db: Connection,
    game: int,
    fact: Fact,
    value: Value,
    stamps: Collection[str],
    import_id: int | None = None,
) -> None:
    if fact not in recorded_stamps(db, game):  # what an undo would go back to
        first = present(db, game)[fact]
        record(db, game, fact, first, implied_stamps(fact, first))
    record(db, game, fact, value, stamps, import_id)
    _store(db, game, fact, value)


def record(
    db: Connection,
    game: int,
    fact: Fact,
    value: Value,
    stamps: Collection[str],
    import_id: int | None = None,
) -> None:
    row = (game, fact, value, json.dumps(sorted(stamps)), import_id)
    db.execute("INSERT INTO amendments VALUES (NULL, ?, ?, ?, ?, ?)", row)


def take_back(db: Connection, import_id: int) -> None:
    """Corrections that were made after this import stay."""
    query = "SELECT DISTINCT game, fact FROM amendments WHERE import_id = ?"
    changed = db.execute(query, (import_id,)).fetchall()
    db.execute("DELETE FROM amendments WHERE import_id = ?", (import_id,))
    latest = "SELECT value FROM amendments WHERE game = ? AND fact = ? ORDER BY id DESC"
    for game, fact in changed:
        _store(db, game, fact, db.execute(latest, (game, fact)).fetchone()[0])


def _store(db: Connection, game: int, fact: Fact, value: Value) -> None:
    db.execute(f"UPDATE games SET {fact} = ? WHERE id = ?", (value, game))
    if fact == "played":
        db.execute("UPDATE games SET day = ? WHERE id = ?", (comparable(fact, value), game))
    elif fact == "best":  # it goes to whoever held that seat at the end
        (packed,) = db.execute("SELECT sheet FROM sheets WHERE game = ?", (game,)).fetchone()
        changes = json.loads(unpack(packed)).get("substitutions", ())
        holder = sum(gone["seat"] == value for gone in changes)
        change = "UPDATE seats SET best = (seat IS ? AND holder IS ?) WHERE game = ?"
        db.execute(change, (value, holder, game))
