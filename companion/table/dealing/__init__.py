"""The start and the end of a game."""

from . import league, leaving, new_game, settings, trial
from .leaving import to_lobby
from .lineup import lacks, seat_only, seats_to_deal
from .new_game import begin_game, deal
from .trial import is_trial

HANDLERS = (league, leaving, new_game, settings, trial)

__all__ = [
    "HANDLERS",
    "begin_game",
    "deal",
    "is_trial",
    "lacks",
    "seat_only",
    "seats_to_deal",
    "to_lobby",
]
