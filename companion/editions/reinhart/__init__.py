"""The Reinhart edition."""

from .moves import Choose, Guess, OwnPhase, OwnTrait, guesses_left, hits, may_guess, nameable_roles
from .rules import REINHART

__all__ = [
    "REINHART",
    "Choose",
    "Guess",
    "OwnPhase",
    "OwnTrait",
    "guesses_left",
    "hits",
    "may_guess",
    "nameable_roles",
]
