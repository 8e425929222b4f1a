"""The café's own name, logo and music."""

from pathlib import Path

from flask import Blueprint, request, url_for
from werkzeug import Response

from companion.admin.messages import Message, Problem
from companion.admin.settings_in_force import change
from companion.store import logo_file, plain_errors
from companion.voice.audio import LARGEST_BYTES, SCENES, Unusable
from companion.voice.clips import own_music
from companion.voice.recording import LONGEST_MUSIC_SECONDS, take_music

from .frame import box, go, owner_upload, show, show_again
from .settings import fields
from .settings_form import changes_in
from .voice import in_background

blueprint = Blueprint("owner_cafe", __name__)

LARGEST_LOGO = 20 * 1024 * 1024

_MUSIC = f"/cafe/music/<any({', '.join(SCENES)}):scene>"
_MINUTES = LONGEST_MUSIC_SECONDS // 60


@blueprint.get("/cafe")
def page() -> Response:
    return show("cafe", 200, **_shown())


@blueprint.post("/cafe")
def save() -> Response:
    try:
        if changes := changes_in(request.form, fields()):
            change(box(), changes)
    except Problem as problem:
        return show_again("cafe", problem, **_shown())
    return go(".page", Message("owner_settings.saved" if changes else "owner_settings.unchanged"))


@blueprint.post("/cafe/logo")
@owner_upload(LARGEST_LOGO)
def take_logo(upload: Path) -> Response:
    from companion.admin.logo import save_logo  # Pillow is slow to load, and nothing else needs it

    save_logo(upload, logo_file(box().config.data_dir))
    return _tell_screens(Message("owner_cafe.logo_saved"))


@blueprint.post("/cafe/logo/remove")
def remove_logo() -> Response:
    box().require_idle()
    with plain_errors(folder := box().config.data_dir):
        logo_file(folder).unlink(missing_ok=True)
    return _tell_screens(Message("owner_cafe.logo_removed"))


@blueprint.post(_MUSIC)
@owner_upload(LARGEST_BYTES)
def take(upload: Path, scene: str) -> Response:
    folder, owner = box().config.data_dir, box().owner

    def work(file: Path) -> None:
        try:
            take_music(folder, scene, file)
        except Unusable as refusal:
            raise _problem(refusal) from None
        owner.news = Message("owner_cafe.music_saved")

    return in_background(upload, work, url_for(".page"))


@blueprint.post(f"{_MUSIC}/remove")
def remove(scene: str) -> Response:
    box().require_idle()
    with plain_errors(folder := box().config.data_dir):
        own_music(folder, scene).unlink(missing_ok=True)
    return go(".page", Message("owner_cafe.music_removed"))


def _tell_screens(news: Message) -> Response:
    """A table screen asks for the logo again when the box has reopened."""
    box().leave("restart", news)
    return go("owner.away", run=box().run_id, then=url_for(".page"))


def _problem(refusal: Unusable) -> Problem:
    if refusal.reason in ("too_long", "silent"):  # the voice's words speak of a line and a phone
        return Problem(f"owner_cafe.{refusal.reason}", minutes=_MINUTES)
    return Problem(f"owner_voice.{refusal.reason}")


def _shown() -> dict[str, object]:
    folder = box().config.data_dir
    return {
        "fields": fields(),
        "logo": _stamp(logo_file(folder)),
        "music": {scene: _stamp(own_music(folder, scene)) for scene in SCENES},
        "minutes": _MINUTES,
        "logo_limit": LARGEST_LOGO,
        "music_limit": LARGEST_BYTES,
    }


def _stamp(file: Path) -> int:
    """0 if there is none. It goes in the file's address, so that no browser shows the old one."""
    return file.stat().st_mtime_ns if file.is_file() else 0
