"""The first set-up: the password, and then five pages in order. Its place survives a power cut."""

from contextlib import suppress
from pathlib import Path

from flask import Blueprint, redirect, request, url_for
from msgspec import Struct
from werkzeug import Response

from companion.admin.messages import Message, Problem
from companion.admin.settings_in_force import change

from .frame import box, go, leave, show, show_again
from .settings import fields
from .settings_form import changes_in

blueprint = Blueprint("owner_setup", __name__)

STEP_FILE = "owner.setup"


class Step(Struct, frozen=True):
    name: str
    endpoint: str


STEPS = (
    Step("name", "owner_setup.name"),
    Step("network", "owner_network.page"),
    Step("pads", "owner_setup.pads"),
    Step("self_test", "owner_self_test.page"),
    Step("cards", "owner_cards.page"),
)


def begin() -> None:
    _go_to(0)


def current() -> Step | None:
    with suppress(OSError, ValueError):
        name = _file().read_text("ascii")
        return next((step for step in STEPS if step.name == name), None)
    return None


def after(name: str) -> str | None:
    """If the set-up is at this step, move it on, and give the next step's path."""
    step = current()
    return _go_to(STEPS.index(step) + 1) if step and step.name == name else None


@blueprint.app_context_processor
def _in_templates() -> dict[str, object]:
    step = current()
    if not step or request.method != "GET" or request.endpoint != step.endpoint:
        return {}
    # The password was the first.
    place = {"name": step.name, "number": STEPS.index(step) + 2, "count": len(STEPS) + 1}
    return {"setup": place}


@blueprint.get("/setup/name")
def name() -> Response:
    return show("setup_name", fields=fields())


@blueprint.get("/setup/pads")
def pads() -> Response:
    return show("setup_pads", fields=fields())


@blueprint.post("/setup/<any(name, pads):step>")
def save(step: str) -> Response:
    try:
        changes = changes_in(request.form, fields())
        restarts = bool(changes) and change(box(), changes)
    except Problem as problem:
        return show_again(f"setup_{step}", problem, fields=fields())
    then = after(step) or "/owner"
    return leave("restart", then) if restarts else redirect(then, 303)


@blueprint.post("/setup")
def move() -> Response:
    step = current()
    if step and step.name == request.form.get("step"):  # a doubled tap moves one step
        if test := box().owner.self_test:
            test.stop()
        _go_to(STEPS.index(step) + (-1 if request.form.get("to") == "back" else 1))
    return go("signing_in.door", None if current() else Message("owner_setup.done"))


def _go_to(index: int) -> str:
    if index == len(STEPS):
        _file().unlink(missing_ok=True)
        return "/owner"
    step = STEPS[max(index, 0)]
    _file().write_text(step.name, "ascii")
    return url_for(step.endpoint)


def _file() -> Path:
    return box().config.data_dir / STEP_FILE
