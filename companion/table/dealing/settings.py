"""Changing the table's settings."""

from dataclasses import replace

from companion.table.core import (
    Cue,
    Draft,
    Input,
    Occupant,
    Refused,
    Request,
    SenderKind,
    intent,
    read_settings,
)
from companion.table.seating import put

AUDIBLE = 30


@intent("settings", SenderKind.BOX, SenderKind.CONSOLE, needs=("settings",))
def change_settings(draft: Draft, request: Request) -> None:
    evening, old = draft.evening, draft.evening.settings
    new = read_settings(request.args["settings"], old)
    if evening.in_game and replace(new, lang=old.lang, volume=old.volume) != old:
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
