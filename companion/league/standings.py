"""The league read out: standings, records, games and each side's wins, for one scope."""

import json
from collections import Counter
from datetime import date
from sqlite3 import Connection

from msgspec import Struct, convert
from msgspec.structs import replace

from companion.editions import Role
from companion.reading import Field
from companion.rules import Side

from . import seasons
from .periods import Scope
from .points import Points, Standing, Tally, ranked, read_points
from .scoring import NO_SIDE

SIDE_KEYS = (*(side.value for side in Side), NO_SIDE)
ROLE_KEYS = tuple(role.value for role in Role)

# For one state of the file: every phone asks for the same table after a game.
StandingsCache = dict[Scope, list[Standing]]

_CACHED_SCOPES = 4
_SUMS = ", ".join(f"sum({column})" for column in Tally.__struct_fields__)
_GAME_COLUMNS = "id, day, edition, table_name, winner, ending, friendly, void, receipt NOT NULL"


class Wins(Struct, frozen=True):
    games: int
    wins: int


class Record(Struct, frozen=True):
    """A row of `league --json`."""

    name: str
    games: int
    wins: int
    sides: dict[str, Wins]
    roles: dict[str, Wins]
    shots: int
    shots_found: int
    votes: int
    votes_found: int
    points: int


class Balance(Struct, frozen=True):
    edition: str
    rules: dict[str, object]
    players: int
    wins: dict[str, int]  # by side


class PastGame(Struct, frozen=True):
    number: int
    day: date | None
    edition: str
    table: str
    winner: str
    ending: str
    friendly: bool
    void: bool
    played_here: bool
    winners: list[str]


class Appearance(Struct, frozen=True):
    """One line of a player's total."""

    game: PastGame
    role: str
    tally: Tally
    points: int


