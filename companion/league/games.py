"""Filing a game, knowing it again, and writing it out. The caller holds the transaction."""

import json
import secrets
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date
from sqlite3 import Connection
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from companion.store import unpack
from companion.store.dates import readable_time
from companion.table import Refused

from . import amendments, players
from .amendments import FACTS, Fact, Value
from .players import Spelling
from .scoring import Entry, Provenance, Score, mark_by_date, mark_by_names, mark_by_uid

Place = tuple[int, int]  # a seat, and which of its holders


class StoredSheet(Struct, frozen=True):
    number: int
    packed: bytes
    facts: dict[Fact, Value]
    holders: dict[Place, str]

    def written(self) -> dict[str, object]:
        """The sheet as JSON values, as amended, and under its players' present names."""
        sheet = json.loads(unpack(self.packed))
        changes: Counter[int] = Counter()
        for gone in sheet.get("substitutions", ()):
            gone["was"] = self.holders.get((gone["seat"], changes[gone["seat"]]), "")
            changes[gone["seat"]] += 1
        played = readable_time(str(self.facts["played"]))
        first_played = readable_time(sheet.get("first_played") or sheet.get("played"))
        amended = {
            "names": any(names := self._names(sheet)) and names,
            "played": played,
            "first_played": first_played != played and first_played,
            "friendly": bool(self.facts["friendly"]),
            "void": bool(self.facts["void"]),
            "best": self.facts["best"],
        }
        return {key: value for key, value in (sheet | amended).items() if value}

    def names(self) -> list[str]:
        return self._names(json.loads(unpack(self.packed)))

    def _names(self, sheet: dict[str, Any]) -> list[str]:
        changes = Counter(gone["seat"] for gone in sheet.get("substitutions", ()))
        seats = range(1, len(sheet["roles"]) + 1)
        return [self.holders.get((seat, changes[seat]), "") for seat in seats]


def has_receipt(db: Connection, receipt: str) -> bool:
    return bool(db.execute("SELECT 1 FROM games WHERE receipt = ?", (receipt,)).fetchone())


def add(
    db: Connection,
    entry: Entry,
    whom: Callable[[Score], Spelling | None],
    *,
    receipt: str | None = None,
    evening: str | None = None,
    import_id: int | None = None,
) -> int:
    """`whom` gives the player behind a name, or None for a new one."""
    row = {
        "uid": entry.provenance.game if entry.provenance else secrets.token_hex(8),
        "receipt": receipt,
        "evening": evening,
        "import_id": import_id,
        "day": amendments.comparable("played", entry.played),
        "players": len(entry.names),
        "rules": entry.rules,
        "winner": entry.outcome.winner,
        "ending": entry.outcome.ending,
        "digest": entry.digest,
        "edition": entry.edition,
        "table_name": entry.table,
    } | {str(fact): getattr(entry, fact) for fact in FACTS}
    insert = f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})"
    game = db.execute(insert, row).lastrowid
    assert game
    db.execute("INSERT INTO sheets VALUES (?, ?)", (game, entry.sheet))
    for fact in FACTS:
        value = getattr(entry, fact)
        if (stamps := entry.stamps(fact)) != amendments.implied_stamps(fact, value):
            amendments.record(db, game, fact, value, stamps)

    seated, counted = players.seat_all(db, entry.scores, whom), set()
    for score in sorted(seated, key=lambda score: not score.finished):
        entered_as, player = seated[score].entered_as, seated[score].player.id
        first = player not in counted
        counted.add(player)
        place = (player, game, score.seat, score.holder, entered_as, score.role, score.side)
        result = (first, first and score.won, score.finished and score.seat == entry.best)
        values = (*place, *result, *astuple(score.conduct))
        db.execute(f"INSERT INTO seats VALUES ({'?, ' * 15} ?)", values)
        db.execute("UPDATE players SET last_game = ? WHERE id = ?", (game, player))
    present = {score.seat: seated[score].player.name for score in seated if score.finished}
    names = [present.get(seat, "") for seat in range(1, len(entry.names) + 1)]
    _mark(db, game, [mark_by_uid(entry.digest, str(row["uid"])), *_marks(entry, names)])
    return game


