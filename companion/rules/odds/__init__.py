"""The odds on every seat's role, from what one seat has seen.

Importing this loads numpy, so the rest of the rules do not.
"""

from . import endings
from .deals import EVERY, NONE, Deals, all_of, any_of, at_least, at_most
from .endings import EndingFact
from .facts import Facts
from .odds import Odds
from .past import Past

__all__ = [
    "EVERY",
    "NONE",
    "Deals",
    "EndingFact",
    "Facts",
    "Odds",
    "Past",
    "all_of",
    "any_of",
    "at_least",
    "at_most",
    "endings",
]
