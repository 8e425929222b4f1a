"""A phone in someone else's hands: a borrowed one, or the one that goes round."""

from . import intents
from .loans import Loans, awaited, drop_loan, lend, loans, owner_of, seats_shown, watch_attendance
from .shared_phone import Sharing, watch_phones

HANDLERS = (intents,)

__all__ = [
    "HANDLERS",
    "Loans",
    "Sharing",
    "awaited",
    "drop_loan",
    "lend",
    "loans",
    "owner_of",
    "seats_shown",
    "watch_attendance",
    "watch_phones",
]
