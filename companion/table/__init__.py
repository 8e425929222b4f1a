"""The evening: seats, steps, timers and ballots; each viewer's view; the narrator's cues."""

from .core.cues import LINES, NUMBER_LINES, NUMBERS, SEAT_LINES, SOUNDS, Cue
from .core.draft import Chance
from .core.evening import MODERATOR_PAD, Access, Evening
from .core.names import LONGEST_NAME, name_key, name_order, tidy_name
from .core.phones import MODERATOR
from .core.presets import PRESETS, measured_minutes
from .core.saving import changed_parts, restore
from .core.settings import (
    LANGUAGES,
    PRESET,
    SOUND,
    Input,
    Settings,
    Timers,
    Voting,
    preset_values,
    read_house_rules,
    read_settings,
)
from .core.step import Kind
from .failures import RECENT_FAILURES, log_failure
from .flow.timekeeping import WARNING_SECONDS
from .intents.dispatch import BOX, REFUSALS, Intent, Refused, Sender, SenderKind, digest
from .intents.reports import address_cues
from .ports import Finished, Journal, Narrator, StorageError, UnreadableEvening
from .runner import TableRunner
from .simulation.fakes import FakeClock, MemoryJournal
from .simulation.sheet_player import SheetPlayer
from .table import SharedTable, Table
from .views.overview import Overview
from .views.permits import CONSOLE, TABLE, VIEW_KINDS, Permits, Viewer
from .views.shapes import GameView, PublicView, SeatView, Secret, Task
from .views.snapshot import Snapshot, View

__all__ = [
    "BOX",
    "CONSOLE",
    "LANGUAGES",
    "LINES",
    "LONGEST_NAME",
    "MODERATOR",
    "MODERATOR_PAD",
    "NUMBERS",
    "NUMBER_LINES",
    "PRESET",
    "PRESETS",
    "RECENT_FAILURES",
    "REFUSALS",
    "SEAT_LINES",
    "SOUND",
    "SOUNDS",
    "TABLE",
    "VIEW_KINDS",
    "WARNING_SECONDS",
    "Access",
    "Chance",
    "Cue",
    "Evening",
    "FakeClock",
    "Finished",
    "GameView",
    "Input",
    "Intent",
    "Journal",
    "Kind",
    "MemoryJournal",
    "Narrator",
    "Overview",
    "Permits",
    "PublicView",
    "Refused",
    "SeatView",
    "Secret",
    "Sender",
    "SenderKind",
    "Settings",
    "SharedTable",
    "SheetPlayer",
    "Snapshot",
    "StorageError",
    "Table",
    "TableRunner",
    "Task",
    "Timers",
    "UnreadableEvening",
    "View",
    "Viewer",
    "Voting",
    "address_cues",
    "changed_parts",
    "digest",
    "log_failure",
    "measured_minutes",
    "name_key",
    "name_order",
    "preset_values",
    "read_house_rules",
    "read_settings",
    "restore",
    "tidy_name",
]
