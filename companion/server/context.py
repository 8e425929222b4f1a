"""What a route may ask about the box, and about the browser that calls it."""

from flask import Flask, current_app, g, request

from companion.table import CONSOLE, Refused, Snapshot, TableRunner, View, Viewer

from .link_limit import WrongLinkLimit
from .services import Services
from .transport.presence import Presence
from .transport.receipts import Receipts
from .transport.streams import Streams
from .transport.view_encoder import ViewEncoder

EXTENSION = "secret_army"


class Parts:
    def __init__(
        self, runner: TableRunner, services: Services, phone_silence: float | None
    ) -> None:
        self.runner, self.services = runner, services
        self.encoder = ViewEncoder(runner.table.clock)
        self.streams = Streams(runner.table, self.encoder)
        self.presence = Presence(runner, phone_silence)
        self.receipts = Receipts(runner.table)
        self.guesses = WrongLinkLimit(runner.table.clock)


def parts(app: Flask | None = None) -> Parts:
    found: Parts = (app or current_app).extensions[EXTENSION]
    return found


def runner() -> TableRunner:
    return parts().runner


def services() -> Services:
    return parts().services


def snapshot() -> Snapshot:
    """One snapshot for the whole request, so that a viewer and its view cannot come from two."""
    if "snapshot" not in g:
        g.snapshot = runner().table.snapshot
    pinned: Snapshot = g.snapshot
    return pinned


def browser() -> str | None:
    """The name of the key that sealed this request. None if it came unsealed."""
    return request.remote_user or None


def named_browser() -> str:
    if named := browser():
        return named
    raise Refused("forbidden", "this request was not sealed")


def viewer(kind: str) -> Viewer | None:
    """What this browser is as "seat", "console" or "table"; None if it is no such thing."""
    return snapshot().permits.viewer(browser(), kind)


def view(kind: str) -> View:
    """Raises Refused, which is answered with 403."""
    held = viewer(kind)
    if held is None:
        raise Refused("forbidden")
    if kind == "console":
        enter_console()
    return snapshot().views[held]


def enter_console() -> None:
    """A console is handed to a moderator and goes round the table, so the owner is signed out."""
    services().sign_owner_out(named_browser())


def may_manage() -> bool:
    """Whether this browser is the console, or the owner has signed in on it."""
    return viewer("console") == CONSOLE or services().is_owner(browser() or "")


def base_url() -> str:
    """Where phones reach the box, with no slash at the end."""
    return f"http://{snapshot().overview.conditions.get('address') or request.host}"
