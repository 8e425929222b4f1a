"""Who a name stands for, and every change to that. The caller holds the transaction.

A player is a number. Each has one name, which no other has, and may have earlier spellings.
A merged player stays on record under the one who was kept, so that the merge can be undone.
"""

import json
import secrets
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from sqlite3 import Connection

from msgspec import Struct, field

from companion.reading import digits
from companion.table import LONGEST_NAME, Refused, name_key, tidy_name

from .scoring import Identity, Score, table_source


class Player(Struct, frozen=True):
    id: int
    name: str


class Spelling(Struct, frozen=True):
    entered_as: int
    player: Player  # after any merges


def find(db: Connection, name: str) -> Spelling | None:
    return _spelt(db, name_key(tidy_name(name)), "")


def linked(db: Connection, who: Identity) -> Spelling | None:
    """Whom an earlier import took this person for."""
    return _spelt(db, who.key, who.source)


def link(db: Connection, who: Identity, player: int, import_id: int | None = None) -> None:
    """Sheets that name no table may be anybody's, so nothing is remembered of them."""
    known = linked(db, who)
    if who.source != table_source("") and not (known and known.entered_as == player):
        row = (who.key, who.source, player, import_id)
        db.execute("REPLACE INTO spellings VALUES (?, ?, ?, ?)", row)


def exists(db: Connection, player: int) -> bool:
    return bool(db.execute("SELECT 1 FROM players WHERE id = ?", (player,)).fetchone())


def by_id(db: Connection, player: int) -> Player:
    """Whom this number stands for now. Raises Refused."""
    query = "SELECT name, merged_into FROM players WHERE id = ?"
    if not (found := db.execute(query, (player,)).fetchone()):
        raise Refused("unknown_name", "the league has no such player")
    name, merged_into = found
    return by_id(db, merged_into) if merged_into else Player(player, name)


def seat_all(
    db: Connection, scores: Sequence[Score], whom: Callable[[Score], Spelling | None]
) -> dict[Score, Spelling]:
    """A player for each name. Two names at one table are two people, whatever led here."""
    found = {score: whom(score) for score in scores if name_key(score.name)}

    def is_present_name(score: Score) -> bool:
        return bool((known := found[score]) and name_key(known.player.name) == name_key(score.name))

    seated: dict[Score, Spelling] = {}
    for score in sorted(found, key=lambda score: (not is_present_name(score), not score.finished)):
        known = whom(score)
        same = [other for other in seated if known and seated[other].player == known.player]
        came_back = not score.finished and all(
            name_key(other.name) == name_key(score.name) for other in same
        )
        if not known or (same and not came_back):
            known = enrol(db, score.name)
        seated[score] = known
    return seated


def numbered(name: str) -> Iterator[str]:
    """The name, and then the name with 2, 3 and so on after it, in its own script's digits."""
    stem = name[: LONGEST_NAME - 5].rstrip()
    lang = "fa" if "AL" in map(unicodedata.bidirectional, stem) else "en"
    return (f"{stem} {digits(lang, number)}" if number > 1 else name for number in count(1))


def free_name(db: Connection, name: str, avoid: Collection[str] = ()) -> str:
    """The name, with a number after it if it is taken. No number gives a key in `avoid`."""
    free = (other for other in numbered(name) if not _bearer(db, other))
    return next(other for other in free if other == name or name_key(other) not in avoid)


def enrol(db: Connection, name: str, avoid: Collection[str] = ()) -> Spelling:
    name = free_name(db, name, avoid)
    insert = "INSERT INTO players (name, uid) VALUES (?, ?)"
    player = db.execute(insert, (name, secrets.token_hex(8))).lastrowid
    assert player
    _spell(db, name, player)
    return Spelling(player, Player(player, name))


@contextmanager
def holding(db: Connection, seated: Collection[str]) -> Iterator[None]:
    """Meanwhile these names are taken, so a game at the table goes to the people who play it."""
    keys = [(name_key(name),) for name in seated]
    db.executemany("INSERT OR IGNORE INTO held_names VALUES (?)", keys)
    stand_ins = [enrol(db, name).entered_as for name in seated if not find(db, name)]
    yield
    db.execute("DELETE FROM held_names")
    drop_unused(db, stand_ins)


