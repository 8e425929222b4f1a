"""The Reinhart edition."""

from .moves import Choose, Guess, OwnPhase, OwnTrait, guesses_left, hits, may_guess, nameable_roles
from .rules import REINHART
from .steps import ReinhartSteps

__all__ = [
    "REINHART",
    "Choose",
    "Guess",
    "OwnPhase",
    "OwnTrait",
    "ReinhartSteps",
    "guesses_left",
    "hits",
    "may_guess",
    "nameable_roles",
]
