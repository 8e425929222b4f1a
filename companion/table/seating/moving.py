"""Moving a seat to another browser, or lending it one. With no moderator the seat can object."""

from msgspec.structs import replace

from companion.table.core import (
    Cue,
    Draft,
    Evening,
    Refused,
    Request,
    SenderKind,
    intent,
    matches,
    read_seat,
)
from companion.table.lending import lend

from .seats import Handover, Handovers, drop_handover, put, read_name
from .substitutes import substitute

OBJECTION_SECONDS = 20  # from when the announcement begins
LINK_SECONDS = 300

_QUESTIONS = {"move": "move_asked", "lend": "lend_asked", "secrets": "secrets_asked"}


def handovers(evening: Evening) -> tuple[Handover, ...]:
    return evening.part(Handovers).all


def handover_for(evening: Evening, token: str) -> Handover | None:
    links = (link for link in handovers(evening) if link.open)
    return next((link for link in links if matches(token, link.token)), None)


@intent("move_seat", SenderKind.CONSOLE, needs=("seat",), takes=("name",))
def move_seat(draft: Draft, request: Request) -> None:
    """With a name, the seat goes to a substitute once they claim it."""
    written = request.args.get("name")
    name = read_name(draft.evening, request.seat, written) if written else ""
    _begin(draft, "move", request.seat, name or None)


@intent("lend_seat", SenderKind.CONSOLE, needs=("seat",))
def lend_seat(draft: Draft, request: Request) -> None:
    _begin(draft, "lend", request.seat)


@intent("ask_secrets", SenderKind.CONSOLE)
def ask_secrets(draft: Draft, request: Request) -> None:
    if not draft.evening.moderated or draft.evening.access.trusted:
        raise Refused("not_now")
    _begin(draft, "secrets", None)


def _begin(draft: Draft, kind: str, seat: int | None, name: str | None = None) -> None:
    evening = draft.evening
    at_once = evening.console_trusted or not evening.in_game
    if evening.eyes_closed and not at_once:
        raise Refused("not_now")
    until = max(draft.now, evening.live.speech.ends) + OBJECTION_SECONDS
    handover = Handover(kind, seat, draft.chance.token(), name, until)
    _keep(draft, handover)
    if at_once:
        _grant(draft, handover)
    else:
        draft.insist(Cue(_QUESTIONS[kind], seat))


def _keep(draft: Draft, handover: Handover) -> None:
    drop_handover(draft, handover.seat)
    draft.keep(Handovers((*handovers(draft.evening), handover)))


def _grant(draft: Draft, handover: Handover) -> None:
    if handover.seat:
        _keep(draft, replace(handover, open=True, until=draft.now + LINK_SECONDS))
    else:
        drop_handover(draft, None)
        draft.change_access(trusted=True)
        draft.insist(Cue("secrets_given"))


@intent("object", SenderKind.SEAT)
def object_to(draft: Draft, request: Request) -> None:
    if not any(other.seat in (request.seat, None) for other in handovers(draft.evening)):
        raise Refused("not_now")
    drop_handover(draft, request.seat)
    drop_handover(draft, None)
    draft.insist(Cue("request_cancelled"))


@intent("cancel_handover", SenderKind.CONSOLE, takes=("seat",))
def cancel_handover(draft: Draft, request: Request) -> None:
    """One seat's code; with no seat, the console's request for the secrets."""
    seat = read_seat(draft.evening, request.args["seat"]) if "seat" in request.args else None
    drop_handover(draft, seat)


@intent("take_seat", SenderKind.VISITOR, needs=("token",))
def take_seat(draft: Draft, request: Request) -> None:
    evening, browser = draft.evening, request.browser
    handover = handover_for(evening, request.args["token"].text())
    if not handover or not handover.seat or not browser:
        raise Refused("bad_link")
    seat, held = handover.seat, evening.occupant(handover.seat)
    drop_handover(draft, seat)
    if handover.kind == "lend":
        if held.browser != browser or browser in evening.access.lent:
            lend(draft, browser, seat)
            draft.insist(Cue("seat_lent", seat))
    elif any(evening.occupant(s).browser == browser for s in evening.numbers if s != seat):
        raise Refused("already_seated")
    elif handover.name:
        substitute(draft, seat, handover.name, browser)
    else:
        put(draft, seat, replace(held, browser=browser, confirmed=True, bot=False))
        draft.insist(Cue("seat_moved", seat))


@intent("seat_substitute", SenderKind.CONSOLE, needs=("seat",))
def seat_substitute(draft: Draft, request: Request) -> None:
    """A substitute who has no phone to claim the seat with."""
    links = (link for link in handovers(draft.evening) if link.open)
    name = next((link.name for link in links if link.seat == request.seat), None)
    if not name:
        raise Refused("not_now")
    substitute(draft, request.seat, name, "")


def pass_time(draft: Draft) -> None:
    """Grant what nobody objected to, and forget links whose time is up."""
    for handover in (it for it in handovers(draft.evening) if draft.now >= it.until):
        drop_handover(draft, handover.seat)
        # Nobody can object with eyes shut, so a request that ran into them lapses.
        if not handover.open and not draft.evening.eyes_closed:
            _grant(draft, handover)
