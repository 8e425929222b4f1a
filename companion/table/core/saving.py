"""The evening as the journal keeps it: named parts, each a JSON value.

These names and shapes are a stored format. A field added later needs a default.
"""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from msgspec import convert, to_builtins

from companion.editions import CLASSIC, EDITIONS
from companion.reading import BadInput, Field
from companion.rules import Sheet, games_at_chairs, read_move, write_sheet

from .evening import Evening, Play
from .step import IN_PLAY, Timer

Saved = TypeVar("Saved", Evening, Play, Sheet)

_PLAIN_PARTS = ("access", "settings", "configured", "number", "seats", "pads", "buttons", "step")
_LATER_PARTS = ("friendly", "narrated", "last_deal", "practised")  # which an older journal lacks


def changed_parts(saved: Evening | None, evening: Evening, now: float) -> dict[str, Any]:
    """What differs from `saved`."""

    def differs(name: str) -> bool:
        value = getattr(evening, name)
        return saved is None or not (value is getattr(saved, name) or value == getattr(saved, name))

    changed = filter(differs, (*_PLAIN_PARTS, *_LATER_PARTS))
    parts = {name: to_builtins(getattr(evening, name)) for name in changed}
    if differs("play"):
        parts["play"] = evening.play and _write_play(evening.play)
    # Never with a secret press: after a power cut, the time left would tell that there was one.
    if not saved or saved.step.id != evening.step.id or differs("timer") or differs("paused"):
        parts |= clock_part(evening, now)
    return parts


def clock_part(evening: Evening, now: float) -> dict[str, Any]:
    timer = evening.timer and evening.timer.held(now)
    return {"clock": timer and {"total": timer.total, "left": timer.left}}


def restore(parts: dict[str, Any]) -> Evening:
    """A game in play comes back paused."""
    try:
        play = parts["play"] and _read_play(parts["play"])
    except BadInput as bad:
        raise ValueError(str(bad)) from None
    plain = {name: parts[name] for name in _PLAIN_PARTS}
    plain |= {name: parts[name] for name in _LATER_PARTS if name in parts}
    evening = _read(Evening, plain, play=play, timer=convert(parts["clock"], Timer | None))
    evening.paused = "boot" if parts["step"]["kind"] in IN_PLAY else None
    return evening


def with_edits(chosen: Any, old: Any, new: Any) -> Any:
    """The console's choices, except where the settings file has gone from `old` to `new`."""
    if not is_dataclass(chosen) or isinstance(chosen, type):
        return chosen if old == new else new
    names = [field.name for field in fields(chosen)]
    merged = {n: with_edits(getattr(chosen, n), getattr(old, n), getattr(new, n)) for n in names}
    return replace(chosen, **merged)


def _write_play(play: Play) -> dict[str, Any]:
    sheet = write_sheet(play.sheet) | {"rules": to_builtins(play.sheet.rules)}
    rest = (name for name in Play.__struct_fields__ if name not in ("sheet", "games"))
    return {"sheet": sheet} | {name: to_builtins(getattr(play, name)) for name in rest}


def _read_play(part: dict[str, Any]) -> Play:
    written = part["sheet"]
    edition = EDITIONS[written.get("edition", CLASSIC.key)]
    moves = tuple(read_move(Field(move), edition) for move in written["moves"])
    unnamed = {"names": [""] * len(written["roles"])}
    sheet = _read(Sheet, unnamed | written, moves=moves, edition=edition)
    return _read(Play, part, sheet=sheet, games=games_at_chairs(sheet))


def _read(kind: type[Saved], part: dict[str, Any], **given: Any) -> Saved:
    """Each field that is not `given`, checked against its declared type."""
    types = kind.__annotations__
    saved = (name for name in types if name in part and name not in given)
    return kind(**{name: convert(part[name], types[name]) for name in saved}, **given)
