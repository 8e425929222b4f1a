"""Update: one uploaded file, checked, the password again, and a restart into the new release."""

from pathlib import Path

from flask import Blueprint, url_for
from werkzeug import Response

from companion.admin.health import update_state
from companion.admin.jobs import Job
from companion.admin.messages import Message, Problem
from companion.admin.system import LARGEST_UPDATE, SystemRefused
from companion.admin.update_file import Release, repack_update

from .frame import (
    ask_password_again,
    box,
    go,
    owner_upload,
    require_ticket,
    show,
    show_again,
    start_job,
    system_problem,
)

blueprint = Blueprint("owner_update", __name__)


@blueprint.get("/update")
def page() -> Response:
    state = update_state(box())
    live = url_for(".page") if state and state.waiting else None
    return show("update", state=state, limit=LARGEST_UPDATE, live=live)


@blueprint.post("/update/file")
@owner_upload(LARGEST_UPDATE)
def upload(file: Path) -> Response:
    if not box().system.is_box:
        raise Problem("owner_system.not_a_box")
    owner, release = box().owner, repack_update(file)
    try:
        box().system.check_update(release.file)
    except SystemRefused:
        release.file.unlink()
        raise
    if owner.update:
        owner.update.file.unlink(missing_ok=True)
    owner.update = release
    return go(".confirmation")


@blueprint.get("/update/confirm")
def confirmation() -> Response:
    return show("update_confirm", release=release) if (release := _sent()) else go(".page")


@blueprint.post("/update/confirm")
def install() -> Response:
    upkeep, release = box(), _sent()
    if not release:
        return go(".page")
    try:
        require_ticket(release.ticket)
        ask_password_again()
    except Problem as problem:
        return show_again("update_confirm", problem, release=release)
    away = url_for("owner.away", run=upkeep.run_id, then=url_for(".page"))

    def run(job: Job) -> str:
        try:
            upkeep.system.install_update(release.file, job.advance)
        except SystemRefused as refusal:
            raise system_problem(refusal) from None
        finally:
            release.file.unlink(missing_ok=True)
        upkeep.leave("update")
        return away

    return start_job(Message("owner_update.unpacking"), run, url_for(".page"), "update")


def _sent() -> Release | None:
    release = box().owner.update
    return release if release and release.file.exists() else None
