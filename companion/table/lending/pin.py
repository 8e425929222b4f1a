"""The moderator's PIN, without which nobody takes a lent console back with its secrets.

The hand-over screen asks for one the first time that his phone is to leave his hands.
"""

import re
from hashlib import sha256
from typing import Literal

from companion.reading import Field, ascii_digits
from companion.table.core import Draft, Evening, Pin, Refused, Request, SenderKind, intent, matches

from .loans import loan_on

TRIES = 5


def pin_wanted(evening: Evening, browser: str) -> Literal["choose", "enter"] | None:
    """What this browser's hand-over screen asks of the moderator before it opens."""
    access = evening.access
    if not evening.moderated or browser != access.console or browser not in access.lent:
        return None
    if loan_on(evening, browser):
        return None if access.pin else "choose"
    return "enter" if access.pin else None


def tries_left(evening: Evening) -> int:
    return TRIES - (evening.access.pin.wrong if evening.access.pin else 0)


def try_pin(draft: Draft, written: Field | None) -> bool:
    """A wrong try is saved, so that a power cut gives no more of them."""
    pin = draft.evening.access.pin
    if not pin or not written or not tries_left(draft.evening):
        raise Refused("pin_needed")
    right = matches(_digest(pin.salt, written), pin.digest)
    draft.change_access(pin=Pin(pin.salt, pin.digest, 0 if right else pin.wrong + 1))
    return right


def drop_pin(draft: Draft) -> None:
    """The next loan asks for a new one. It stays for as long as the console is out."""
    if draft.evening.access.console not in draft.evening.access.lent:
        draft.change_access(pin=None)


@intent("choose_pin", SenderKind.VISITOR, needs=("pin",))
def choose_pin(draft: Draft, request: Request) -> None:
    if pin_wanted(draft.evening, request.browser) != "choose":
        raise Refused("stale")
    salt = draft.chance.token()
    draft.change_access(pin=Pin(salt, _digest(salt, request.args["pin"])))


@intent("new_pin", SenderKind.CONSOLE)
def new_pin(draft: Draft, request: Request) -> None:
    """For a new moderator on the same phone, or a PIN that was seen."""
    drop_pin(draft)


def _digest(salt: str, written: Field) -> str:
    # A Field's own errors quote what was written.
    typed = ascii_digits(written.value).strip() if isinstance(written.value, str) else ""
    if not re.fullmatch("[0-9]{4}", typed):
        raise Refused("bad_pin")
    return sha256(f"{salt}{typed}".encode()).hexdigest()
