"""Whoever is out keeps playing, by marking who they think each remaining player is."""

from . import hunches
from .hunches import NotebookView, notebook_view

HANDLERS = (hunches,)

__all__ = ["HANDLERS", "NotebookView", "notebook_view"]
