"""The editions that the box plays, by the key that sheets and settings store."""

from .classic import CLASSIC
from .late_parts import odds_from, own_story
from .reinhart import REINHART
from .roles import Role
from .telling import Account, Sentence

EDITIONS = {edition.key: edition for edition in (CLASSIC, REINHART)}
ENDINGS = tuple(dict.fromkeys(key for edition in EDITIONS.values() for key in edition.endings))

__all__ = [
    "CLASSIC",
    "EDITIONS",
    "ENDINGS",
    "Account",
    "Role",
    "Sentence",
    "odds_from",
    "own_story",
    "reinhart",
]
