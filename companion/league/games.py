"""Filing a game, amending it, and writing it out again. The caller holds the transaction."""

import json
from collections import Counter
from collections.abc import Iterable
from datetime import date
from enum import Enum, auto
from sqlite3 import Connection
from typing import NamedTuple

from companion.store import unpack
from companion.store.dates import believable_day, readable_time
from companion.table import Refused

from . import players
from .scoring import Entry, mark_by_date, mark_by_names


class Effect(Enum):
    """What an imported sheet did to the league."""

    ADDED = auto()
    KNOWN = auto()
    VOIDED = auto()
    BEST_NAMED = auto()


class StoredSheet(NamedTuple):
    number: int
    packed: bytes
    played: str | None
    friendly: bool
    void: bool
    best: int | None
    holders: dict[tuple[int, int], str]  # by seat and holder

    def written(self) -> dict[str, object]:
        """The sheet as JSON values, as amended, and under its players' present names."""
        sheet = json.loads(unpack(self.packed))
        changes: Counter[int] = Counter()
        for gone in sheet.get("substitutions", ()):
            gone["was"] = self.holders.get((gone["seat"], changes[gone["seat"]]), "")
            changes[gone["seat"]] += 1
        played = readable_time(self.played)
        first_played = readable_time(sheet.get("first_played") or sheet.get("played"))
        amended = {
            "names": any(names := self.names()) and names,
            "played": played,
            "first_played": first_played != played and first_played,
            "friendly": bool(self.friendly),
            "void": bool(self.void),
            "best": self.best,
        }
        return {key: value for key, value in (sheet | amended).items() if value}

    def last_holders(self) -> dict[int, int]:
        """For each seat, the number of its substitutions."""
        sheet = json.loads(unpack(self.packed))
        changes = Counter(gone["seat"] for gone in sheet.get("substitutions", ()))
        return {seat: changes[seat] for seat in range(1, len(sheet["roles"]) + 1)}

    def names(self) -> list[str]:
        return [self.holders.get(place, "") for place in self.last_holders().items()]


def source_of(entry: Entry) -> str:
    return f"table {entry.table}"


def has_receipt(db: Connection, receipt: str) -> bool:
    return bool(db.execute("SELECT 1 FROM games WHERE receipt = ?", (receipt,)).fetchone())


def is_known(db: Connection, entry: Entry) -> bool:
    return bool(_marked(db, entry))


def add_imported(db: Connection, entry: Entry) -> Effect:
    """A known game takes only a voiding or a best player that it lacks, and is never restored."""
    if not (marked := _marked(db, entry)):
        add(db, entry, source_of(entry))
        return Effect.ADDED
    effect = Effect.KNOWN
    if game := next(filter(None, marked), None):
        query = "SELECT best, void OR restored FROM games WHERE id = ?"
        best, judged_here = db.execute(query, (game,)).fetchone()
        if entry.best and not best:
            set_best(db, game, entry.best)
            effect = Effect.BEST_NAMED
        if entry.void and not judged_here:
            set_void(db, game, void=True)
            effect = Effect.VOIDED
    return effect


def add(
    db: Connection,
    entry: Entry,
    source: str = players.EVERYWHERE,
    receipt: str | None = None,
    evening: str | None = None,
) -> None:
    day, size = believable_day(entry.played), len(entry.names)
    facts = (
        receipt,
        evening,
        entry.played,
        size,
        entry.rules,
        entry.outcome.winner,
        entry.outcome.ending,
        entry.digest,
    )
    labels = (day and day.isoformat(), entry.edition, entry.table, entry.friendly, entry.void)
    insert = f"INSERT INTO games VALUES (NULL, {'?, ' * 13} 0, ?)"
    game = db.execute(insert, (*facts, *labels, entry.best)).lastrowid
    assert game
    db.execute("INSERT INTO sheets VALUES (?, ?)", (game, entry.sheet))
    seated, counted = players.seat_all(db, entry.scores, source), set()
    for score in sorted(seated, key=lambda score: not score.finished):
        entered_as, (player, _) = seated[score]
        first = player not in counted
        counted.add(player)
        place = (player, game, score.seat, score.holder, entered_as, score.role, score.side)
        result = (first, first and score.won, score.finished and score.seat == entry.best)
        db.execute(f"INSERT INTO seats VALUES ({'?, ' * 15} ?)", (*place, *result, *score.conduct))
        db.execute("UPDATE players SET last_game = ? WHERE id = ?", (game, player))
    present = {score.seat: seated[score].player.name for score in seated if score.finished}
    names = tuple(present.get(seat, "") for seat in range(1, size + 1))
    _mark(db, game, _marks(entry, names))


