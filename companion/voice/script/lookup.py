"""The cue that someone asks for by name."""

from difflib import get_close_matches

from companion.editions import LINES, SEAT_LINES
from companion.rules import MOST_PLAYERS
from companion.table import NUMBERS, Cue


class NoSuchLine(Exception):
    """The message names the cause."""


def cue_named(key: str, seat: int | None, number: int | None) -> Cue:
    """A seat or a number that the line has no place for is left out."""
    if key not in LINES:
        nearest = get_close_matches(key, LINES, n=1)
        hint = f'did you mean "{nearest[0]}"?' if nearest else "`voice script` lists them"
        raise NoSuchLine(f'no line is named "{key}"; {hint}')
    if seat is not None or key in SEAT_LINES:
        _check(key, "--seat", seat, range(1, MOST_PLAYERS + 1))
    if key in NUMBERS:
        _check(key, "--number", number, NUMBERS[key])
    return Cue(key, seat if key in SEAT_LINES else None, number=number if key in NUMBERS else None)


def _check(key: str, flag: str, value: int | None, allowed: range) -> None:
    if value not in allowed:
        raise NoSuchLine(f"{key}: give {flag} from {allowed[0]} to {allowed[-1]}")
