"""The café's league: its players, games, points and seasons."""

from .importing import Choices, Difference, Effect, ImportReport, PastImport
from .keeper import LeagueKeeper
from .league import League, holds_data, open_league, refuse_newer
from .league_file import BACKUP_FILE, LEAGUE_FILE, check_league_file
from .matching import Newcomer
from .periods import ALL_TIME, CALENDARS, Month, Scope
from .players import Player
from .points import (
    POINT_RANGES,
    RANK_BY,
    RATING_GAMES,
    Points,
    Standing,
    Tally,
    figure_text,
    leaders,
    read_points,
)
from .schema import LEAGUE_SCHEMA
from .scoring import Entry, Uncounted, entry_for
from .seasons import Season
from .spreadsheet import write_csv
from .standings import ROLE_KEYS, SIDE_KEYS, Balance, PastGame, Reader, Record
from .transfer import LARGEST_ARCHIVE, read_archive, read_entry, write_archive, write_folder

__all__ = [
    "ALL_TIME",
    "BACKUP_FILE",
    "CALENDARS",
    "LARGEST_ARCHIVE",
    "LEAGUE_FILE",
    "LEAGUE_SCHEMA",
    "POINT_RANGES",
    "RANK_BY",
    "RATING_GAMES",
    "ROLE_KEYS",
    "SIDE_KEYS",
    "Balance",
    "Choices",
    "Difference",
    "Effect",
    "Entry",
    "ImportReport",
    "League",
    "LeagueKeeper",
    "Month",
    "Newcomer",
    "PastGame",
    "PastImport",
    "Player",
    "Points",
    "Reader",
    "Record",
    "Scope",
    "Season",
    "Standing",
    "Tally",
    "Uncounted",
    "check_league_file",
    "entry_for",
    "figure_text",
    "holds_data",
    "import_job",
    "leaders",
    "open_league",
    "read_archive",
    "read_entry",
    "read_points",
    "refuse_newer",
    "write_archive",
    "write_csv",
    "write_folder",
]
