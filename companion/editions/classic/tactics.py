"""The classic edition has no steps of its own for a bot to take."""

from companion.editions.playing import Tactics

TACTICS = Tactics()
