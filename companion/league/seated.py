"""The names at the table, whose games have yet to reach the league."""

from collections.abc import Callable
from sqlite3 import Error
from typing import Any

from companion.editions import EDITIONS
from companion.rules import IllegalMove
from companion.table import StorageError, restore


def seated_names(load: Callable[[], dict[str, Any]]) -> list[str]:
    """From the journal, so that a command beside the box knows them too."""
    try:
        evening = restore(load(), EDITIONS)
    except (LookupError, TypeError, ValueError, IllegalMove, StorageError, Error):
        return []  # there is no evening, or none that a box could go on with
    names = [occupant.name for occupant in evening.seats]
    if evening.in_game:
        sheet = evening.dealt.sheet
        names += [*sheet.names, *(gone.was for gone in sheet.substitutions)]
    return list(dict.fromkeys(filter(None, names)))
