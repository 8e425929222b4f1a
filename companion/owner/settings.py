"""Settings: one form, made from their declarations, which saves what was changed in it."""

from contextlib import suppress

from flask import Blueprint, request, url_for
from msgspec import to_builtins
from werkzeug import Response

from companion.admin.messages import Message, Problem
from companion.admin.password import check_new_password
from companion.admin.settings_in_force import change, in_force
from companion.admin.upkeep import Upkeep
from companion.table import BOX, Intent, Refused, Settings
from companion.voice.playback import output_devices

from .frame import ask_password_again, box, go, leave, show, show_again, with_session
from .settings_form import FormField, changes_in, form_fields, grouped

blueprint = Blueprint("owner_settings", __name__)


@blueprint.get("/settings")
def page() -> Response:
    return show("settings", groups=grouped(fields()))


@blueprint.post("/settings")
def save() -> Response:
    try:
        if not (changes := changes_in(request.form, fields())):
            return go(".page", Message("owner_settings.unchanged"))
        restarts = change(box(), changes)
    except Problem as problem:
        return show_again("settings", problem, groups=grouped(fields()))
    saved = Message("owner_settings.saved")
    return leave("restart", url_for(".page"), saved) if restarts else go(".page", saved)


@blueprint.post("/settings/password")
def change_password() -> Response:
    new = request.form.get("new", "")
    check_new_password(new, request.form.get("again", ""))
    ask_password_again()
    box().owner.password.set(new)
    return with_session(go(".page", Message("owner.password_set")))


def fields() -> dict[str, FormField]:
    return form_fields(in_force(box()), output_devices())


def forget_console_choices(upkeep: Upkeep) -> None:
    """For a reset: they would outrank the defaults in the new file."""
    defaults = to_builtins(Settings())
    del defaults["table_name"], defaults["cafe_name"]
    players = {"players": defaults.pop("players")}  # refused while someone sits beyond the last
    for settings in (defaults, players):
        with suppress(Refused):
            upkeep.runner.ask(Intent("settings", BOX, args={"settings": settings}))
