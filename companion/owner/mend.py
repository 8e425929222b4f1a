"""Mending the settings' mistakes: each is named, and nothing else is touched."""

import hashlib
from typing import Any

from flask import Blueprint, request, url_for
from werkzeug import Response

from companion.admin import settings_in_force
from companion.admin.config_mending import Mending
from companion.admin.health import of_mistake
from companion.admin.messages import Message, Problem

from .frame import box, go, leave, show, show_again
from .settings import fields
from .settings_form import FormField

blueprint = Blueprint("owner_mend", __name__)


@blueprint.get("/mend")
def page() -> Response:
    cure = settings_in_force.needed_mending(box())
    return show("mend", **_form(cure)) if cure.is_needed else go("owner_health.page")


@blueprint.post("/mend")
def mend() -> Response:
    cure, form = settings_in_force.needed_mending(box()), request.form
    if not cure.is_needed:
        return go("owner_health.page")
    try:
        if form.get("cure") != _name(cure):
            raise Problem("owner_mend.changed")
        asked = _asked(cure).items()
        chosen = {key: field.read(form[key]) for key, field in asked if key in form}
        settings_in_force.mend(box(), chosen)
    except Problem as problem:
        return show_again("mend", problem, **_form(cure))
    return leave("restart", url_for("owner_health.page"), Message("owner_mend.mended"))


def _form(cure: Mending) -> dict[str, Any]:
    return {"cure": cure, "name": _name(cure), "asked": _asked(cure), "named": of_mistake}


def _asked(cure: Mending) -> dict[str, FormField]:
    """The fields whose value is lost, and which the owner can choose anew."""
    lost = {mistake.key for mistake in cure.mistakes if mistake.cure == "left_out"}
    return {key: field for key, field in fields().items() if key in lost}


def _name(cure: Mending) -> str:
    """So that a yes is to the mistakes that were shown."""
    return hashlib.sha256(repr((cure.mistakes, cure.unreadable)).encode()).hexdigest()[:16]
