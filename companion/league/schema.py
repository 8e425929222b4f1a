"""The league's tables: as first released, and each migration since."""

import json
from sqlite3 import Connection

from companion.store import Schema, run_statements, unpack
from companion.store.dates import believable_day, read_time
from companion.table import name_key, tidy_name

from .amendments import FACTS, implied_stamps, new_stamp
from .scoring import mark_by_date, mark_by_names, mark_by_uid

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
# `box` and `uid` are identities that hold on every box. A spelling's `source` may now be a box, and
# its `key` is then that box's uid of the player. `held_names` is empty between changes.
_VERSION_3 = """
ALTER TABLE league ADD box TEXT;
ALTER TABLE league ADD calendar TEXT NOT NULL DEFAULT 'solar';
ALTER TABLE players ADD uid TEXT;
ALTER TABLE games ADD uid TEXT;
ALTER TABLE games ADD import_id INTEGER;
ALTER TABLE spellings ADD import_id INTEGER;
UPDATE league SET box = lower(hex(randomblob(8)));
UPDATE players SET uid = lower(hex(randomblob(8)));
UPDATE games SET uid = lower(hex(randomblob(8)));
UPDATE seasons SET points = json_insert(points, '$.rank_by', 'average') WHERE last_day NOT NULL;
CREATE TABLE imports (id INTEGER PRIMARY KEY AUTOINCREMENT, day TEXT);
CREATE TABLE amendments (
    id INTEGER PRIMARY KEY, game INTEGER NOT NULL, fact TEXT NOT NULL, value, stamps TEXT NOT NULL,
    import_id INTEGER
);
CREATE TABLE held_names (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE INDEX amendments_by_game ON amendments (game);
CREATE INDEX games_by_import ON games (import_id)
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


def _to_version_3(db: Connection) -> None:
    """Identities, imports that can be undone, and corrections that travel between boxes."""
    run_statements(db, _VERSION_3)
    query = f"SELECT id, uid, digest, restored, sheet, {', '.join(FACTS)} FROM games, sheets"
    for game, uid, digest, restored, packed, *values in db.execute(f"{query} WHERE game = id"):
        db.execute(_MARK, (mark_by_uid(digest, uid), game))
        sheet = json.loads(unpack(packed))
        first = sheet | {
            "void": sheet.get("void") or restored,
            "played": sheet.get("first_played") or sheet.get("played"),
        }
        for fact, value in zip(FACTS, values, strict=True):
            earlier, now = implied_stamps(fact, first.get(fact)), implied_stamps(fact, value)
            if earlier - now:
                stamps = json.dumps(sorted(earlier | (now or {new_stamp()})))
                row = (game, fact, value, stamps)
                db.execute("INSERT INTO amendments VALUES (NULL, ?, ?, ?, ?, NULL)", row)
    db.execute("ALTER TABLE games DROP restored")


LEAGUE_SCHEMA = Schema(_VERSION_1, (_to_version_2, _to_version_3))
