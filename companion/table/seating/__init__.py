"""Who holds which seat or console, and on which phone."""

from . import cards, moving, pairing, rekeying, seats
from .moving import handover_for, handovers, pass_time
from .pairing import Pairing, end_pairing
from .seats import Handover, Handovers, put, seat_on_card
from .substitutes import note_substitutes

HANDLERS = (
    cards,
    moving,
    pairing,
    rekeying,
    seats,
)

__all__ = [
    "HANDLERS",
    "Handover",
    "Handovers",
    "Pairing",
    "end_pairing",
    "handover_for",
    "handovers",
    "note_substitutes",
    "pass_time",
    "put",
    "seat_on_card",
]
