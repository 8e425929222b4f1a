"""Carrying games between boxes with a phone: a file to download, and one to upload."""

import io
from pathlib import Path

from flask import Blueprint, Response, current_app, redirect, request, send_file, url_for
from werkzeug.wrappers import Response as AnyResponse

from companion.league import LARGEST_ARCHIVE, Choices, Effect, write_archive
from companion.league.import_job import ImportJob
from companion.server.text.wording import language
from companion.server.uploads import takes_upload
from companion.store.dates import calendar_parts

from .common import league, render, require_manager, table_name, today

blueprint = Blueprint("transfer", __name__)
blueprint.before_request(require_manager)

_JOB = "secret_army_import"


@blueprint.get("/games.zip")
def download() -> Response:
    archive = io.BytesIO()
    write_archive(league(), archive)
    day = "{}-{:02}-{:02}".format(*calendar_parts(today(), language()))
    table = "".join(char if char.isalnum() else "-" for char in table_name())
    archive.seek(0)
    return send_file(
        archive,
        "application/zip",
        as_attachment=True,
        download_name="-".join(filter(None, ("secret-army", table, day))) + ".zip",
    )


@blueprint.get("/import")
def page() -> Response:
    state = _job().state
    return render("league/import.html", state=state, effects=Effect, limit=LARGEST_ARCHIVE)


@blueprint.post("/import")
@takes_upload(LARGEST_ARCHIVE, require_manager)
def upload(file: Path) -> AnyResponse:
    _job().preview(file)
    return redirect(url_for(".page"), 303)


@blueprint.post("/import/confirm")
def confirm() -> AnyResponse:
    form, state = request.form, _job().state
    similar = state.report.similar_names if state.report else {}
    same_as = {
        name: regulars[choice]
        for number, (name, regulars) in enumerate(similar.items())
        if (choice := form.get(f"n{number}", -1, type=int)) in range(len(regulars))
    }
    _job().confirm(form.get("token", ""), Choices(same_as, tuple(form.getlist("namesake"))))
    return redirect(url_for(".page"), 303)


@blueprint.post("/import/cancel")
def cancel() -> AnyResponse:
    _job().cancel()
    return redirect(url_for(".page"), 303)


def _job() -> ImportJob:
    job: ImportJob = current_app.extensions.setdefault(_JOB, ImportJob(league()))
    return job
