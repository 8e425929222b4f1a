"""What the café sets for its league: the points and the seasons."""

from flask import Blueprint, Response, request, url_for
from msgspec.structs import asdict
from werkzeug.wrappers import Response as AnyResponse

from companion.league import ALL_TIME, CALENDARS, POINT_RANGES, RANK_BY, RATING_GAMES, read_points
from companion.reading import BadInput, Field
from companion.table import LONGEST_NAME, Refused

from .common import (
    change_then,
    day_in,
    league,
    number_in,
    render,
    require_confirmation,
    require_manager,
    today,
)

blueprint = Blueprint("managing", __name__)
blueprint.before_request(require_manager)


@blueprint.get("/manage")
def page() -> Response:
    reader, seasons, future = league().read(
        ALL_TIME, lambda reader: (reader, reader.all_seasons(), reader.games_after(today()))
    )
    season = next((season for season in seasons if not season.last_day), None)
    return render(
        "league/manage.html",
        points=reader.points,
        calendar=reader.calendar,
        calendars=CALENDARS,
        future=future,
        rating_games=RATING_GAMES,
        ranges=POINT_RANGES,
        rank_by=RANK_BY,
        season=season,
        today=today(),
        longest=LONGEST_NAME,
    )


@blueprint.post("/points")
def set_points() -> AnyResponse:
    """Only what differs from how the form was shown: another phone may have changed the rest."""
    form, keys = request.form, (*POINT_RANGES, "rank_by")
    shown = {key: f"shown.{key}" for key in keys}

    def change() -> None:
        points = asdict(league().read(ALL_TIME, lambda reader: reader.points))
        points |= {k: form[k] for k in keys if k in form and form[k] != form.get(shown[k])}
        try:
            league().set_points(read_points(Field(points)))
        except BadInput as bad:
            raise Refused("bad_points", str(bad)) from None

    return change_then(url_for(".page"), "points", change, *keys, *shown.values())


@blueprint.post("/calendar")
def set_calendar() -> AnyResponse:
    if (calendar := request.form.get("calendar", "")) not in CALENDARS:
        raise Refused("bad_request", f"calendar is one of {', '.join(CALENDARS)}")
    return change_then(url_for(".page"), "calendar", lambda: league().set_calendar(calendar))


@blueprint.post("/season/open")
def open_season() -> AnyResponse:
    def change() -> None:
        league().open_season(request.form.get("name", "")[:1000], day_in("first_day"))

    return change_then(url_for(".page"), "season_opened", change, "name", "first_day")


@blueprint.post("/season/close")
def close_season() -> AnyResponse:
    def change() -> None:
        require_confirmation()
        season, last_day = number_in("season") or 0, day_in("last_day")
        if last_day > today():
            raise Refused("ends_too_late", "a season is closed after its last game, not before")
        league().close_season(season, last_day)

    return change_then(url_for(".page"), "season_closed", change, "last_day")


@blueprint.post("/season/cancel")
def cancel_season() -> AnyResponse:
    season = number_in("season") or 0
    return change_then(url_for(".page"), "season_cancelled", lambda: league().cancel_season(season))