def rename(db: Connection, player: int, new_name: str) -> None:
    player = by_id(db, player).id
    new_name = _checked_name(db, new_name, player)
    db.execute("UPDATE players SET name = ? WHERE id = ?", (new_name, player))
    _spell(db, new_name, player)


def split(db: Connection, player: int, moved: Collection[int], new_name: str) -> int:
    """These games become a new player's. Merging the two undoes it."""
    old = by_id(db, player)
    played, moved = set(games_of(db, old.id)), set(moved)
    other = _bearer(db, new_name)
    if other and moved and moved.isdisjoint(played) and moved <= set(games_of(db, other)):
        return other  # a double tap
    if not moved or not moved < played:
        raise Refused("bad_split", "choose some of this player's games, and not all")
    new = enrol(db, _checked_name(db, new_name)).entered_as
    tables = _imported_tables(db, old.id)
    db.execute(
        "UPDATE seats SET player = ?1, entered_as = ?1 "
        "WHERE player = ?2 AND game IN (SELECT value FROM json_each(?3))",
        (new, old.id, json.dumps(list(moved))),
    )
    # A box's next file finds each of the two by their games. Plain sheets go by their table.
    members = [(member,) for member in _with_merged(db, old.id)]
    db.executemany("DELETE FROM spellings WHERE player = ? AND source LIKE 'box %'", members)
    for table in tables - _imported_tables(db, old.id):
        change = "UPDATE spellings SET player = ? WHERE player = ? AND source = ?"
        db.executemany(change, [(new, member, table_source(table)) for (member,) in members])
        link(db, Identity(table_source(table), name_key(old.name), certain=False), new)
    for changed in (old.id, new):
        _note_last_game(db, changed)
    return new


def merge(db: Connection, player: int, into: int) -> None:
    player, kept = by_id(db, player).id, by_id(db, into).id
    if player == kept:
        return
    held = db.execute("SELECT player FROM held_names JOIN spellings USING (key) WHERE source = ''")
    at_table = {by_id(db, seated).id for (seated,) in held.fetchall()}
    if {player, kept} <= at_table or set(games_of(db, player)) & set(games_of(db, kept)):
        raise Refused("played_together", "these two have sat at one table: they are two people")
    db.execute("UPDATE players SET merged_into = ? WHERE id = ?", (kept, player))
    db.execute("UPDATE seats SET player = ? WHERE player = ?", (kept, player))
    _note_last_game(db, kept)


def unmerge(db: Connection, player: int) -> None:
    """The games played under this player's spellings, then or since, are theirs again."""
    kept = by_id(db, player).id
    if kept == player:
        return
    (name,) = db.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()
    db.execute("UPDATE players SET merged_into = NULL WHERE id = ?", (player,))
    if _bearer(db, name) != player:  # somebody may have taken it meanwhile
        name = free_name(db, name)
    db.execute("UPDATE players SET name = ? WHERE id = ?", (name, player))
    _spell(db, name, player)
    db.executemany(
        "UPDATE seats SET player = ? WHERE player = ? AND entered_as = ?",
        [(player, kept, member) for member in _with_merged(db, player)],
    )
    for changed in (player, kept):
        _note_last_game(db, changed)


def forget(db: Connection, player: int) -> None:
    """A closed season keeps the row, with no name."""
    _delete(db, _with_merged(db, by_id(db, player).id))


def drop_unused(db: Connection, players: Iterable[int]) -> None:
    """Those who have no game left. The others' last game is noted anew."""
    in_a_season = "SELECT 1 FROM seasons CROSS JOIN season_seats ON season = id WHERE player = ?"
    for kept in {by_id(db, player).id for player in players if exists(db, player)}:
        members = _with_merged(db, kept)
        if has_played(db, kept) or any(db.execute(in_a_season, (m,)).fetchone() for m in members):
            _note_last_game(db, kept)
        else:
            _delete(db, members)


def merged_into(db: Connection, player: int) -> list[Player]:
    query = "SELECT id, name FROM players WHERE merged_into = ?"
    return [Player(*row) for row in db.execute(query, (player,))]


