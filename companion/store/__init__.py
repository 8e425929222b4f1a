"""What outlasts the power: the data folder, the evening's journal, sheets and migrations."""

from .database import Damaged, check, noticing_damage, opened, pack, unpack
from .folder import (
    CAFE_FOLDER,
    Busy,
    locked,
    logo_file,
    make_folder,
    plain_errors,
    replacing,
    set_aside,
)
from .journal import JOURNAL_FILE, JOURNAL_SCHEMA, PendingGame, read_outbox, read_parts
from .migrations import Schema, run_statements, safety_copies, stored_version
from .sheets import BadMove, read_game, read_sheet
from .store import Store, log_set_aside

__all__ = [
    "CAFE_FOLDER",
    "JOURNAL_FILE",
    "JOURNAL_SCHEMA",
    "BadMove",
    "Busy",
    "Damaged",
    "PendingGame",
    "Schema",
    "Store",
    "check",
    "dates",
    "folder",
    "journal",
    "locked",
    "log_set_aside",
    "logo_file",
    "make_folder",
    "noticing_damage",
    "opened",
    "pack",
    "plain_errors",
    "read_game",
    "read_outbox",
    "read_parts",
    "read_sheet",
    "replacing",
    "run_statements",
    "safety_copies",
    "set_aside",
    "sheets",
    "stored_version",
    "unpack",
    "upkeep_lock",
]