def set_void(db: Connection, game: int, *, void: bool) -> None:
    _amend(db, game, "restored = restored OR (void AND NOT ?1), void = ?1", void)


def set_friendly(db: Connection, game: int, *, friendly: bool) -> None:
    _amend(db, game, "friendly = ?1", friendly)


def set_day(db: Connection, game: int, day: date) -> None:
    _amend(db, game, "played = iif(day = ?1, played, ?1), day = ?1", day.isoformat())
    digest, played = db.execute("SELECT digest, played FROM games WHERE id = ?", (game,)).fetchone()
    _mark(db, game, [mark_by_date(digest, played)])


def set_best(db: Connection, game: int, seat: int | None) -> None:
    """It goes to whoever held that seat at the end."""
    holders = stored_sheet(db, game).last_holders()
    if seat and seat not in holders:
        raise Refused("no_such_seat")
    _amend(db, game, "best = ?1", seat)
    change = "UPDATE seats SET best = (seat IS ? AND holder IS ?) WHERE game = ?"
    db.execute(change, (seat, seat and holders[seat], game))


def stored_sheet(db: Connection, game: int) -> StoredSheet:
    query = "SELECT id, sheet, played, friendly, void, best FROM games JOIN sheets ON game = id"
    if not (row := db.execute(f"{query} WHERE id = ?", (game,)).fetchone()):
        raise Refused("unknown_game", "the league has no such game")
    return StoredSheet._make((*row, _holders(db, game)))


def mark_as_exported(db: Connection, games: Iterable[int]) -> None:
    """Old marks stay, so that a sheet exported at any time is known when it comes back."""
    for game in games:
        (digest,) = db.execute("SELECT digest FROM games WHERE id = ?", (game,)).fetchone()
        _mark(db, game, [mark_by_names(digest, stored_sheet(db, game).names())])


def _holders(db: Connection, game: int) -> dict[tuple[int, int], str]:
    query = "SELECT seat, holder, name FROM seats JOIN players ON id = player WHERE game = ?"
    return {(seat, holder): name for seat, holder, name in db.execute(query, (game,))}


def _amend(db: Connection, game: int, change: str, value: object) -> None:
    if not db.execute(f"UPDATE games SET {change} WHERE id = ?2", (value, game)).rowcount:
        raise Refused("unknown_game", "the league has no such game")


def _mark(db: Connection, game: int, marks: Iterable[bytes]) -> None:
    db.executemany("REPLACE INTO marks VALUES (?, ?)", [(mark, game) for mark in marks])


def _marked(db: Connection, entry: Entry) -> list[int | None]:
    """The games that this one is. A mark from version 1 may not say which."""
    found = ((name, players.find(db, name, source_of(entry))) for name in entry.names)
    marks = _marks(entry, tuple(known.player.name if known else name for name, known in found))
    query = "SELECT game FROM marks WHERE mark = ?"
    return [game for mark in marks for (game,) in db.execute(query, (mark,))]


def _marks(entry: Entry, present: tuple[str, ...]) -> list[bytes]:
    """A game is known by a date that it has had, or by its names, as written or as they are now."""
    dates = filter(None, (entry.played, entry.first_played))
    marks = [mark_by_date(entry.digest, played) for played in dates]
    return marks + [mark_by_names(entry.digest, n) for n in dict.fromkeys([entry.names, present])]
