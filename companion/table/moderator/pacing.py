"""The moderator takes the pace of the game into his own hands."""

from companion.table.core.draft import Draft
from companion.table.core.step import IN_PLAY, Kind
from companion.table.intents.dispatch import Refused, Request, SenderKind, intent


@intent("narrate", SenderKind.CONSOLE, needs=("on",))
def narrate(draft: Draft, request: Request) -> None:
    evening, on = draft.evening, request.args["on"].flag()
    if not evening.console_trusted:
        raise Refused("forbidden")
    if on != evening.narrated:
        evening.narrated = on
        if evening.step.kind in IN_PLAY and not evening.paused:
            draft.restate()


@intent("hold_window", SenderKind.CONSOLE, during={Kind.DOCTOR, Kind.BALLOT}, names_step=True)
def hold_window(draft: Draft, request: Request) -> None:
    """He needs longer to enter the hands, so this window lasts until his Next."""
    if not draft.evening.console_trusted:
        raise Refused("forbidden")
    if draft.evening.live.window.ended is not None:
        raise Refused("stale")
    draft.evening.timer = None
