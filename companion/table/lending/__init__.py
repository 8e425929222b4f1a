"""A phone in someone else's hands: a borrowed one, or the one that goes round."""

from . import intents, pin
from .loans import (
    Loans,
    awaited,
    drop_loan,
    lend,
    loans,
    owner_of,
    seats_shown,
    take_back,
    watch_attendance,
)
from .pin import TRIES, drop_pin, pin_wanted, tries_left
from .shared_phone import Sharing, may_show_papers, watch_phones

HANDLERS = (intents, pin)

__all__ = [
    "HANDLERS",
    "TRIES",
    "Loans",
    "Sharing",
    "awaited",
    "drop_loan",
    "drop_pin",
    "lend",
    "loans",
    "may_show_papers",
    "owner_of",
    "pin_wanted",
    "seats_shown",
    "take_back",
    "tries_left",
    "watch_attendance",
    "watch_phones",
]
