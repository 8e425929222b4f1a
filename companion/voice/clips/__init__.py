"""Which voice says a sentence, and the cache of rendered clips."""

from .cache import Clips, Reading
from .clip import Clip, Voice
from .own import OwnLines, own_music
from .pack import Pack, is_clutter, line_id
from .piper_voices import PIPER_MISSING, last_installed_note, voices_folder
from .renderer import Renderer

__all__ = [
    "PIPER_MISSING",
    "Clip",
    "Clips",
    "OwnLines",
    "Pack",
    "Reading",
    "Renderer",
    "Voice",
    "is_clutter",
    "last_installed_note",
    "line_id",
    "own_music",
    "voices_folder",
]
