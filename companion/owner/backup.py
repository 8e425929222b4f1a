"""Backup, restore and reset. The commands of the same names call the same code."""

import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from flask import Blueprint, request, send_file, url_for
from msgspec.structs import replace
from werkzeug import Response

from companion.admin import backups
from companion.admin.backup_reminder import last_backup, note_backup
from companion.admin.backups import LARGEST_BACKUP, write_backup
from companion.admin.config import WiFi
from companion.admin.health import network_state
from companion.admin.jobs import Job
from companion.admin.messages import Message, Problem
from companion.admin.upkeep import Owner
from companion.server.text.wording import language
from companion.server.uploads import uploads_folder
from companion.store.dates import day_text
from companion.table import StorageError, log_failure

from . import setup
from .frame import ask_password_again, box, go, owner_upload, show, show_again, start_job, today
from .settings import forget_console_choices

blueprint = Blueprint("owner_backup", __name__)

IN_MEMORY = Path("/dev/shm")


@blueprint.get("/backup")
def page() -> Response:
    folder = box().config.data_dir
    last, kept = last_backup(folder), backups.replaced_backup(folder)
    waiting = backups.unpacked(folder)
    return show(
        "backup", last=last and _day(last), kept=kept, waiting=waiting, limit=LARGEST_BACKUP
    )


@blueprint.post("/backup")
def make() -> Response:
    upkeep, day, ready = box(), today(), url_for(".ready")
    owner, folders = upkeep.owner, []
    with suppress(OSError):
        folders.append(uploads_folder())

    def work(job: Job) -> str:
        # A full or read-only card is the very time for a backup.
        for folder in (*folders, IN_MEMORY):
            _drop_made(owner)
            try:
                owner.backup = Path(mkdtemp(prefix="secret-army-", dir=folder), "backup.zip")
                write_backup(upkeep.config, upkeep.config_file, owner.backup, day, job.advance)
                return ready
            except (StorageError, OSError) as error:
                log_failure("a backup", error)
        _drop_made(owner)
        raise Problem("owner_backup.cannot_make")

    return start_job(Message("owner_backup.making"), work, url_for(".page"))


@blueprint.get("/backup/ready")
def ready() -> Response:
    if not (file := _made()):
        return go(".page")
    return show("backup_ready", kilobytes=file.stat().st_size // 1024 + 1)


@blueprint.get("/backup/file")
def download() -> Response:
    box().require_no_game()
    if not (file := _made()):
        return go(".page")
    note_backup(box().config.data_dir, today())
    return _send(file, f"secret-army-backup-{today()}.zip")


@blueprint.get("/backup/replaced")
def download_replaced() -> Response:
    box().require_no_game()
    kept = backups.replaced_backup(box().config.data_dir)
    return _send(kept, "secret-army-replaced.zip") if kept else go(".page")


@blueprint.post("/restore/file")
@owner_upload(LARGEST_BACKUP)
def upload(file: Path) -> Response:
    upkeep, confirm = box(), url_for(".confirmation")
    file = file.replace(uploads_folder() / "restore.zip")

    def work(job: Job) -> str:
        try:
            backups.unpack_backup(file, upkeep.config, upkeep.config_file, job.advance)
        finally:
            file.unlink(missing_ok=True)
        return confirm

    return start_job(Message("owner_backup.checking"), work, url_for(".page"))


@blueprint.get("/restore")
def confirmation() -> Response:
    return _confirm_restore(None)


@blueprint.post("/restore")
def restore() -> Response:
    try:
        ask_password_again()
    except Problem as problem:
        return _confirm_restore(problem)
    if not backups.unpacked(box().config.data_dir):
        return go(".page")
    then = setup.after("name") or url_for("owner_health.page")
    return _replace_with_unpacked(then)


@blueprint.get("/reset")
def reset_form() -> Response:
    return show("reset")


@blueprint.post("/reset")
def reset() -> Response:
    upkeep = box()
    upkeep.require_idle()
    try:
        ask_password_again()
    except Problem as problem:
        return show_again("reset", problem)
    everything = request.form.get("what") == "everything"
    config, state = upkeep.config, network_state(upkeep)
    if not config.wifi and state and (network := state.confirmed) and network.name:
        config = replace(config, wifi=WiFi(network.name, network.password))  # lost with the file
    backups.unpack_defaults(config, upkeep.config_file, everything=everything)
    then = url_for("owner_health.page")
    return _replace_with_unpacked(then, keeps_table=not everything)


def _confirm_restore(problem: Problem | None) -> Response:
    about = backups.unpacked(box().config.data_dir)
    if not about:
        return go(".page")
    values: dict[str, Any] = {"about": about, "made": _day(about.made)}
    return show_again("restore", problem, **values) if problem else show("restore", **values)


def _replace_with_unpacked(then: str, *, keeps_table: bool = False) -> Response:
    upkeep, day = box(), today()
    away = url_for("owner.away", run=upkeep.run_id, then=then)

    def work(job: Job) -> str:
        backups.commit(upkeep.config, upkeep.config_file, day, job.advance)
        if keeps_table:
            forget_console_choices(upkeep)
        upkeep.leave("restart")
        return away

    return start_job(Message("owner_backup.keeping"), work, url_for(".page"))


def _made() -> Path | None:
    file = box().owner.backup
    return file if file and file.exists() else None


def _drop_made(owner: Owner) -> None:
    if owner.backup:
        shutil.rmtree(owner.backup.parent, ignore_errors=True)


def _day(day: date) -> str:
    return day_text(day, language())


def _send(file: Path, name: str) -> Response:
    reply = send_file(file, "application/zip", as_attachment=True, download_name=name)
    del reply.headers["Cache-Control"]
    return reply
