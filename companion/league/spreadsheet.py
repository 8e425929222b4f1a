"""The standings as CSV, in which every name stays text."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from typing import TextIO

from msgspec.structs import asdict

from companion.editions import CLASSIC

from .standings import ROLE_KEYS, SIDE_KEYS, Record

_COUNTS = ("games", "wins")
_CONSTANTS = ("true", "false", "nan", "inf", "infinity")
# Beside digits, these words make a date, a time or a sum of money. So does any beginning of one.
_NUMERIC_WORDS = """
    january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday am pm e z st nd rd th usd eur irr
    فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند ژانویه فوریه مارس آوریل
    مه ژوئن ژوئیه اوت سپتامبر اکتبر نوامبر دسامبر صبح عصر ق ب ظ ریال ريال
"""


def write_csv(records: Iterable[Record], out: TextIO) -> None:
    out.write("\ufeff")  # without it, Excel does not read UTF-8
    # New columns come last, so that a spreadsheet that counts its columns keeps working.
    first = [role for role in ROLE_KEYS if role in CLASSIC.cast]
    later = [role for role in ROLE_KEYS if role not in first]
    columns = [*_COUNTS, "shots", "shots_found", "votes", "votes_found"]
    columns += [f"side_{side}_{count}" for side in SIDE_KEYS for count in _COUNTS]
    columns += [f"role_{role}_{count}" for role in first for count in _COUNTS]
    columns += ["points"]
    columns += [f"role_{role}_{count}" for role in later for count in _COUNTS]
    plain, quoted = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    plain.writerow(["name", *columns])
    for record in records:
        cells = asdict(record) | {
            f"{kind}_{key}_{count}": number
            for kind, group in (("side", record.sides), ("role", record.roles))
            for key, part in group.items()
            for count, number in asdict(part).items()
        }
        name = _as_text(record.name)
        # Some Excels split cells at ";", and heed quotes only at the start of a line.
        writer = quoted if ";" in name else plain
        writer.writerow([name, *(cells[column] for column in columns)])


def _as_text(name: str) -> str:
    """A spreadsheet would run =1+1, and make a value of 007, 1e5, May 5, TRUE or #N/A."""
    plain = unicodedata.normalize("NFKC", name).lstrip("\u200c\u200d ").casefold()
    words, known = re.findall(r"[^\W\d_]+", plain), _NUMERIC_WORDS.split()
    numeric = any(map(str.isdigit, plain)) and all(
        any(other.startswith(word) for other in known) for word in words
    )
    is_value = numeric or plain in _CONSTANTS or plain.startswith(tuple("=+-−@#'"))
    return f"'{name}" if is_value else name
