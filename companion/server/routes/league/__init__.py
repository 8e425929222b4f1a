"""The league's pages. All their paths begin with /league, which gives them threads of their own."""

from flask import Blueprint, Response, request

from companion.server.context import may_manage
from companion.store import Busy
from companion.table import StorageError

from . import games, managing, players, splitting, standings, transfer
from .common import league, render

PATIENCE_SECONDS = 1

blueprint = Blueprint("league", __name__, url_prefix="/league")
for part in (standings, players, splitting, games, managing, transfer):
    blueprint.register_blueprint(part.blueprint)


@blueprint.before_request
def _give_way_to_an_import() -> None:
    """Pages that waited it out would take both threads, and its own page would get none."""
    if request.method == "GET" and request.endpoint != "league.transfer.page":
        league().wait_until_free(PATIENCE_SECONDS)


@blueprint.errorhandler(Busy)
def _busy(error: Busy) -> Response:
    return render("league/trouble.html", status=503, trouble="busy")


@blueprint.errorhandler(StorageError)
def _storage_failed(error: StorageError) -> Response:
    cause = str(error) if may_manage() else None  # it may name a path on the box
    return render("league/trouble.html", status=503, trouble="storage", cause=cause)


__all__ = ["blueprint"]
