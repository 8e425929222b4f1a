"""The café's logo and music, which anyone in the room sees and hears."""

from flask import Blueprint, abort, send_file
from werkzeug import Response

from companion.server import context

blueprint = Blueprint("cafe", __name__)


@blueprint.app_template_global()
def has_logo() -> bool:
    file = context.services().logo
    return bool(file and file.is_file())


@blueprint.app_template_global()
def cafe_name() -> str:
    return context.snapshot().overview.settings.cafe_name


@blueprint.get("/logo.png")
def logo() -> Response:
    file = context.services().logo
    return send_file(file) if file and has_logo() else Response(status=204)


@blueprint.get("/api/music/<scene>.wav")
def music(scene: str) -> Response:
    file = context.services().music(scene) or abort(404)
    return send_file(file, "audio/wav")
