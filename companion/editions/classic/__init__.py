"""The classic edition."""

from .lines import ESSENTIAL_LINES
from .rules import CLASSIC
from .steps import ClassicSteps

__all__ = ["CLASSIC", "ESSENTIAL_LINES", "ClassicSteps"]
