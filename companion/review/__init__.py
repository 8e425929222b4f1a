"""What each player could have known of a finished game, and the moments worth showing the table."""

from .highlights import Review, TurningPoint, review
from .own_game import Decision, Moment, OwnGame, Shares

__all__ = ["Decision", "Moment", "OwnGame", "Review", "Shares", "TurningPoint", "review"]
