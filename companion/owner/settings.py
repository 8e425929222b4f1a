"""Settings: checked as a whole, written into the file, and taken in by a restart."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import Blueprint, request, url_for
from msgspec import to_builtins
from werkzeug import Response

from companion.admin.config import Config
from companion.admin.config_file import Changes, edited, save_text, saved_text
from companion.admin.messages import Message, Problem
from companion.admin.password import check_new_password
from companion.admin.upkeep import Upkeep
from companion.reading import BadInput, ascii_digits
from companion.table import BOX, Intent, Refused, Settings
from companion.voice.playback import output_devices

from .frame import ask_password_again, box, go, leave, show, show_again, with_session
from .settings_form import Setting, groups

blueprint = Blueprint("owner_settings", __name__)


@blueprint.get("/settings")
def page() -> Response:
    return show("settings", **_form({}))


@blueprint.post("/settings")
def save() -> Response:
    try:
        changed = save_form(request.form)
    except Problem as problem:
        return show_again("settings", problem, **_form(request.form))
    if not changed:
        return go(".page", Message("owner_settings.unchanged"))
    return leave("restart", url_for(".page"), Message("owner_settings.saved"))


@blueprint.post("/settings/password")
def change_password() -> Response:
    new = request.form.get("new", "")
    check_new_password(new, request.form.get("again", ""))
    ask_password_again()
    box().owner.password.set(new)
    return with_session(go(".page", Message("owner.password_set")))


def save_form(form: Mapping[str, str]) -> bool:
    """Whether anything differed from what is in force. Raises Problem."""
    config = in_force()
    settings = {one.key: one for group in _groups(config).values() for one in group}
    changes = {
        key: setting.read(form[key])
        for key, setting in settings.items()
        if key in form and _typed(setting, form[key]) != setting.shown(config)
    }
    if changes:
        save_changes(changes, settings)
    return bool(changes)


def save_changes(changes: Changes, settings: Mapping[str, Setting]) -> None:
    upkeep = box()
    upkeep.require_idle()
    try:
        text = edited(saved_text(upkeep.config_file), changes, upkeep.config_file)
    except BadInput as bad:
        if bad.place in changes and bad.place in settings:
            raise settings[bad.place].refusal() from None
        raise Problem("owner_settings.stored_mistake") from None
    # Or a choice made on the console would go on winning where the file stays as it was.
    if table := _nested(changes).get("table"):
        try:
            upkeep.runner.ask(Intent("settings", BOX, args={"settings": table}))
        except Refused as refusal:
            raise Problem(f"refusals.{refusal.code}") from None
    save_text(upkeep.config_file, text)


def forget_console_choices(upkeep: Upkeep) -> None:
    """For a reset: they would outrank the defaults in the new file."""
    defaults = to_builtins(Settings())
    del defaults["table_name"]
    players = {"players": defaults.pop("players")}  # refused while someone sits beyond the last
    for settings in (defaults, players):
        with suppress(Refused):
            upkeep.runner.ask(Intent("settings", BOX, args={"settings": settings}))


def in_force() -> Config:
    """With what has been chosen on the console."""
    return replace(box().config, table=box().overview.settings)


def _groups(config: Config) -> dict[str, list[Setting]]:
    return groups(config, output_devices())


def _form(typed: Mapping[str, str]) -> dict[str, Any]:
    config = in_force()
    return {
        "groups": _groups(config),
        "value_of": lambda setting: typed.get(setting.key, setting.shown(config)),
    }


def _typed(setting: Setting, text: str) -> str:
    return ascii_digits(text).strip() if setting.limits else text


def _nested(changes: Changes) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for dotted, value in changes.items():
        *headings, key = dotted.split(".")
        branch = tree
        for heading in headings:
            branch = branch.setdefault(heading, {})
        branch[key] = value
    return tree
