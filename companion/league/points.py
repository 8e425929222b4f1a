"""The café's points, and the order that they give."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.reading import Field, digits
from companion.table import name_order

RANK_BY = ("rating", "average", "total")
RATING_GAMES = 3  # everyone is rated as if they had begun with this many games of no points
POINT_RANGES = {
    "win": (0, 100),
    "best": (0, 100),
    "warning": (0, 100),
    "expulsion": (0, 100),
    "minimum_games": (1, 100),
}


class Tally(Struct, frozen=True):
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
    """By default the order is by rating, which neither a short run nor attendance alone wins."""

    win: int = 3
    best: int = 1
    warning: int = 1  # taken off, as is the next
    expulsion: int = 3
    minimum_games: int = 3
    rank_by: Literal["rating", "average", "total"] = "rating"

    def earned(self, tally: Tally) -> int:
        lost = tally.warnings * self.warning + tally.expulsions * self.expulsion
        return tally.wins * self.win + tally.best * self.best - lost


class Standing(Struct, frozen=True):
    player: int
    name: str  # empty for a forgotten player in a closed season
    tally: Tally
    points: int
    position: int = 0  # in the order, shared on a full tie
    place: int | None = None  # the same, but None below the minimum of games

    @property
    def average(self) -> float:
        return self.points / (self.tally.games or 1)

    @property
    def rating(self) -> float:
        return self.points / (self.tally.games + RATING_GAMES)

    def figure(self, rank_by: str) -> float:
        return {"rating": self.rating, "average": self.average, "total": self.points}[rank_by]


def read_points(written: Field) -> Points:
    """Keys that are left out keep their defaults. Raises BadInput."""
    changes: dict[str, Any] = {
        key: value.choice(RANK_BY) if key == "rank_by" else value.integer(*POINT_RANGES[key])
        for key, value in written.table(Points.__struct_fields__).items()
    }
    return Points(**changes)


def ranked(rows: Iterable[Standing], points: Points) -> list[Standing]:
    def merit(row: Standing) -> tuple[float, ...]:
        second = "average" if points.rank_by == "total" else "total"
        first = (row.figure(points.rank_by), row.figure(second))
        sanctions = row.tally.warnings + row.tally.expulsions
        too_few = row.tally.games < points.minimum_games
        return (too_few, -first[0], -first[1], -row.tally.best, sanctions)

    rows = list(rows)
    positions: dict[tuple[float, ...], int] = {}
    found = []
    for number, row in enumerate(sorted(rows, key=lambda r: (merit(r), name_order(r.name))), 1):
        position = positions.setdefault(merit(row), number)
        has_place = row.tally.games >= points.minimum_games
        found.append(replace(row, position=position, place=position if has_place else None))
    return found


def leaders(rows: Sequence[Standing], wanted: int, room: int) -> list[Standing]:
    """The first `wanted`, and all who tie with the last. A tie with no room is left out whole."""
    kept = [row for row in rows if row.position <= wanted]
    return kept if len(kept) <= room else [r for r in kept if r.position < kept[-1].position]


def figure_text(lang: str, value: float, decimals: int = 0) -> str:
    """As it is rounded at school, where 2.625 is 2.63, and in the language's digits."""
    rounded = Decimal(str(value)).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
    text = digits(lang, rounded or abs(rounded))  # no minus before a zero
    return text.replace(".", "٫") if lang == "fa" else text
