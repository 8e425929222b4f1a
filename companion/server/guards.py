"""What holds for every route, whoever adds it."""

import re

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden, MisdirectedRequest, RequestEntityTooLarge

from . import context
from .links import LINK_PATHS, is_link
from .uploads import upload_of_route

LARGEST_BODY = 64 * 1024

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data:; media-src 'self' blob: data:; manifest-src 'self'; font-src 'self'; "
        "form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Under no-referrer a browser would send our own requests with "Origin: null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}

# Addresses, and names that nobody can register: a name from public DNS may be pointed at the box
# by a stranger's page, which would then count as our own origin.
_LOCAL_HOST = re.compile(
    r"(\d+(\.\d+){3}|\[[\da-f:.]+\]|[\w-]+"
    r"|[\w.-]+\.(local|localhost|localdomain|lan|home|home\.arpa|internal|test|fritz\.box))"
    r"\.?(:\d+)?",
    re.ASCII | re.IGNORECASE,
)


def install(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.before_request(_check_request)
    app.after_request(_finish_reply)


def _check_request() -> None:
    environ = request.environ
    host = environ.get("HTTP_HOST", "localhost")
    if not _LOCAL_HOST.fullmatch(host) and not _is_configured(host):
        raise MisdirectedRequest("open the box by its IP address, or by the name in its settings")
    if _from_elsewhere(host):
        raise Forbidden("this request came from another site's page")
    if (request.content_length or 0) > LARGEST_BODY and not upload_of_route():
        raise RequestEntityTooLarge(f"a request may hold {LARGEST_BODY // 1024} kB at most")
    if request.method not in ("GET", "HEAD") and request.endpoint:
        context.named_browser()
    if request.path.startswith(LINK_PATHS):
        guesses, address = context.parts().guesses, request.remote_addr or ""
        guesses.admit(address)
        if not is_link(context.snapshot().permits, request.path):
            guesses.miss(address, request.path[3:])


def _is_configured(host: str) -> bool:
    address = context.snapshot().overview.conditions.get("address") or ""
    return bool(address) and host.lower().split(":")[0] == address.lower().split(":")[0]


def _from_elsewhere(host: str) -> bool:
    environ = request.environ
    if origin := environ.get("HTTP_ORIGIN"):
        return bool(origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}"))
    changes = request.method not in ("GET", "HEAD")
    return changes and environ.get("HTTP_SEC_FETCH_SITE", "none") not in ("none", "same-origin")


def _finish_reply(reply: Response) -> Response:
    static = request.endpoint == "static" and reply.status_code < 400
    if static and reply.mimetype != "image/svg+xml":  # not a document, so it needs no policy
        reply.headers["X-Content-Type-Options"] = "nosniff"
        return reply
    reply.headers.extend(HEADERS)
    if reply.status_code >= 400 and (request.content_length or 0) > LARGEST_BODY:
        reply.headers["Connection"] = "close"  # rather than read the rest
    if not static:
        reply.headers["Cache-Control"] = "no-store"
    return reply
