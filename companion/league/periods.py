"""Which games a table of standings is about."""

import re
from datetime import date, timedelta
from typing import Self

from msgspec import Struct

from companion.store.dates import (
    EARLIEST_YEAR,
    LATEST_YEAR,
    calendar_date,
    calendar_parts,
    month_text,
)

CALENDARS = ("solar", "gregorian")


class Month(Struct, frozen=True):
    """Of the Solar Hijri calendar or the Gregorian one: the year tells which."""

    year: int
    number: int

    @classmethod
    def read(cls, text: str) -> Self:
        """From 1405-10 or 2026-12, in any digits. Raises ValueError."""
        if not (found := re.fullmatch(r"\s*(\d{4})[-/](\d{1,2})\s*", text)):
            raise ValueError(text)
        month = cls(int(found[1]), int(found[2]))
        if not EARLIEST_YEAR - 1 <= month.first_day.year <= LATEST_YEAR:
            raise ValueError(text)
        return month

    @classmethod
    def of(cls, day: date, calendar: str) -> Self:
        return cls(*calendar_parts(day, "fa" if calendar == "solar" else "en")[:2])

    @property
    def first_day(self) -> date:
        return calendar_date(self.year, self.number, 1)

    @property
    def last_day(self) -> date:
        return self.shifted(1).first_day - timedelta(days=1)

    def shifted(self, months: int) -> "Month":
        year, number = divmod(self.year * 12 + self.number - 1 + months, 12)
        return Month(year, number + 1)

    def text(self, lang: str) -> str:
        return month_text(self.year, self.number, lang)

    def __str__(self) -> str:
        return f"{self.year}-{self.number:02}"


class Scope(Struct, frozen=True):
    """With no period given, all time."""

    evening: int | None = None  # the table's number for it
    month: Month | None = None
    season: int | None = None
    edition: str | None = None
    side: str | None = None
    role: str | None = None


ALL_TIME = Scope()
