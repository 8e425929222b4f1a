"""Named seasons. Closing one copies its results, so that nothing later changes its table."""

from datetime import date
from sqlite3 import Connection

from msgspec import Struct

from companion.table import LONGEST_NAME, Refused, tidy_name

# The games of a season that is still open, given its first day.
IN_OPEN_SEASON = "day >= ? AND id NOT IN (SELECT game FROM season_games)"
COUNTED = "NOT (friendly OR void)"


class Season(Struct, frozen=True):
    id: int
    name: str
    first_day: date
    last_day: date | None  # None while it is open
    points: str | None  # as they stood when it was closed


def every_season(db: Connection) -> list[Season]:
    """The latest first."""
    return [
        Season(season, name, date.fromisoformat(first), last and date.fromisoformat(last), points)
        for season, name, first, last, points in db.execute(
            "SELECT * FROM seasons ORDER BY id DESC"
        )
    ]


def by_id(db: Connection, season: int) -> Season:
    if not (found := [known for known in every_season(db) if known.id == season]):
        raise Refused("unknown_season", "the league has no such season")
    return found[0]


def open_season(db: Connection, name: str, first_day: date) -> int:
    if not 0 < len(name := tidy_name(name)) <= LONGEST_NAME:
        raise Refused("bad_name", f"a name has 1 to {LONGEST_NAME} characters")
    if running := [season for season in every_season(db) if not season.last_day]:
        if (running[0].name, running[0].first_day) == (name, first_day):  # a double tap
            return running[0].id
        raise Refused("season_open", "close the open season first")
    insert = "INSERT INTO seasons (name, first_day) VALUES (?, ?)"
    season = db.execute(insert, (name, first_day.isoformat())).lastrowid
    assert season
    return season


def close_season(db: Connection, season: int, last_day: date, points: str) -> None:
    """`points` has every setting, so that no later default reaches the season."""
    if (found := by_id(db, season)).last_day:
        return
    if last_day < found.first_day:
        raise Refused("ends_too_early", "a season cannot end before it begins")
    db.execute(
        "INSERT INTO season_games SELECT ?, id FROM games "
        f"WHERE {IN_OPEN_SEASON} AND day <= ? AND {COUNTED}",
        (season, found.first_day.isoformat(), last_day.isoformat()),
    )
    db.execute(
        "INSERT INTO season_seats SELECT seats.*, season FROM season_games JOIN seats USING (game) "
        "WHERE season = ?",
        (season,),
    )
    db.execute(
        "UPDATE seasons SET last_day = ?, points = ? WHERE id = ?",
        (last_day.isoformat(), points, season),
    )


def cancel_season(db: Connection, season: int) -> None:
    """For one that was opened by mistake. A closed season stays."""
    if any(known.id == season and known.last_day for known in every_season(db)):
        raise Refused("season_closed", "a closed season cannot be cancelled")
    db.execute("DELETE FROM seasons WHERE id = ?", (season,))
