"""What reaches the table from buttons, pads and browsers, and who may send what."""

from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct, field

from companion.reading import Field
from companion.rules import RULES
from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.evening import Evening
from companion.table.core.phones import seats_shown
from companion.table.core.step import WINDOWS, Kind

CONFIRM_SECONDS = 10

REFUSALS = RULES | {
    "bad_request": "the request is malformed",
    "forbidden": "this is not yours to do",
    "stale": "the table has moved on since this was sent",
    "not_now": "this cannot be done at this step",
    "paused": "the game is paused",
    "too_early": "this press came before the candidate was called",
    "not_saved": "the box cannot save, so nothing was done",
    "fault": "the box hit a fault, so nothing was done",
    "busy": "the box is too busy to answer",
    "bad_link": "this link is not valid, or no longer",
    "seat_taken": "another phone holds this seat",
    "already_seated": "this phone holds another seat",
    "game_running": "a game is under way, and a latecomer can only watch",
    "name_taken": "another player has this name; choose another",
    "name_unseen": "this name shows nothing; write one that can be read",
    "seat_in_use": "a seat past that number is taken; move or clear it first",
    "too_few": "a game needs at least eight players",
    "cards_needed": "with paper cards, the moderator enters who drew what",
    "wrong_cards": "these cards are not the cast for this many players",
    "target_needed": "the shooter must name a target, or the draw be undone",
    "window_open": "this step runs its full time",
    "invite_late": "an invitation comes before Speak, and in the turn's first 15 seconds",
    "answer_first": "the guest has been asked their role, and must answer before leaving",
    "offer_pending": "a gun has been offered or asked for: agree, decline or withdraw first",
    "nothing_to_undo": "there is nothing to undo",
    "not_pairing": "hold the box's Pause button for two seconds first",
}


class Refused(Exception):
    """Nothing was changed. `code` is a key of REFUSALS."""

    def __init__(self, code: str, message: str = "") -> None:
        super().__init__(message or REFUSALS[code])
        self.code = code


class SenderKind(StrEnum):
    BOX = "box"  # the moderator's buttons and pad, and the box's own parts
    SEAT = "seat"
    CONSOLE = "console"
    ASSISTANT = "assistant"
    VISITOR = "visitor"


class Sender(NamedTuple):
    """A device is believed. A browser says what it is, and the table checks that."""

    kind: SenderKind
    seat: int | None = None  # a pad's or a bot's
    browser: str | None = None  # the cookie


BOX = Sender(SenderKind.BOX)


class Intent(Struct, frozen=True):
    name: str
    sender: Sender
    step: int | None = None  # the id of the step that this answers
    args: Mapping[str, object] = field(default_factory=dict)
    at: float | None = None  # when the finger went down, as a page reckons the table's clock


class Request(NamedTuple):
    """An intent whose sender is known and allowed."""

    by: SenderKind
    seat: int  # whose intent it is, or which seat it is about; 0 for none
    browser: str  # a digest
    args: dict[str, Field]
    at: float  # when it was pressed
    timed: bool = False  # whether a finger pressed it, on a clock that runs evenly


Handler = Callable[[Draft, Request], None]


class Spec(NamedTuple):
    """An intent's handler, and who may send it when. `registry.py` lists them all."""

    name: str
    handle: Handler
    by: Collection[SenderKind]
    during: Collection[Kind]
    needs: tuple[str, ...]
    takes: tuple[str, ...]
    names_step: bool


def intent(
    name: str,
    *by: SenderKind,
    during: Collection[Kind] = frozenset(Kind),
    needs: tuple[str, ...] = (),
    takes: tuple[str, ...] = (),
    names_step: bool = False,
) -> Callable[[Handler], Spec]:
    return lambda handle: Spec(name, handle, by, during, needs, takes, names_step)


@lru_cache(maxsize=64)
def digest(browser: str) -> str:
    return sha256(browser.encode(errors="replace")).hexdigest()[:32]


def seat_of(evening: Evening, browser: str) -> int | None:
    """The seat that this browser shows: a borrowed one, its own, or none between the two."""
    return seats_shown(evening).get(digest(browser))


def console_of(evening: Evening, browser: str) -> SenderKind | None:
    consoles = {
        evening.access.assistant: SenderKind.ASSISTANT,
        evening.access.console: SenderKind.CONSOLE,
    }
    mark = digest(browser)
    return None if mark in evening.access.lent else consoles.get(mark)


def check_and_handle(draft: Draft, sent: Intent, spec: Spec) -> None:
    evening = draft.evening
    by, seat = _identify(evening, sent.sender)
    for_seat = by is SenderKind.CONSOLE and by not in spec.by and SenderKind.SEAT in spec.by
    if not (by in spec.by or (for_seat and spec.names_step and evening.console_trusted)):
        raise Refused("forbidden")
    timed = sent.at is not None and evening.live.phones_confirm
    at = min(sent.at or 0, draft.now) if timed else draft.now
    if spec.names_step and not _answers_this_step(draft, sent, by):
        raise Refused("stale")
    if evening.step.kind not in spec.during:
        raise Refused("not_now")
    needs = (*spec.needs, "seat") if for_seat else spec.needs
    args = Field(dict(sent.args)).table((*needs, *spec.takes), needs)
    if "seat" in needs:
        seat = read_seat(evening, args["seat"])
    browser = digest(sent.sender.browser) if sent.sender.browser else ""
    spec.handle(draft, Request(by, seat, browser, args, at, timed))


def _answers_this_step(draft: Draft, sent: Intent, by: SenderKind) -> bool:
    """With eyes shut a player answers what they hear, whatever step their phone still shows."""
    evening = draft.evening
    if sent.step == evening.step.id:
        return True
    blind = by is SenderKind.SEAT and evening.step.kind in WINDOWS and evening.live.phones_confirm
    return blind and sent.at is not None and sent.at >= evening.live.step_began


def read_seat(evening: Evening, written: Field) -> int:
    seat = written.integer(1, len(evening.chairs))
    if seat not in evening.numbers:
        raise Refused("no_such_seat")
    return seat


def confirmed(draft: Draft, request: Request, what: str, *question: Cue) -> bool:
    """A console confirms with a flag; a button by a second press. Otherwise ask aloud."""
    if "confirm" in request.args and request.args["confirm"].flag():
        return True
    asked = draft.evening.live.confirming
    if (
        request.by is SenderKind.BOX
        and asked
        and asked[:2] == (what, draft.take)
        and draft.now < asked[2]
    ):
        return True
    if not draft.evening.in_game:  # a stray press must not swallow "close your eyes"
        draft.cut()
    draft.tell(*question)
    spoken = max(draft.now, draft.evening.live.speech.ends)
    draft.change_live(confirming=(what, draft.take, spoken + CONFIRM_SECONDS + len(question)))
    draft.unconfirmed = True
    return False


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
