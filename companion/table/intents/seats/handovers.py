"""Moving a seat to another browser, or lending it one. With no moderator the seat can object."""

from msgspec import structs
from msgspec.structs import replace

from companion.rules import Substitution
from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.evening import Evening, Handover, Occupant
from companion.table.flow.loans import lend
from companion.table.intents.dispatch import Refused, Request, SenderKind, intent, read_seat
from companion.table.views.public import eyes_closed

from .seating import check_name, matches, put, read_name

OBJECTION_SECONDS = 20  # from when the announcement begins
LINK_SECONDS = 300

_QUESTIONS = {"move": "move_asked", "lend": "lend_asked", "secrets": "secrets_asked"}


def handover_for(evening: Evening, token: str) -> Handover | None:
    links = (link for link in evening.live.handovers if link.open)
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
    if eyes_closed(evening) and not at_once:
        raise Refused("not_now")
    until = max(draft.now, evening.live.speech.ends) + OBJECTION_SECONDS
    handover = Handover(kind, seat, draft.chance.token(), name, until)
    _keep(draft, [other for other in evening.live.handovers if other.seat != seat] + [handover])
    if at_once:
        _grant(draft, handover)
    else:
        draft.insist(Cue(_QUESTIONS[kind], seat))


def _keep(draft: Draft, handovers: list[Handover]) -> None:
    draft.change_live(handovers=tuple(handovers))


def _grant(draft: Draft, handover: Handover) -> None:
    evening, seat = draft.evening, handover.seat
    rest = [other for other in evening.live.handovers if other is not handover]
    if not seat:
        draft.change_access(trusted=True)
        draft.insist(Cue("secrets_given"))
        _keep(draft, rest)
        return
    _keep(draft, [*rest, structs.replace(handover, open=True, until=draft.now + LINK_SECONDS)])


def _substitute(draft: Draft, seat: int, name: str, browser: str) -> None:
    check_name(draft.evening, seat, name)  # another seat may have taken it meanwhile
    put(draft, seat, Occupant(name, browser, confirmed=True))
    draft.insist(draft.call("substitute", seat))
    if draft.evening.in_game:
        sheet = draft.evening.dealt.sheet
        place = sheet.place(seat)
        change = Substitution(place, len(sheet.moves), sheet.names[place - 1])
        changes = (*sheet.substitutions, change)
        names = (*sheet.names[: place - 1], name, *sheet.names[place:])
        draft.change_play(sheet=replace(sheet, names=names, substitutions=changes))


@intent("object", SenderKind.SEAT)
def object_to(draft: Draft, request: Request) -> None:
    handovers = draft.evening.live.handovers
    rest = [other for other in handovers if other.seat not in (request.seat, None)]
    if len(rest) == len(handovers):
        raise Refused("not_now")
    _keep(draft, rest)
    draft.insist(Cue("request_cancelled"))


@intent("cancel_handover", SenderKind.CONSOLE, takes=("seat",))
def cancel_handover(draft: Draft, request: Request) -> None:
    """One seat's code; with no seat, the console's request for the secrets."""
    seat = read_seat(draft.evening, request.args["seat"]) if "seat" in request.args else None
    _keep(draft, [other for other in draft.evening.live.handovers if other.seat != seat])


@intent("take_seat", SenderKind.VISITOR, needs=("token",))
def take_seat(draft: Draft, request: Request) -> None:
    evening, browser = draft.evening, request.browser
    handover = handover_for(evening, request.args["token"].text())
    if not handover or not handover.seat or not browser:
        raise Refused("bad_link")
    seat, held = handover.seat, evening.occupant(handover.seat)
    _keep(draft, [other for other in evening.live.handovers if other is not handover])
    if handover.kind == "lend":
        if held.browser != browser or browser in evening.access.lent:
            lend(draft, browser, seat)
            draft.insist(Cue("seat_lent", seat))
    elif any(evening.occupant(s).browser == browser for s in evening.numbers if s != seat):
        raise Refused("already_seated")
    elif handover.name:
        _substitute(draft, seat, handover.name, browser)
    else:
        put(draft, seat, structs.replace(held, browser=browser, confirmed=True, bot=False))
        draft.insist(Cue("seat_moved", seat))


@intent("seat_substitute", SenderKind.CONSOLE, needs=("seat",))
def seat_substitute(draft: Draft, request: Request) -> None:
    """A substitute who has no phone to claim the seat with."""
    links = (link for link in draft.evening.live.handovers if link.open)
    name = next((link.name for link in links if link.seat == request.seat), None)
    if not name:
        raise Refused("not_now")
    _substitute(draft, request.seat, name, "")


def pass_time(draft: Draft) -> None:
    """Grant what nobody objected to, and forget links whose time is up."""
    live, now = draft.evening.live, draft.now
    _keep(draft, [link for link in live.handovers if now < link.until])
    for handover in live.handovers:
        # Nobody can object with eyes shut, so a request that ran into them lapses.
        if not handover.open and now >= handover.until and not eyes_closed(draft.evening):
            _grant(draft, handover)
