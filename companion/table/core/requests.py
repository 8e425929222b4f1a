"""What reaches the table from buttons, pads and browsers, and why it may be refused."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct, field

from companion.reading import Field
from companion.rules import RULES

# Beside these, a refusal may be any rule of the edition's `rulebook`.
REFUSALS = RULES | {
    "bad_request": "the request is malformed",
    "forbidden": "this is not yours to do",
    "stale": "the table has moved on since this was sent",
    "restarted": "the box has restarted since this was pressed; press it again if need be",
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
    "invite_late": "an invitation comes before Speak, and at the start of the turn",
    "no_challenge": "this player cannot be given a challenge now",
    "answer_first": "the guest has been asked their role, and must answer before leaving",
    "answered_already": "the guest has answered by phone, and that answer stands",
    "offer_pending": "a gun has been offered or asked for: agree, decline or withdraw first",
    "nothing_to_undo": "there is nothing to undo",
    "upkeep": "the owner is restoring, updating or changing the box; deal when that is over",
    "bad_pin": "a PIN is four digits",
    "pin_needed": "this phone opens only with the moderator's PIN",
    "no_look_now": "papers are shown during a speech, or in a pause outside a talk",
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


class Sender(Struct, frozen=True):
    """A wired device is taken at its word. A browser's claim is checked against the seats."""

    kind: SenderKind
    seat: int | None = None  # a pad's or a bot's
    browser: str | None = None  # the name of its key


BOX = Sender(SenderKind.BOX)


class Intent(Struct, frozen=True):
    name: str
    sender: Sender
    step: int | None = None  # the id of the step that this answers
    args: Mapping[str, object] = field(default_factory=dict)
    at: float | None = None  # when the finger went down, as a page reckons the table's clock


class Request(Struct, frozen=True):
    """An intent whose sender is known and allowed."""

    by: SenderKind
    seat: int  # whose intent it is, or which seat it is about; 0 for none
    browser: str  # a digest
    args: dict[str, Field]
    at: float  # when it was pressed
    timed: bool = False  # whether the sender said when
