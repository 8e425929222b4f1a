"""Every failure becomes a clear reply: JSON under /api, a page elsewhere."""

from urllib.parse import quote, urlencode

from flask import Flask, Response, current_app, redirect, render_template, request
from jinja2 import TemplateNotFound
from werkzeug import Response as AnyResponse
from werkzeug.exceptions import HTTPException, NotFound

from companion.reading import BadInput
from companion.table import REFUSALS, Refused, log_failure

from .transport.view_encoder import to_json

_STATUSES = {
    "bad_request": 400,
    "forbidden": 403,
    "bad_link": 403,
    "not_saved": 503,
    "fault": 503,
    "busy": 503,
}
_CODES = {
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    413: "too_large",
    421: "wrong_host",
    429: "too_many",
    503: "busy",
}


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _answer)


def _meant_address() -> str | None:
    """The page that was typed with a capital, or with a slash or a full stop after it."""
    page, slash, rest = request.path.strip("/. ").partition("/")
    path = f"/{page.lower()}{slash}{rest}"  # a link's token keeps its case
    if path == request.path or not current_app.url_map.bind("").test(path, "GET"):
        return None
    query = urlencode(list(request.args.items(multi=True)))
    return quote(path) + (f"?{query}" if query else "")


def _answer(error: Exception) -> AnyResponse:
    mistyped = isinstance(error, NotFound) and request.method in ("GET", "HEAD")
    if mistyped and (meant := _meant_address()):
        return redirect(meant)
    if isinstance(error, Refused):
        return _reply(_STATUSES.get(error.code, 409), error.code, str(error))
    if isinstance(error, BadInput):
        return _reply(400, "bad_request", str(error))
    if isinstance(error, HTTPException) and error.code:
        code = _CODES.get(error.code, "bad_request")
        reply = _reply(error.code, code, error.description or error.name)
        reply.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
        return reply
    log_failure(f"the route {request.endpoint}", error)
    return _reply(503, "fault", REFUSALS["fault"])


def _reply(status: int, code: str, message: str) -> Response:
    if request.path.startswith("/api/") or request.is_json:
        body = to_json({"error": {"code": code, "message": message}})
        return Response(body, status, mimetype="application/json")
    try:
        page = render_template("door/error.html", status=status, code=code, message=message)
    except TemplateNotFound:
        return Response(message, status, mimetype="text/plain")
    except Exception as error:
        log_failure("the error page", error)
        return Response(message, status, mimetype="text/plain")
    return Response(page, status)
