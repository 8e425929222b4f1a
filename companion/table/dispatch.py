"""Who sent an intent, whether they may, and which handler takes it."""

from companion.reading import Field

from . import bot_seats, connections, dealing, detecting, lending, moderating, seating, teaching
from .core import (
    STEPS,
    Draft,
    Evening,
    Intent,
    Refused,
    Request,
    SecretQuestion,
    Sender,
    SenderKind,
    Spec,
    digest,
    intents_of,
    read_seat,
)

_FEATURES = (connections, lending, seating, bot_seats, dealing, teaching, moderating, detecting)
_AT_ANY_STEP = {
    name: spec
    for it in _FEATURES
    for owner in it.HANDLERS
    for name, spec in intents_of(owner).items()
}


def all_intents() -> dict[str, Spec]:
    of_steps = (intents_of(step) for step in STEPS.values())
    return {name: spec for specs in of_steps for name, spec in specs.items()} | _AT_ANY_STEP


def seat_of(evening: Evening, browser: str) -> int | None:
    """The seat that this browser shows: a borrowed one, its own, or none between the two."""
    return lending.seats_shown(evening).get(digest(browser))


def console_of(evening: Evening, browser: str) -> SenderKind | None:
    consoles = {
        evening.access.assistant: SenderKind.ASSISTANT,
        evening.access.console: SenderKind.CONSOLE,
    }
    mark = digest(browser)
    return None if mark in evening.access.lent else consoles.get(mark)


def carry_out(draft: Draft, sent: Intent) -> None:
    evening = draft.evening
    taken = intents_of(type(evening.step)).get(sent.name) or _AT_ANY_STEP.get(sent.name)
    spec = taken or all_intents()[Field(sent.name, place="intent").choice(all_intents())]
    by, seat = _identify(evening, sent.sender)
    for_seat = by is SenderKind.CONSOLE and by not in spec.by and SenderKind.SEAT in spec.by
    if not (by in spec.by or (for_seat and spec.names_step and evening.console_trusted)):
        raise Refused("forbidden")
    if spec.names_step and not _answers_this_step(evening, sent, by):
        raise Refused("stale")
    if not taken or evening.step.stage not in spec.during:
        raise Refused("not_now")
    needs = (*spec.needs, "seat") if for_seat else spec.needs
    args = Field(dict(sent.args)).table((*needs, *spec.takes), needs)
    if "seat" in needs:
        seat = read_seat(evening, args["seat"])
    if spec.trusted and not evening.console_trusted:
        raise Refused("forbidden")
    browser = digest(sent.sender.browser) if sent.sender.browser else ""
    at = draft.now if sent.at is None else min(sent.at, draft.now)
    spec.handle(draft, Request(by, seat, browser, args, at, sent.at is not None))


def _answers_this_step(evening: Evening, sent: Intent, by: SenderKind) -> bool:
    if sent.step == evening.step.id:
        return True
    if by is not SenderKind.SEAT or sent.at is None:
        return False
    # A slow press outlasts a pause. With eyes shut it answers what was heard, whatever was shown.
    blind = isinstance(evening.step, SecretQuestion) and sent.at >= evening.live.step_began
    return blind or 0 < evening.live.first_id <= (sent.step or 0) < evening.step.id


def _identify(evening: Evening, sender: Sender) -> tuple[SenderKind, int]:
    by: SenderKind | None = sender.kind
    seat = sender.seat
    if sender.browser is not None and sender.kind is SenderKind.SEAT:
        seat = seat_of(evening, sender.browser)
    elif sender.browser is not None and sender.kind is not SenderKind.VISITOR:
        by = console_of(evening, sender.browser)
    if by is None or (by is SenderKind.SEAT and seat not in evening.numbers):
        raise Refused("forbidden")
    return by, seat or 0
