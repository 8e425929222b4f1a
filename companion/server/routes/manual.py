"""The manual, which the box serves because its Wi-Fi has no internet."""

from flask import Blueprint, Response, abort, request

from companion.server.text import manual
from companion.server.text.wording import language

from .side_pages import render_side_page

blueprint = Blueprint("manual", __name__)


@blueprint.get("/manual")
@blueprint.get("/manual/<path:name>")
def page(**_: str) -> Response:
    name = manual.source_at(request.path, language()) or abort(404)
    file = manual.sources()[name]
    if file.suffix in manual.FILE_TYPES:
        return Response(file.read_bytes(), mimetype=manual.FILE_TYPES[file.suffix])
    return render_side_page("manual/manual.html", page=manual.page(name))