def remove(db: Connection, games: list[int]) -> None:
    among = "IN (SELECT value FROM json_each(?))"
    for table in ("seats", "sheets", "marks", "amendments"):
        db.execute(f"DELETE FROM {table} WHERE game {among}", (json.dumps(games),))
    db.execute(f"DELETE FROM games WHERE id {among}", (json.dumps(games),))


def find(db: Connection, entry: Entry) -> list[int | None]:
    """The games that this one is, the surest first. A mark from version 1 may not say which."""
    found = ((name, players.find(db, name)) for name in entry.names)
    marks = _marks(entry, [known.player.name if known else name for name, known in found])
    query = "SELECT game FROM marks WHERE mark = ?"
    return [game for mark in marks for (game,) in db.execute(query, (mark,))]


def has_had_names(db: Connection, entry: Entry) -> bool:
    """Whether the league has met this game under these very names."""
    mark = mark_by_names(entry.digest, entry.names)
    return bool(db.execute("SELECT 1 FROM marks WHERE mark = ?", (mark,)).fetchone())


def learn_uid(db: Connection, game: int, entry: Entry) -> None:
    """Two boxes may each have given one game an identity, if it travelled as a plain sheet."""
    if entry.provenance:
        mark = mark_by_uid(entry.digest, entry.provenance.game)
        db.execute("INSERT OR IGNORE INTO marks VALUES (?, ?)", (mark, game))


def set_day(db: Connection, game: int, day: date) -> None:
    amendments.correct(db, game, "played", day.isoformat())
    mark_date(db, game)


def mark_date(db: Connection, game: int) -> None:
    digest, played = db.execute("SELECT digest, played FROM games WHERE id = ?", (game,)).fetchone()
    _mark(db, game, [mark_by_date(digest, played)])


def set_best(db: Connection, game: int, seat: int | None) -> None:
    if seat and not 0 < seat <= len(stored_sheet(db, game).names()):
        raise Refused("no_such_seat")
    amendments.correct(db, game, "best", seat)


def stored_sheet(db: Connection, game: int) -> StoredSheet:
    facts = amendments.present(db, game)
    (packed,) = db.execute("SELECT sheet FROM sheets WHERE game = ?", (game,)).fetchone()
    query = "SELECT seat, holder, name FROM seats JOIN players ON id = player WHERE game = ?"
    holders = {(seat, holder): name for seat, holder, name in db.execute(query, (game,))}
    return StoredSheet(game, packed, facts, holders)


def provenance(db: Connection, game: int) -> Provenance:
    query = "SELECT box, uid, receipt IS NOT NULL FROM league, games WHERE id = ?"
    box, uid, played_there = db.execute(query, (game,)).fetchone()
    query = "SELECT seat, holder, uid FROM seats JOIN players ON id = player WHERE game = ?"
    seated = tuple(db.execute(query, (game,)))
    return Provenance(box, uid, bool(played_there), seated, amendments.recorded_stamps(db, game))


def entered_as(db: Connection, game: int) -> dict[Place, int]:
    query = "SELECT seat, holder, entered_as FROM seats WHERE game = ?"
    return {(seat, holder): player for seat, holder, player in db.execute(query, (game,))}


def mark_as_exported(db: Connection, games: Iterable[int]) -> None:
    """Old marks stay, so that a sheet exported at any time is known when it comes back."""
    for game in games:
        (digest,) = db.execute("SELECT digest FROM games WHERE id = ?", (game,)).fetchone()
        _mark(db, game, [mark_by_names(digest, stored_sheet(db, game).names())])


def _mark(db: Connection, game: int, marks: Iterable[bytes]) -> None:
    db.executemany("REPLACE INTO marks VALUES (?, ?)", [(mark, game) for mark in marks])


def _marks(entry: Entry, present: list[str]) -> list[bytes]:
    """By its identity, by a date that it has had, or by its names, as written or as they are."""
    marks = [mark_by_uid(entry.digest, entry.provenance.game)] if entry.provenance else []
    dates = filter(None, (entry.played, entry.first_played))
    marks += [mark_by_date(entry.digest, played) for played in dates]
    spelt = dict.fromkeys([entry.names, tuple(present)])
    return marks + [mark_by_names(entry.digest, names) for names in spelt]
