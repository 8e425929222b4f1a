"""The café's points, and the order that they give."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from companion.reading import Field
from companion.table import name_order

RANK_BY = ("average", "total")
POINT_RANGES = {
    "win": (0, 100),
    "best": (0, 100),
    "warning": (0, 100),
    "expulsion": (0, 100),
    "minimum_games": (1, 100),
}


class Tally(NamedTuple):
    """Sums over one game or many. The names are columns of `seats`."""

    games: int = 0
    wins: int = 0
    best: int = 0
    warnings: int = 0
    expulsions: int = 0
    shots: int = 0
    shots_found: int = 0
    votes: int = 0
    votes_found: int = 0


class Points(Struct, frozen=True):
    """By default the order is by points a game, which more games alone do not raise."""

    win: int = 3
    best: int = 1
    warning: int = 1  # taken off, as is the next
    expulsion: int = 3
    minimum_games: int = 3
    rank_by: Literal["average", "total"] = "average"

    def earned(self, tally: Tally) -> int:
        lost = tally.warnings * self.warning + tally.expulsions * self.expulsion
        return tally.wins * self.win + tally.best * self.best - lost


class Standing(NamedTuple):
    player: int
    name: str  # empty for a forgotten player in a closed season
    tally: Tally
    points: int
    place: int | None = None  # shared on a full tie; None below the minimum of games

    @property
    def average(self) -> float:
        return self.points / (self.tally.games or 1)


def read_points(written: Field) -> Points:
    """Keys that are left out keep their defaults. Raises BadInput."""
    changes: dict[str, Any] = {
        key: value.choice(RANK_BY) if key == "rank_by" else value.integer(*POINT_RANGES[key])
        for key, value in written.table(Points.__struct_fields__).items()
    }
    return Points(**changes)


def ranked(rows: Iterable[Standing], points: Points) -> list[Standing]:
    def merit(row: Standing) -> tuple[float, ...]:
        first: tuple[float, float] = (row.average, row.points)
        first = first if points.rank_by == "average" else first[::-1]
        sanctions = row.tally.warnings + row.tally.expulsions
        too_few = row.tally.games < points.minimum_games
        return (too_few, -first[0], -first[1], -row.tally.best, sanctions)

    places: dict[tuple[float, ...], int] = {}
    rows = list(rows)
    order = name_order(row.name for row in rows)
    merits = sorted((merit(row), order(row.name), row) for row in rows)
    return [
        row if key[0] else row._replace(place=places.setdefault(key, place))
        for place, (key, _, row) in enumerate(merits, 1)
    ]
