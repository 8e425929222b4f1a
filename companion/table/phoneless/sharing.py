"""Asking for the shared phone, and choosing which phone it is."""

from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.equipment import needing_house_phone, not_ready, shares_phone
from companion.table.core.phones import shared_phone
from companion.table.core.settings import Input
from companion.table.core.step import IN_PLAY, Kind
from companion.table.flow.loans import change_sharing
from companion.table.intents.dispatch import Refused, Request, SenderKind, intent
from companion.table.views.public import eyes_closed


@intent("ask_papers", SenderKind.SEAT, during=IN_PLAY - {Kind.ROLES})
def ask_papers(draft: Draft, request: Request) -> None:
    """From the seat's own pad, so that nobody can ask in another's name."""
    evening = draft.evening
    if not needing_house_phone(evening, request.seat) or eyes_closed(evening):
        raise Refused("not_now")
    change_sharing(draft, due=tuple(dict.fromkeys((*evening.live.sharing.due, request.seat))))


@intent("show_papers", SenderKind.CONSOLE, during=IN_PLAY, needs=("seat",))
def show_papers(draft: Draft, request: Request) -> None:
    """A console that sees no secret may only change the order of a round that is due anyway."""
    evening, seat = draft.evening, request.seat
    going_round = evening.step.kind is Kind.ROLES and evening.settings.input is not Input.PHONES
    due_anyway = going_round and seat in not_ready(evening) and shares_phone(evening, seat)
    if not (evening.console_trusted or (due_anyway and not evening.paused)):
        raise Refused("forbidden")
    if eyes_closed(evening) or not shared_phone(evening):
        raise Refused("not_now")
    due = tuple(dict.fromkeys((seat, *evening.live.sharing.due)))
    change_sharing(draft, due=due, stopped=None if going_round else evening.live.sharing.stopped)


@intent("pass_phone", SenderKind.CONSOLE, during={Kind.ROLES, Kind.TALK}, names_step=True)
def pass_phone(draft: Draft, request: Request) -> None:
    """Send the phone on its way again, after it was handed back."""
    change_sharing(draft, stopped=None)


@intent("new_house_phone", SenderKind.CONSOLE)
def new_house_phone(draft: Draft, request: Request) -> None:
    """Drop the house phone, and make a link for another. Meanwhile the console's stands in."""
    evening = draft.evening
    if evening.in_game and evening.access.house:
        draft.insist(Cue("house_phone_paired"))
    # A console that sees no secret must not bring in a phone that the table has not seen.
    may_pair = evening.console_trusted or not evening.in_game
    draft.change_access(house="", house_key=draft.chance.token() if may_pair else "")
