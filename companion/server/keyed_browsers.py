"""Opening a page in a browser that has a key.

A browser cannot seal the request for a page that it goes to. So one that says it has a key is sent
an empty page, whose script asks again under the seal.
"""

from contextlib import suppress

from flask import Flask, Response, g, render_template, request

from companion.table import BOX, Intent, Refused

from . import context

# It holds no secret and opens nothing. web/shared/seal.js sets it.
KEY_COOKIE = "has_key"
# Version 1 knew a browser by this cookie, and the journal may hold seats under it.
RELEASED_COOKIE = "secret_army"

_LONGEST_RELEASED = 64  # so that it cannot pass for the name of a key
_YEAR = 365 * 24 * 3600


def install(app: Flask) -> None:
    app.before_request(_send_opening_page)
    app.before_request(_move_from_cookie_to_key)
    app.after_request(_keep_cookies)


def _send_opening_page() -> str | None:
    goes_to_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    if not goes_to_page or context.browser() or request.endpoint in ("static", "api.health"):
        return None
    if KEY_COOKIE in request.cookies or RELEASED_COOKIE in request.cookies:
        return render_template("shared/opening.html")
    return None


def _move_from_cookie_to_key() -> None:
    """The first key to come with the cookie takes over what it held, and it then holds nothing."""
    cookie, browser = request.cookies.get(RELEASED_COOKIE, ""), context.browser()
    if browser and 0 < len(cookie) <= _LONGEST_RELEASED:
        with suppress(Refused):  # on a full disk it waits, and /owner must still open
            context.runner().ask(Intent("rekey", BOX, args={"old": cookie, "new": browser}))
            g.moved_to_key = True
        g.pop("snapshot", None)


def _keep_cookies(reply: Response) -> Response:
    if "moved_to_key" in g:
        reply.delete_cookie(RELEASED_COOKIE)
    if context.browser() and KEY_COOKIE in request.cookies and reply.mimetype == "text/html":
        # Safari keeps a cookie for only a week if a script has set it.
        reply.headers.add("Set-Cookie", f"{KEY_COOKIE}=1; Max-Age={_YEAR}; Path=/; SameSite=Lax")
    return reply
