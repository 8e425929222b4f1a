"""Changing the table's settings."""

from companion.reading.declaring import Reach, offered, value_at
from companion.table.core import (
    Cue,
    Draft,
    Input,
    Occupant,
    Refused,
    Request,
    SenderKind,
    Settings,
    intent,
    read_settings,
)
from companion.table.seating import put

AUDIBLE = 30

_FIXED_IN_GAME = offered(Settings).keys() - offered(Settings, Reach.IN_GAME).keys()


@intent("settings", SenderKind.BOX, SenderKind.CONSOLE, needs=("settings",))
def change_settings(draft: Draft, request: Request) -> None:
    evening, old = draft.evening, draft.evening.settings
    new = read_settings(request.args["settings"], old)
    if evening.in_game and any(value_at(new, key) != value_at(old, key) for key in _FIXED_IN_GAME):
        raise Refused("not_now")
    if evening.in_game and not evening.console_trusted and new.volume < min(old.volume, AUDIBLE):
        raise Refused("forbidden")  # the table must be able to hear what this console does
    if new.moderated and not old.moderated:
        draft.tell(Cue("secrets_given"))
        draft.firm = True
    removed = range(new.players + 1, old.players + 1)
    if any(map(evening.is_taken, removed)):
        raise Refused("seat_in_use")
    to_scan = new.input is Input.PHONES and old.input is not Input.PHONES
    for seat in evening.chairs if to_scan else removed:
        if not evening.is_taken(seat):
            put(draft, seat, Occupant())
    evening.settings = new


@intent("settings_filed", SenderKind.BOX, needs=("settings",))
def note_filed(draft: Draft, request: Request) -> None:
    """The settings file now says this, so at the next start any difference is an edit of it."""
    draft.evening.configured = read_settings(request.args["settings"], Settings())
