"""The Flask app."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from flask import Flask, abort, redirect, request
from werkzeug import Response
from werkzeug.routing import Rule

from companion.table import TableRunner

from . import errors, guards
from .context import EXTENSION, Parts
from .mounting import Mounted
from .routes import api, cards, pages, regulars, rules, story, virtual_box
from .routes.assets import Assets
from .services import Services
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
    app = bare_app(parts)
    if not parts.services.owner_alone:
        Mounted(app, "/league", lambda: _league_app(parts), quick=True)
    if owner := parts.services.owner:
        Mounted(app, "/owner", lambda: owner(bare_app(parts)))
    if parts.services.owner_alone:
        app.before_request(_to_owner)
    app.before_request(
        lambda: (
            redirect("/owner") if request.path == "/" and parts.services.awaits_owner() else None
        )
    )
    app.register_blueprint(api.blueprint)
    app.register_blueprint(rules.blueprint)
    app.register_blueprint(story.blueprint)
    app.register_blueprint(regulars.blueprint)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(cards.blueprint)
    app.register_blueprint(virtual_box.blueprint)
    return app


def bare_app(parts: Parts) -> Flask:
    """The guards, error pages, words and static files that all pages share."""
    web = Path(str(files("companion.web")))
    app = Flask(__name__, static_folder=None, template_folder=web)
    app.url_rule_class = _LateRule
    app.extensions[EXTENSION] = parts
    app.after_request(zip_reply)
    guards.install(app)
    errors.install(app)
    Assets(web).install(app)
    app.register_blueprint(wording.blueprint)
    return app


class _LateRule(Rule):
    """Werkzeug compiles two URL builders for every route at once. Few routes ever use one."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        builder = cache(super()._compile_builder)

        def build(rule: Rule, /, **values: Any) -> tuple[str, str]:
            return builder(append_unknown)(rule, **values)

        return build


def _league_app(parts: Parts) -> Flask:
    from .routes import league

    app = bare_app(parts)
    app.register_blueprint(league.blueprint)
    return app


def _to_owner() -> Response | None:
    if request.endpoint == "static":
        return None
    if request.path == "/healthz" or request.path.startswith("/api/"):
        abort(503, "the box could not start; its owner's page says why")
    return redirect("/owner")
