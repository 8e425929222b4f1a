"""Who a name stands for, and every change to that. The caller holds the transaction.

A player is a number. Each has one name, which no other has, and may have earlier spellings.
A merged player stays on record under the one who was kept, so that the merge can be undone.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from sqlite3 import Connection
from typing import NamedTuple

from companion.table import LONGEST_NAME, Refused, name_key, tidy_name

from .scoring import Score

EVERYWHERE = ""  # the source of a spelling that holds on every sheet


class Player(NamedTuple):
    id: int
    name: str


class Spelling(NamedTuple):
    entered_as: int
    player: Player  # after any merges


def find(db: Connection, name: str, source: str = EVERYWHERE) -> Spelling | None:
    query = "SELECT player FROM spellings WHERE key = ? AND source IN (?, '') ORDER BY source DESC"
    found = db.execute(query, (name_key(tidy_name(name)), source)).fetchone()
    return Spelling(found[0], by_id(db, found[0])) if found else None


def by_id(db: Connection, player: int) -> Player:
    """Whom this number stands for now. Raises Refused."""
    query = "SELECT name, merged_into FROM players WHERE id = ?"
    if not (found := db.execute(query, (player,)).fetchone()):
        raise Refused("unknown_name", "the league has no such player")
    name, merged_into = found
    return by_id(db, merged_into) if merged_into else Player(player, name)


def seat_all(db: Connection, scores: Sequence[Score], source: str) -> dict[Score, Spelling]:
    """A player for each name. Two names at one table are two people, whatever led here."""
    found = {score: find(db, score.name, source) for score in scores if name_key(score.name)}

    def is_present_name(score: Score) -> bool:
        return bool((known := found[score]) and name_key(known.player.name) == name_key(score.name))

    seated: dict[Score, Spelling] = {}
    for score in sorted(found, key=lambda score: (not is_present_name(score), not score.finished)):
        known = find(db, score.name, source)
        same = [other for other in seated if known and seated[other].player == known.player]
        came_back = not score.finished and all(
            name_key(other.name) == name_key(score.name) for other in same
        )
        if not known or (same and not came_back):
            known = enrol(db, score.name)
        seated[score] = known
    return seated


def numbered(name: str) -> Iterator[str]:
    """The name, and then the name with 2, 3 and so on after it."""
    stem = name[: LONGEST_NAME - 5]
    return (f"{stem} {number}" if number > 1 else name for number in count(1))


def enrol(db: Connection, name: str) -> Spelling:
    """A new player. If another has that name now, this one gets a number after it."""
    name = next(name for name in numbered(name) if not _bearer(db, name))
    player = db.execute("INSERT INTO players (name) VALUES (?)", (name,)).lastrowid
    assert player
    spell(db, name, player)
    return Spelling(player, Player(player, name))


def spell(db: Connection, name: str, player: int, source: str = EVERYWHERE) -> None:
    db.execute("REPLACE INTO spellings VALUES (?, ?, ?)", (name_key(name), source, player))


def rename(db: Connection, player: int, new_name: str) -> None:
    player, new_name = by_id(db, player).id, tidy_name(new_name)
    if not 0 < len(new_name) <= LONGEST_NAME:
        raise Refused("bad_name", f"a name has 1 to {LONGEST_NAME} characters")
    if _bearer(db, new_name) not in (None, player):
        raise Refused("name_taken", "another player has that name; merge the two if they are one")
    db.execute("UPDATE players SET name = ? WHERE id = ?", (new_name, player))
    spell(db, new_name, player)


def merge(db: Connection, player: int, into: int) -> None:
    player, kept = by_id(db, player).id, by_id(db, into).id
    if player == kept:
        return
    if set(games_of(db, player)) & set(games_of(db, kept)):
        raise Refused("played_together", "these two have played in one game: they are two people")
    db.execute("UPDATE players SET merged_into = ? WHERE id = ?", (kept, player))
    db.execute("UPDATE seats SET player = ? WHERE player = ?", (kept, player))
    _note_last_game(db, kept)


def unmerge(db: Connection, player: int) -> None:
    """The games played under this player's spellings, then or since, are theirs again."""
    kept = by_id(db, player).id
    if kept == player:
        return
    (name,) = db.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()
    if _bearer(db, name):  # somebody has taken it meanwhile
        stand_in = enrol(db, name).player
        db.execute("DELETE FROM players WHERE id = ?", (stand_in.id,))
        name = stand_in.name
    db.execute("UPDATE players SET merged_into = NULL, name = ? WHERE id = ?", (name, player))
    spell(db, name, player)
    db.executemany(
        "UPDATE seats SET player = ? WHERE player = ? AND entered_as = ?",
        [(player, kept, member) for member in _with_merged(db, player)],
    )
    for changed in (player, kept):
        _note_last_game(db, changed)


def forget(db: Connection, player: int) -> None:
    """A closed season keeps the row, with no name."""
    members = [(member,) for member in _with_merged(db, by_id(db, player).id)]
    db.executemany("DELETE FROM seats WHERE player = ?", members)
    db.executemany("DELETE FROM spellings WHERE player = ?", members)
    db.executemany("DELETE FROM players WHERE id = ?", members)


def merged_into(db: Connection, player: int) -> list[Player]:
    query = "SELECT id, name FROM players WHERE merged_into = ?"
    return list(map(Player._make, db.execute(query, (player,))))


def spelling_keys(db: Connection, player: int) -> list[str]:
    query = "SELECT key FROM spellings WHERE player = ? AND source = ''"
    members = _with_merged(db, by_id(db, player).id)
    return [key for member in members for (key,) in db.execute(query, (member,))]


def games_of(db: Connection, player: int) -> list[int]:
    return [game for (game,) in db.execute("SELECT game FROM seats WHERE player = ?", (player,))]


class Regulars(NamedTuple):
    """The names as last read from the file, for pages that may not wait for it."""

    names: tuple[str, ...] = ()  # whoever played last comes first
    by_key: dict[str, str] = {}  # noqa: RUF012  (never changed)

    def known_as(self, name: str) -> str | None:
        """The present name of the player whom this spelling leads to."""
        return self.by_key.get(name_key(tidy_name(name)))


def regulars(db: Connection) -> Regulars:
    query = "SELECT id, name FROM players WHERE merged_into IS NULL ORDER BY last_game DESC, id"
    names = dict(db.execute(query))
    spellings = db.execute("SELECT key, player FROM spellings WHERE source = ''").fetchall()
    by_key = {key: names.get(player) or by_id(db, player).name for key, player in spellings}
    return Regulars(tuple(names.values()), by_key)


def _bearer(db: Connection, name: str) -> int | None:
    """Who has this as their present name."""
    found = find(db, name)
    return found.player.id if found and name_key(found.player.name) == name_key(name) else None


def _with_merged(db: Connection, player: int) -> list[int]:
    below = (_with_merged(db, other.id) for other in merged_into(db, player))
    return [player, *(member for members in below for member in members)]


def _note_last_game(db: Connection, player: int) -> None:
    last = max(games_of(db, player), default=None)
    db.execute("UPDATE players SET last_game = ? WHERE id = ?", (last, player))
