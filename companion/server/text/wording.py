"""Interface text: one TOML file a topic in web/*/words, with each phrase in both languages."""

import tomllib
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, make_response, render_template, request
from jinja2.utils import htmlsafe_json_dumps

from companion.reading import digits, fill
from companion.rules import Edition
from companion.server import context
from companion.server.transport.view_encoder import to_json
from companion.table import LANGUAGES

from .setting_words import setting_words

blueprint = Blueprint("wording", __name__)

LANG_COOKIE = "lang"
_YEAR = 365 * 24 * 3600


@cache
def _topic_files() -> dict[str, Path]:
    web = Path(str(files("companion.web")))
    return {file.stem: file for file in web.glob("**/words/*.toml")}


def topics() -> frozenset[str]:
    return frozenset(_topic_files())


@cache
def words(topic: str, lang: str) -> dict[str, str]:
    phrases = tomllib.loads(_topic_files()[topic].read_text(encoding="utf-8"))
    declared = setting_words(lang) if topic == "settings" else {}
    return declared | {key: phrase[lang] for key, phrase in phrases.items()}


def phrase(lang: str, key: str, /, **values: object) -> str:
    """The text of "topic.key", with its {places} filled. Numbers get the language's digits."""
    topic, name = key.split(".")
    return fill(words(topic, lang)[name], lang, **values)


def in_edition(key: str, edition: Edition) -> str:
    """The key of the edition's own wording of "topic.key", if it has one."""
    topic, name = key.split(".")
    own = f"{name}_in_{edition.key}"
    return f"{topic}.{own}" if own in words(topic, LANGUAGES[0]) else key


def language() -> str:
    """What this browser chose, or else the table's language."""
    for chosen in (request.args.get("lang"), request.cookies.get(LANG_COOKIE)):
        if chosen in LANGUAGES:
            return chosen
    return context.snapshot().overview.settings.lang


@blueprint.app_context_processor
def _in_templates() -> dict[str, Any]:
    lang = language()
    helpers = {"lang": lang, "t": partial(phrase, lang), "digits": partial(digits, lang)}
    return helpers | {"seated": _seated_elsewhere(lang)}


def _seated_elsewhere(lang: str) -> dict[str, object] | None:
    """What return-to-seat.js needs, on every page of a seated browser but its seat's own."""
    if request.path == "/play" or not context.viewer("seat"):
        return None
    step = context.snapshot().overview.step.id
    return {"step": step, "words": partial(_for_scripts, lang, "game")}


def _for_scripts(lang: str, *names: str) -> str:
    sent = {topic: words(topic, lang) for topic in names}
    return htmlsafe_json_dumps(sent, ensure_ascii=False, separators=(",", ":")) if sent else ""


@blueprint.get("/words/<lang>/<topic>")
def topic_words(lang: str, topic: str) -> Response:
    if lang not in LANGUAGES or topic not in topics():
        abort(404)
    return Response(to_json(words(topic, lang)), mimetype="application/json")


def render_page(template: str, *script_topics: str, status: int = 200, **values: Any) -> Response:
    """A template may use any topic. The page's scripts get only the topics named here."""
    lang = language()
    compact = _for_scripts(lang, *script_topics)
    response = make_response(render_template(template, words=compact, **values), status)
    if request.args.get("lang") == lang:
        response.set_cookie(LANG_COOKIE, lang, max_age=_YEAR, httponly=True, samesite="Lax")
    return response