class Reader:
    """Queries on one open file, narrowed to one scope."""

    def __init__(
        self, db: Connection, scope: Scope, evening_id: str | None, cache: StandingsCache
    ) -> None:
        self._db, self._scope, self._cache = db, scope, cache
        self.season = seasons.by_id(db, scope.season) if scope.season else None
        closed = self.season if self.season and self.season.last_day else None
        present, calendar = db.execute("SELECT points, calendar FROM league").fetchone()
        self.calendar: str = calendar
        self.points: Points = read_points(Field(json.loads((closed and closed.points) or present)))
        if evening_id:
            self.points = replace(self.points, minimum_games=1)

        tests: dict[str, object] = {"evening = ?": evening_id, "edition = ?": scope.edition}
        if scope.month:
            tests["day >= ?"] = scope.month.first_day.isoformat()
            tests["day <= ?"] = scope.month.last_day.isoformat()
        if closed:
            tests["id IN (SELECT game FROM season_games WHERE season = ?)"] = closed.id
        elif self.season:
            tests[seasons.IN_OPEN_SEASON] = self.season.first_day.isoformat()
        self._games, self._game_values = _where(tests)
        # Only a month or a season is sure to have dates, and its games may come from several boxes.
        self._order = "day DESC, id DESC" if scope.month or self.season else "id DESC"
        self._counted = self._games if closed else f"{self._games} AND {seasons.COUNTED}"
        where, values = _where(
            {"season = ?": closed and closed.id, "side = ?": scope.side, "role = ?": scope.role}
        )
        # For all time, a + keeps SQLite to the file's order, which is by player and needs no sort.
        game = "game" if evening_id or scope.month or self.season else "+game"
        self._seats = (
            f"{'season_seats' if closed else 'seats'} "
            f"WHERE {where} AND {game} IN (SELECT id FROM games WHERE {self._counted})"
        )
        self._seat_values = (*values, *self._game_values)

    def standings(self) -> list[Standing]:
        if self._scope not in self._cache:
            if len(self._cache) >= _CACHED_SCOPES:
                del self._cache[next(iter(self._cache))]
            self._cache[self._scope] = self._standings()
        return list(self._cache[self._scope])

    def _standings(self) -> list[Standing]:
        names = dict(self._db.execute("SELECT id, name FROM players"))
        query = f"SELECT player, {_SUMS} FROM {self._seats} GROUP BY player"
        tallies = [(row[0], Tally(*row[1:])) for row in self._db.execute(query, self._seat_values)]
        return ranked(
            (
                Standing(p, names.get(p, ""), tally, self.points.earned(tally))
                for p, tally in tallies
            ),
            self.points,
        )

    def records(self, standings: list[Standing]) -> list[Record]:
        """These rows in full, with their games and wins by side and by role."""
        games, wins = Counter[tuple[int, str, str]](), Counter[tuple[int, str, str]]()
        query = (
            f"SELECT player, role, side, games, wins FROM {self._seats} "
            "AND player IN (SELECT value FROM json_each(?))"
        )
        values = (*self._seat_values, json.dumps([row.player for row in standings]))
        for player, role, side, played, won in self._db.execute(query, values):
            for part in ((player, "side", side), (player, "role", role)):
                games[part] += played
                wins[part] += won

        def parts(player: int, kind: str, keys: tuple[str, ...]) -> dict[str, Wins]:
            return {key: Wins(games[player, kind, key], wins[player, kind, key]) for key in keys}

        return [
            Record(
                name=row.name,
                games=row.tally.games,
                wins=row.tally.wins,
                sides=parts(row.player, "side", SIDE_KEYS),
                roles=parts(row.player, "role", ROLE_KEYS),
                shots=row.tally.shots,
                shots_found=row.tally.shots_found,
                votes=row.tally.votes,
                votes_found=row.tally.votes_found,
                points=row.points,
            )
            for row in standings
        ]

    def appearances(self, player: int, start: int, limit: int) -> list[Appearance]:
        """The games behind a total, the latest first."""
        seats = f"SELECT game, role, {_SUMS} FROM {self._seats} AND player = ? GROUP BY game"
        query = (
            f"SELECT played.* FROM ({seats}) AS played JOIN games ON id = game "
            f"ORDER BY {self._order} LIMIT ? OFFSET ?"
        )
        rows = self._db.execute(query, (*self._seat_values, player, limit, start)).fetchall()
        tallies = [(game, role, Tally(*sums)) for game, role, *sums in rows]
        return [
            Appearance(past_game(self._db, game), role, tally, self.points.earned(tally))
            for game, role, tally in tallies
        ]

    def balance(self) -> list[Balance]:
        """How often each side won, for each edition, table size and set of house rules."""
        wins = ", ".join(f"sum(winner = '{side}')" for side in Side)
        query = f"""
            SELECT edition, rules, players, {wins} FROM games WHERE {self._counted}
            GROUP BY edition, rules, players ORDER BY count(*) DESC, max(id) DESC
        """
        return [
            Balance(edition, json.loads(rules), size, dict(zip(Side, counts, strict=True)))
            for edition, rules, size, *counts in self._db.execute(query, self._game_values)
        ]

    def games(self, start: int, limit: int) -> list[PastGame]:
        """The latest first, friendly and voided ones too."""
        query = f"SELECT id FROM games WHERE {self._games} ORDER BY {self._order} LIMIT ? OFFSET ?"
        numbers = self._db.execute(query, (*self._game_values, limit, start)).fetchall()
        return [past_game(self._db, number) for (number,) in numbers]

    def games_of(self, player: int) -> list[PastGame]:
        """In any period, and whether or not they count. The latest first."""
        query = "SELECT DISTINCT game FROM seats WHERE player = ? ORDER BY game DESC"
        return [past_game(self._db, n) for (n,) in self._db.execute(query, (player,)).fetchall()]

    def games_after(self, day: date) -> list[PastGame]:
        numbers = self._db.execute("SELECT id FROM games WHERE day > ?", (str(day),)).fetchall()
        return [past_game(self._db, number) for (number,) in numbers]

    def editions(self) -> list[str]:
        """All that the league has a game of, in any period."""
        query = "SELECT DISTINCT edition FROM games ORDER BY edition"
        return [key for (key,) in self._db.execute(query)]

    def all_seasons(self) -> list[seasons.Season]:
        return seasons.every_season(self._db)

    def game_count(self) -> int:
        query = f"SELECT count(*) FROM games WHERE {self._games}"
        return int(self._db.execute(query, self._game_values).fetchone()[0])


def past_game(db: Connection, number: int) -> PastGame:
    query = f"SELECT {_GAME_COLUMNS} FROM games WHERE id = ?"
    row = db.execute(query, (number,)).fetchone()
    facts = dict(zip(PastGame.__struct_fields__, row, strict=False))
    won = "SELECT name FROM seats JOIN players ON id = player WHERE game = ? AND wins ORDER BY seat"
    winners = [name for (name,) in db.execute(won, (number,))]
    return convert(facts | {"winners": winners}, PastGame, strict=False)


def _where(tests: dict[str, object]) -> tuple[str, tuple[object, ...]]:
    """Those tests that have a value."""
    given = {test: value for test, value in tests.items() if value}
    return " AND ".join(given) or "1", tuple(given.values())
