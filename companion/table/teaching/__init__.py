"""For newcomers, before the deal: the briefing's slides, and the practice."""

from . import briefing, practice
from .briefing import SlideView, slide_view
from .practice import PracticeView, practice_due, practice_view, practise

HANDLERS = (
    briefing,
    practice,
)

__all__ = [
    "HANDLERS",
    "PracticeView",
    "SlideView",
    "practice_due",
    "practice_view",
    "practise",
    "slide_view",
]
