"""Backup, restore and reset. The commands of the same names call the same code."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from flask import Blueprint, request, send_file, url_for
from msgspec.structs import replace
from werkzeug import Response

from companion.admin import backups
from companion.admin.backup_reminder import last_backup, note_backup
from companion.admin.backups import LARGEST_BACKUP, About, Copy, open_backup, write_backup
from companion.admin.config import WiFi
from companion.admin.health import network_state
from companion.admin.jobs import Job
from companion.admin.lock import Work
from companion.admin.messages import Message, Problem
from companion.server.uploads import uploads_folder
from companion.store.upkeep_lock import restore_is_pending
from companion.table import StorageError, log_failure

from . import setup
from .frame import (
    ask_password_again,
    box,
    go,
    owner_upload,
    require_ticket,
    show,
    show_again,
    start_job,
    today,
)
from .settings import forget_console_choices

blueprint = Blueprint("owner_backup", __name__)

IN_MEMORY = Path("/dev/shm")


@blueprint.get("/backup")
def page() -> Response:
    folder = box().config.data_dir
    return show(
        "backup",
        last=last_backup(folder, today()),
        made=_made(),
        waiting=backups.unpacked(folder),
        copies=backups.list_copies(folder),
        limit=LARGEST_BACKUP,
    )


@blueprint.post("/backup")
def make() -> Response:
    upkeep, day, ready = box(), today(), url_for(".ready")
    owner, folders = upkeep.owner, []
    with suppress(OSError):
        folders.append(uploads_folder())

    def run(job: Job) -> str:
        # A full or read-only card is the very time for a backup.
        for folder in (*folders, IN_MEMORY):
            owner.drop_backup()
            try:
                owner.backup = Path(mkdtemp(prefix="secret-army-", dir=folder), "backup.zip")
                write_backup(upkeep.config, upkeep.config_file, owner.backup, day, job.advance)
                return ready
            except (StorageError, OSError) as error:
                log_failure("a backup", error)
        owner.drop_backup()
        raise Problem("owner_backup.cannot_make")

    return start_job(Message("owner_backup.making"), run, url_for(".page"))


@blueprint.get("/backup/ready")
def ready() -> Response:
    if not (file := _made()):
        return go(".page")
    about = _about(file)
    return show(
        "backup_ready",
        about=about,
        name=_file_name(about),
        ticket=file.parent.name,
        kilobytes=file.stat().st_size // 1024 + 1,
    )


@blueprint.get("/backup/file")
def download() -> Response:
    box().require_no_game()
    return _send(_named_backup())


@blueprint.post("/backup/received")
def received() -> Response:
    """Only this counts as a backup: a browser may hold a download back, and the box cannot tell."""
    about = _about(_named_backup())
    note_backup(box().config.data_dir, about.made, whole=not about.lacks)
    box().owner.drop_backup()
    return go(".page", Message("owner_backup.counted"))


@blueprint.post("/restore/file")
@owner_upload(LARGEST_BACKUP)
def upload(file: Path) -> Response:
    upkeep, confirm = box(), url_for(".confirmation")
    file = file.replace(file.with_suffix(".zip"))  # or it would go when this request ends

    def run(job: Job) -> str:
        try:
            backups.unpack_backup(file, upkeep.config, upkeep.config_file, job.advance)
        finally:
            file.unlink(missing_ok=True)
        return confirm

    try:
        return start_job(Message("owner_backup.checking"), run, url_for(".page"))
    except Problem:
        file.unlink()
        raise


@blueprint.get("/restore")
def confirmation() -> Response:
    waiting = backups.unpacked(box().config.data_dir)
    return show("restore", waiting=waiting) if waiting else go(".page")


@blueprint.post("/restore")
def restore() -> Response:
    folder = box().config.data_dir
    with box().doing("restore"):
        if not (waiting := backups.unpacked(folder)):
            return go(".page")
        try:
            require_ticket(waiting.ticket)
            ask_password_again()
        except Problem as problem:
            return show_again("restore", problem, waiting=waiting)
        about = waiting.about
        return _replace(
            "restore",
            then=setup.after("name"),
            decided=lambda: note_backup(folder, about.made, whole=not about.lacks),
        )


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
    return _replace(
        "reset",
        unpack=lambda _: backups.unpack_defaults(config, upkeep.config_file, everything=everything),
        decided=lambda: None if everything else forget_console_choices(upkeep),
    )


@blueprint.get("/backup/replaced/<int:number>")
def replaced(number: int) -> Response:
    return show("replaced", copy=_copy(number))


@blueprint.get("/backup/replaced/<int:number>/file")
def download_replaced(number: int) -> Response:
    box().require_idle()
    return _send(
        backups.copy_as_backup(box().config.data_dir, box().config_file, _copy(number), today())
    )


@blueprint.post("/backup/replaced/<int:number>/<any(restore, delete):act>")
def act_on_replaced(number: int, act: str) -> Response:
    upkeep, day = box(), today()
    upkeep.require_idle()
    copy = _copy(number)
    try:
        ask_password_again()
    except Problem as problem:
        return show_again("replaced", problem, copy=copy)
    if act == "delete":
        backups.delete_copy(upkeep.config.data_dir, number)
        return go(".page", Message("owner_backup.deleted"))
    return _replace(
        "restore",
        unpack=lambda job: backups.unpack_copy(
            copy, upkeep.config, upkeep.config_file, day, job.advance
        ),
    )


def _replace(
    work: Work,
    *,
    unpack: Callable[[Job], object] = lambda _: None,
    decided: Callable[[], object] = lambda: None,
    then: str | None = None,
) -> Response:
    """Start a job that puts what is unpacked in the place of the box's data."""
    upkeep, day = box(), today()
    away = url_for("owner.away", run=upkeep.run_id, then=then or url_for("owner_health.page"))

    def run(job: Job) -> str:
        unpack(job)
        try:
            backups.commit(upkeep.config, upkeep.config_file, day, job.advance)
            decided()
        finally:
            if restore_is_pending(upkeep.config.data_dir):  # whatever has failed since
                upkeep.leave("restart")
        return away

    return start_job(Message("owner_backup.keeping"), run, url_for(".page"), work)


def _made() -> Path | None:
    file = box().owner.backup
    return file if file and file.exists() else None


def _named_backup() -> Path:
    if not (file := _made()):
        raise Problem("owner_backup.gone")
    require_ticket(file.parent.name)
    return file


def _copy(number: int) -> Copy:
    for copy in backups.list_copies(box().config.data_dir):
        if copy.number == number:
            return copy
    raise Problem("owner_backup.gone")


def _about(file: Path) -> About:
    with open_backup(file) as (_, about):
        return about


def _file_name(about: About) -> str:
    """One that lacks something must not be saved over that day's whole one."""
    return f"secret-army-backup-{about.made}{'-partial' if about.lacks else ''}.zip"


def _send(file: Path) -> Response:
    name = _file_name(_about(file))
    reply = send_file(file, "application/zip", as_attachment=True, download_name=name)
    del reply.headers["Cache-Control"]
    return reply
