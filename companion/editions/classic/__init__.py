"""The classic edition."""

from .rules import CLASSIC

__all__ = ["CLASSIC"]
