"""When the owner last had a backup in her hands."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from .messages import Message

DATE_FILE = "backup.date"
PARTIAL_FILE = "backup.partial"
SINCE_FILE = "backup.never-since"
OVERDUE_DAYS = 30


def note_backup(folder: Path, day: date, *, whole: bool = True) -> None:
    with suppress(OSError):  # a full card is the very time to let a backup out
        (folder / DATE_FILE).write_text(day.isoformat(), "ascii")
        if whole:
            (folder / PARTIAL_FILE).unlink(missing_ok=True)
        else:
            (folder / PARTIAL_FILE).touch()


def last_backup(folder: Path, today: date) -> Message:
    if not (last := _day_in(folder / DATE_FILE, today)):
        return Message("owner_backup.never")
    partial = (folder / PARTIAL_FILE).exists()
    return Message("owner_backup.last_partial" if partial else "owner_backup.last", day=last)


def a_month_without_backup(folder: Path, today: date) -> bool:
    """For the console. A box that has never had one counts from the first time that it is asked."""
    since = _day_in(folder / DATE_FILE, today) or _day_in(folder / SINCE_FILE, today)
    if not since:
        with suppress(OSError):
            (folder / SINCE_FILE).write_text(today.isoformat(), "ascii")
    return bool(since and (today - since).days >= OVERDUE_DAYS)


def backup_overdue(folder: Path, today: date) -> Message | None:
    last = _day_in(folder / DATE_FILE, today)
    if not last:
        return Message("owner_backup.never")
    days = (today - last).days
    return Message("owner_backup.overdue", days=days) if days >= OVERDUE_DAYS else None


def _day_in(file: Path, today: date) -> date | None:
    """A day that is still to come was told by a wrong clock, and must not silence the reminder."""
    with suppress(OSError, ValueError):
        day = date.fromisoformat(file.read_text("ascii"))
        return day if (day - today).days <= 1 else None  # two phones may be in different zones
    return None
