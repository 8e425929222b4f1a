"""The league's tables: as first released, and each migration since."""

import json
from sqlite3 import Connection

from companion.store import Schema, run_statements, unpack
from companion.store.dates import believable_day, read_time
from companion.table import name_key, tidy_name

from .scoring import mark_by_date, mark_by_names

_VERSION_1 = """
CREATE TABLE league (revision INTEGER NOT NULL);
INSERT INTO league VALUES (0);
CREATE TABLE games (
    id INTEGER PRIMARY KEY, receipt TEXT UNIQUE, evening TEXT, played TEXT, players INTEGER,
    rules TEXT, winner TEXT, ending TEXT, digest BLOB
);
CREATE INDEX games_by_evening ON games (evening);
CREATE TABLE sheets (game INTEGER PRIMARY KEY, sheet BLOB NOT NULL);
CREATE TABLE marks (mark BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL, last_game INTEGER);
CREATE TABLE spellings (key TEXT PRIMARY KEY, player INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE seats (
    game INTEGER, seat INTEGER, player INTEGER NOT NULL, role TEXT, side TEXT, won INTEGER,
    shots INTEGER, shots_found INTEGER, votes INTEGER, votes_found INTEGER,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE totals (
    player INTEGER, role TEXT, side TEXT, games INTEGER, wins INTEGER,
    shots INTEGER, shots_found INTEGER, votes INTEGER, votes_found INTEGER,
    PRIMARY KEY (player, role, side)
) WITHOUT ROWID
"""

# `holder` counts a seat's players from 0, for substitutions. `entered_as` is the player before any
# merge. `games` is 1, or 0 on the earlier row of someone who left a game and came back to it.
_SEAT_COLUMNS = """
    player INTEGER NOT NULL, game INTEGER, seat INTEGER, holder INTEGER, entered_as INTEGER,
    role TEXT, side TEXT, games INTEGER, wins INTEGER, best INTEGER, warnings INTEGER,
    expulsions INTEGER, shots INTEGER, shots_found INTEGER, votes INTEGER, votes_found INTEGER
"""
# A spelling's `source` is empty, or names the imported table on whose sheets alone it holds.
_VERSION_2 = f"""
ALTER TABLE league ADD points TEXT NOT NULL DEFAULT '{{}}';
ALTER TABLE games ADD day TEXT;
ALTER TABLE games ADD edition TEXT NOT NULL DEFAULT 'classic';
ALTER TABLE games ADD table_name TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD friendly INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD void INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD restored INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD best INTEGER;
ALTER TABLE marks ADD game INTEGER;
ALTER TABLE players RENAME TO old_players;
ALTER TABLE spellings RENAME TO old_spellings;
ALTER TABLE seats RENAME TO old_seats;
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, last_game INTEGER, merged_into INTEGER
);
CREATE TABLE spellings (
    key TEXT, source TEXT, player INTEGER NOT NULL, PRIMARY KEY (key, source)
) WITHOUT ROWID;
CREATE TABLE seats ({_SEAT_COLUMNS}, PRIMARY KEY (player, game, seat, holder)) WITHOUT ROWID;
CREATE TABLE seasons (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, first_day TEXT NOT NULL, last_day TEXT, points TEXT
);
CREATE TABLE season_games (season INTEGER, game INTEGER, PRIMARY KEY (season, game)) WITHOUT ROWID;
CREATE TABLE season_seats (
    {_SEAT_COLUMNS}, season INTEGER, PRIMARY KEY (season, player, game, seat, holder)
) WITHOUT ROWID;
INSERT INTO players SELECT id, name, last_game, NULL FROM old_players;
INSERT INTO seats SELECT
    player, game, seat, 0, player, role, side, 1, won, 0, 0, 0,
    shots, shots_found, votes, votes_found FROM old_seats ORDER BY player, game;
CREATE INDEX seats_by_game ON seats (game, seat, holder)
"""
_MARK = "REPLACE INTO marks VALUES (?, ?)"
_LEFT_FROM_1 = ("old_players", "old_spellings", "old_seats", "totals")


def _to_version_2(db: Connection) -> None:
    """Days, points, seasons, voided games, substitutes, and merges that can be undone."""
    run_statements(db, _VERSION_2)
    query = "SELECT id, played, digest, sheet FROM games JOIN sheets ON game = id"
    for game, played, digest, sheet in db.execute(query):
        day = believable_day(played)
        played = read_time(played) if day else played  # it may be a Solar Hijri date
        dated = "UPDATE games SET played = ?, day = ? WHERE id = ?"
        db.execute(dated, (played, day and day.isoformat(), game))
        db.executemany(
            "UPDATE seats SET expulsions = 1 WHERE game = ? AND seat = ?",
            [(game, m["seat"]) for m in json.loads(unpack(sheet))["moves"] if m["move"] == "expel"],
        )
        if played:
            db.execute(_MARK, (mark_by_date(digest, played), game))
    _mark_by_names(db)  # as the first release exported them
    _respell(db)
    _mark_by_names(db)  # and as they are exported from now on
    for table in _LEFT_FROM_1:
        db.execute(f"DROP TABLE {table}")


def _mark_by_names(db: Connection) -> None:
    seated = "SELECT seat, name FROM seats JOIN players ON id = player WHERE game = ?"
    for game, size, digest in db.execute("SELECT id, players, digest FROM games"):
        names = dict(db.execute(seated, (game,)))
        mark = mark_by_names(digest, (names.get(seat + 1, "") for seat in range(size)))
        db.execute(_MARK, (mark, game))


def _respell(db: Connection) -> None:
    """Names that now count as one are merged, unless their players have met at a table."""
    met = "SELECT 1 FROM seats a JOIN seats b USING (game) WHERE a.player = ? AND b.player = ?"
    holders: dict[str, int] = {}
    for player, old in db.execute("SELECT id, name FROM old_players ORDER BY id").fetchall():
        name = tidy_name(old) or "?"
        namesake = holders.get(name_key(name)) if tidy_name(old) else None
        stem, number = name[:35], 1
        while name_key(name) in holders:
            name = f"{stem} {(number := number + 1)}"
        holders[name_key(name)] = player
        db.execute("UPDATE players SET name = ? WHERE id = ?", (name, player))
        if namesake and not db.execute(met, (player, namesake)).fetchone():
            db.execute("UPDATE players SET merged_into = ? WHERE id = ?", (namesake, player))
            db.execute("UPDATE seats SET player = ? WHERE player = ?", (namesake, player))
    for key, player in db.execute("SELECT key, player FROM old_spellings"):
        holders.setdefault(name_key(key), player)
    holders.pop("", None)
    db.executemany("INSERT INTO spellings VALUES (?, '', ?)", holders.items())


LEAGUE_SCHEMA = Schema(_VERSION_1, (_to_version_2,))
