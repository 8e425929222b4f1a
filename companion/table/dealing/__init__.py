"""The start and the end of a game."""

from . import league, leaving, new_game, settings
from .leaving import to_lobby
from .lineup import lacks, seat_only, seats_to_deal
from .new_game import begin_game, deal

HANDLERS = (
    league,
    leaving,
    new_game,
    settings,
)

__all__ = ["HANDLERS", "begin_game", "deal", "lacks", "seat_only", "seats_to_deal", "to_lobby"]