def spelling_keys(db: Connection, player: int, seated: Collection[str]) -> list[str]:
    """If they sit under their present name, an old one at the same table is someone else's."""
    kept = by_id(db, player)
    if name_key(kept.name) in map(name_key, seated):
        return [name_key(kept.name)]
    query = "SELECT key FROM spellings WHERE player = ? AND source = ''"
    return [key for member in _with_merged(db, kept.id) for (key,) in db.execute(query, (member,))]


def identities(db: Connection) -> dict[str, int]:
    """Whom each uid stands for. A uid is the same in every copy of this league."""
    rows = db.execute("SELECT uid, id FROM players").fetchall()
    return {uid: by_id(db, player).id for uid, player in rows}


def games_of(db: Connection, player: int) -> list[int]:
    return [game for (game,) in db.execute("SELECT game FROM seats WHERE player = ?", (player,))]


def has_played(db: Connection, player: int) -> bool:
    return bool(db.execute("SELECT 1 FROM seats WHERE player = ?", (player,)).fetchone())


class Regulars(Struct, frozen=True):
    """The names as last read from the file, for pages that may not wait for it."""

    names: tuple[str, ...] = ()  # whoever played last comes first
    by_key: dict[str, str] = field(default_factory=dict)

    def known_as(self, name: str) -> str | None:
        """The present name of the player whom this spelling leads to."""
        return self.by_key.get(name_key(tidy_name(name)))


def regulars(db: Connection) -> Regulars:
    query = "SELECT id, name FROM players WHERE merged_into IS NULL ORDER BY last_game DESC, id"
    names = dict(db.execute(query))
    spellings = db.execute("SELECT key, player FROM spellings WHERE source = ''").fetchall()
    by_key = {key: names.get(player) or by_id(db, player).name for key, player in spellings}
    return Regulars(tuple(names.values()), by_key)


def _spelt(db: Connection, key: str, source: str) -> Spelling | None:
    query = "SELECT player FROM spellings WHERE key = ? AND source = ?"
    found = db.execute(query, (key, source)).fetchone()
    return Spelling(found[0], by_id(db, found[0])) if found else None


def _spell(db: Connection, name: str, player: int) -> None:
    db.execute("REPLACE INTO spellings VALUES (?, '', ?, NULL)", (name_key(name), player))


def _checked_name(db: Connection, name: str, player: int | None = None) -> str:
    if not 0 < len(name := tidy_name(name)) <= LONGEST_NAME:
        raise Refused("bad_name", f"a name has 1 to {LONGEST_NAME} characters")
    if (bearer := _bearer(db, name)) and bearer != player:
        if _is_held(db, name):
            raise Refused("name_seated", "someone at the table has that name")
        raise Refused("name_taken", "another player has that name; merge the two if they are one")
    return name


def _bearer(db: Connection, name: str) -> int | None:
    """Who has this as their present name, or sits at the table under it."""
    if not (found := find(db, name)):
        return None
    is_present = name_key(found.player.name) == name_key(name)
    return found.player.id if is_present or _is_held(db, name) else None


def _is_held(db: Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM held_names WHERE key = ?", (name_key(name),)).fetchone())


def _imported_tables(db: Connection, player: int) -> set[str]:
    query = "SELECT table_name FROM seats JOIN games ON id = game WHERE player = ?"
    return {table for (table,) in db.execute(f"{query} AND receipt IS NULL", (player,))}


def _delete(db: Connection, members: list[int]) -> None:
    for table, column in (("seats", "player"), ("spellings", "player"), ("players", "id")):
        db.executemany(f"DELETE FROM {table} WHERE {column} = ?", [(one,) for one in members])


def _with_merged(db: Connection, player: int) -> list[int]:
    below = (_with_merged(db, other.id) for other in merged_into(db, player))
    return [player, *(member for members in below for member in members)]


def _note_last_game(db: Connection, player: int) -> None:
    last = max(games_of(db, player), default=None)
    db.execute("UPDATE players SET last_game = ? WHERE id = ?", (last, player))
