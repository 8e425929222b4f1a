"""A café records and rewords the script: the work behind the owner's page."""

from .order import LINES_A_PAGE, Line, lines_to_record
from .own_music import LONGEST_MUSIC_SECONDS, take_music
from .recordings import LONGEST_PAGE_SECONDS, LONGEST_WORDING, BadWording, Cut, Recordings

__all__ = [
    "LINES_A_PAGE",
    "LONGEST_MUSIC_SECONDS",
    "LONGEST_PAGE_SECONDS",
    "LONGEST_WORDING",
    "BadWording",
    "Cut",
    "Line",
    "Recordings",
    "lines_to_record",
    "take_music",
]
