"""Making the owner's phone the console, from which the cards are printed and a game is run."""

from flask import Blueprint, redirect, request
from werkzeug import Response

from companion.admin.messages import Problem
from companion.server import context
from companion.table import BOX, Intent, Sender, SenderKind

from .frame import box, show

blueprint = Blueprint("owner_cards", __name__)


@blueprint.get("/cards")
def page() -> Response:
    return show("cards")


@blueprint.post("/cards/console")
def become_console() -> Response:
    """The console's key is never shown, since it would open a later game's secrets."""
    upkeep = box()
    me = Sender(SenderKind.VISITOR, browser=context.named_browser())
    if upkeep.start_failure:
        raise Problem("owner.not_started")
    if upkeep.game_is_left_over:  # as by the box's button: said aloud, and with no secrets
        upkeep.runner.ask(Intent("open_pairing", BOX))
        upkeep.runner.ask(Intent("pair", me))
    else:
        upkeep.require_no_game()
        upkeep.runner.ask(
            Intent("pair", me, args={"key": upkeep.runner.table.snapshot.permits.console_key})
        )
    return redirect("/cards" if request.form.get("for") == "cards" else "/console", 303)
