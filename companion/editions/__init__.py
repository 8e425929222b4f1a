"""The editions that the box plays, by the key that sheets and settings store."""

from .classic import CLASSIC
from .late_parts import odds_from
from .reinhart import REINHART
from .roles import Role

EDITIONS = {edition.key: edition for edition in (CLASSIC, REINHART)}
ENDINGS = tuple(dict.fromkeys(key for edition in EDITIONS.values() for key in edition.endings))

__all__ = ["CLASSIC", "EDITIONS", "ENDINGS", "Role", "odds_from", "reinhart"]
