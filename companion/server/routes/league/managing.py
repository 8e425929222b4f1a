"""What the café sets for its league: the points and the seasons."""

from datetime import date

from flask import Blueprint, Response, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from companion.league import ALL_TIME, POINT_RANGES, RANK_BY, Scope, read_points
from companion.reading import BadInput, Field
from companion.table import LONGEST_NAME, Refused

from .common import change_then, day_in, league, number_in, render, require_manager, today

blueprint = Blueprint("managing", __name__)
blueprint.before_request(require_manager)


@blueprint.get("/manage")
def page() -> Response:
    points, seasons = league().read(ALL_TIME, lambda reader: (reader.points, reader.all_seasons()))
    season = next((season for season in seasons if not season.last_day), None)
    return render(
        "league/manage.html",
        points=points,
        ranges=POINT_RANGES,
        rank_by=RANK_BY,
        season=season,
        today=_latest_day(season.id) if season else today(),
        longest=LONGEST_NAME,
    )


@blueprint.post("/points")
def set_points() -> AnyResponse:
    def change() -> None:
        try:
            league().set_points(read_points(Field(request.form.to_dict())))
        except BadInput as bad:
            raise Refused("bad_points", str(bad)) from None

    return change_then(url_for(".page"), "points", change, *POINT_RANGES, "rank_by")


@blueprint.post("/season/open")
def open_season() -> AnyResponse:
    def change() -> None:
        league().open_season(request.form.get("name", "")[:1000], day_in("first_day"))

    return change_then(url_for(".page"), "season_opened", change, "name", "first_day")


@blueprint.post("/season/close")
def close_season() -> AnyResponse:
    def change() -> None:
        if request.form.get("confirm") != "yes":
            raise Refused("unconfirmed", "a closed season cannot be opened again")
        season, last_day = number_in("season") or 0, day_in("last_day")
        if last_day > _latest_day(season):
            raise Refused("ends_too_late", "a season is closed after its last game, not before")
        league().close_season(season, last_day)

    return change_then(url_for(".page"), "season_closed", change, "last_day")


@blueprint.post("/season/cancel")
def cancel_season() -> AnyResponse:
    season = number_in("season") or 0
    return change_then(url_for(".page"), "season_cancelled", lambda: league().cancel_season(season))


def _latest_day(season: int) -> date:
    """Today, unless the season has a later game: this box's clock may be behind another's."""
    games = league().read(Scope(season=season), lambda reader: reader.games(0, 1))
    return max([today(), *(game.day for game in games if game.day)])
