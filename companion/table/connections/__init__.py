"""Which phones and pads are there, and what the box's own parts report."""

from . import pad_binding, reports, seat_devices
from .reports import address_cues, cards_stale
from .seat_devices import watch_links

HANDLERS = (
    pad_binding,
    reports,
    seat_devices,
)

__all__ = ["HANDLERS", "address_cues", "cards_stale", "watch_links"]
