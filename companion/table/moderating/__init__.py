"""What a moderator does to a game: its pace, sanctions, expulsions and undo."""

from . import expelling, pace, sanctions, undoing
from .undoing import retreat

HANDLERS = (
    expelling,
    pace,
    sanctions,
    undoing,
)

__all__ = ["HANDLERS", "retreat"]
