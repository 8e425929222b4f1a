"""The Flask app."""

from importlib.resources import files
from pathlib import Path

from flask import Flask, abort, redirect, request
from werkzeug import Response

from companion.table import TableRunner

from . import errors, guards, keyed_browsers
from .context import EXTENSION, Parts, services
from .phone_time import take_phone_time
from .routes import api, cafe, cards, league, manual, pages, regulars, rules, story, virtual_box
from .routes.assets import Assets
from .services import Services, under_owner
from .text import wording
from .transport.presence import SILENCE
from .transport.zipping import zip_reply


def create_app(
    runner: TableRunner, services: Services | None = None, *, phone_silence: float | None = SILENCE
) -> Flask:
    """A phone is lost after `phone_silence` seconds of the table's clock.

    Where that clock jumps, give math.inf to lose none, or None to tell the table nothing of phones.
    """
    parts = Parts(runner, services or Services(), phone_silence)
    web = Path(str(files("companion.web")))
    app = Flask(__name__, static_folder=None, template_folder=web)
    app.extensions[EXTENSION] = parts
    app.after_request(zip_reply)
    guards.install(app)
    keyed_browsers.install(app)
    errors.install(app)
    Assets().install(app)
    app.before_request(take_phone_time)
    app.before_request(_lead_to_owner)
    reading = (rules, manual, story, league)
    for routes in (wording, api, regulars, pages, cards, cafe, virtual_box, *reading):
        app.register_blueprint(routes.blueprint)
    if parts.services.owner:
        parts.services.owner(app)
    return app


def _lead_to_owner() -> Response | None:
    """A box that could not start has only that and the manual, and a new one begins there."""
    always_served = request.endpoint in ("static", "manual.page") or under_owner(request.path)
    if services().owner_alone and not always_served:
        if request.path == "/healthz" or request.path.startswith("/api/"):
            abort(503, "the box could not start; its owner's page says why")
        return redirect("/owner")
    return redirect("/owner") if request.path == "/" and services().awaits_owner() else None
