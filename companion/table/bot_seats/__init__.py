"""A bot's place at the table: its chair, and the narrator who speaks for it."""

from . import intents

HANDLERS = (intents,)

__all__ = ["HANDLERS"]
