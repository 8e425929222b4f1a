"""The standings: as a page, as a picture, and as the table screen's short list."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import groupby

from flask import Blueprint, Response, jsonify, request, url_for

from companion.editions import Role
from companion.league import RATING_GAMES, Balance, Points, Scope, Standing, leaders
from companion.rules import Side
from companion.server import context
from companion.server.text.wording import language, phrase
from companion.table import LONGEST_NAME, name_key

from .common import (
    PAGE_ROWS,
    Paging,
    asked_scope,
    figure,
    league,
    query_of,
    render,
    this_month,
    title_of,
    today,
)
from .picture import Picture, Row, Section, picture_page

blueprint = Blueprint("standings", __name__)

RECENT_GAMES = 5
# A short list aims at the first number of rows, and a tie may stretch it to the second.
PICTURED_ROWS = (12, 40)
TOP_ROWS = (5, 10)


@blueprint.get("")
def page() -> Response:
    scope, find = asked_scope(), request.args.get("find", "")[:LONGEST_NAME]
    reader, rows, balance = league().read(scope, lambda r: (r, r.standings(), r.balance()))
    recent, seasons, editions = league().read(
        scope, lambda r: (r.games(0, RECENT_GAMES), r.all_seasons(), r.editions())
    )
    future = context.may_manage() and league().read(scope, lambda r: r.games_after(today()))
    champions = [row for row in rows if row.place == 1]
    if wanted := name_key(find):
        rows = [row for row in rows if wanted in name_key(row.name)]
    pages = _pages(rows)
    paging, settings = Paging.among(len(pages)), context.snapshot().overview.settings
    as_set = (settings.edition, settings.rules.departures(), settings.players)
    return render(
        "league/league.html",
        scope=scope,
        query=query_of(scope),
        title=title_of(scope, reader),
        season=reader.season,
        points=reader.points,
        per_game=_per_game(reader.points),
        ranking=ranking_text(reader.points),
        this_month=this_month(),
        find=find,
        narrowings={"side": list(Side), "role": list(Role)},
        seasons=seasons,
        editions=editions,
        champions=champions,
        rows=pages[paging.page - 1],
        paging=paging,
        players=settings.players,
        overall=_summed(balance),
        as_set=_summed(row for row in balance if (row.edition, row.rules, row.players) == as_set),
        recent=recent,
        future=future,
    )


@blueprint.get("/picture")
def picture() -> Response:
    scope, say = asked_scope(), partial(phrase, language())
    reader, rows = league().read(scope, lambda reader: (reader, reader.standings()))
    per_game = _per_game(reader.points)
    columns = [say(f"league.{key}") for key in ("games", "wins", "points", per_game)]
    pictured = [_row(row, per_game) for row in leaders(rows, *PICTURED_ROWS)]
    crowd = [say("league.top_shared", n=_sharing_first(rows))] if rows and not pictured else []
    shown = Picture(
        title=title_of(scope, reader),
        lead=say(
            "league.final" if reader.season and reader.season.last_day else "league.standings"
        ),
        sections=[Section("", columns, pictured)],
        footer=[*crowd, *ranking_text(reader.points)],
    )
    return picture_page(shown, "standings", url_for(".page", **query_of(scope)))


@blueprint.get("/top")
def top() -> Response:
    month = this_month()
    points, rows = league().read(Scope(month=month), lambda r: (r.points, r.standings()))
    say, placed = partial(phrase, language()), [row for row in rows if row.place]
    decimals = 0 if points.rank_by == "total" else 2

    def line(row: Standing, name: str) -> list[str]:
        return [figure(row.position), name, figure(row.figure(points.rank_by), decimals)]

    lines = [line(row, row.name) for row in leaders(placed, *TOP_ROWS)]
    if placed and not lines:
        lines = [line(placed[0], say("league.top_shared", n=_sharing_first(placed)))]
    return jsonify(title=say("league.top", month=month.text(language())), rows=lines)


def ranking_text(points: Points) -> list[str]:
    say = partial(phrase, language())
    values = {key: getattr(points, key) for key in ("win", "best", "warning", "expulsion")}
    lines = [
        say("league.how_points", **values),
        say(f"league.how_{points.rank_by}", n=RATING_GAMES),
    ]
    if points.minimum_games > 1:
        lines.append(say("league.how_minimum", n=points.minimum_games))
    return lines


def _pages(rows: list[Standing]) -> list[list[Standing]]:
    """A page runs on to the end of a tie."""
    pages: list[list[Standing]] = [[]]
    for _, tied in groupby(rows, lambda row: row.position):
        if len(pages[-1]) >= PAGE_ROWS:
            pages.append([])
        pages[-1] += tied
    return pages


def _per_game(points: Points) -> str:
    """A phone has room for one such column."""
    return "rating" if points.rank_by == "rating" else "average"


def _sharing_first(rows: list[Standing]) -> int:
    return sum(row.position == 1 for row in rows)


def _row(row: Standing, per_game: str) -> Row:
    figures = (row.tally.games, row.tally.wins, row.points)
    return Row(
        mark=figure(row.place) if row.place else "–",
        name=row.name or phrase(language(), "league.forgotten"),
        cells=[*map(figure, figures), figure(row.figure(per_game), 2)],
        bright=row.place == 1,
    )


def _summed(balance: Iterable[Balance]) -> Counter[str]:
    return sum((Counter(row.wins) for row in balance), Counter[str]())
