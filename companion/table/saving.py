"""The evening as the journal keeps it: named parts, each a JSON value.

These names and shapes are a stored format. A field added later needs a default.
"""

from collections.abc import Mapping
from datetime import date
from typing import Any, TypeVar

from msgspec import Struct, convert, structs, to_builtins
from msgspec.structs import replace

from companion.reading import BadInput, Field
from companion.rules import Edition, Sheet, games_at_chairs, read_move, write_sheet

from .core import OCCASIONS, STEPS, Chance, Evening, OccasionStep, Play, Step, Timer, guessed_time

Saved = TypeVar("Saved", bound=Struct)

_PLAIN_PARTS = ("access", "settings", "configured", "number", "seats", "pads", "buttons")
# An older journal lacks these.
_LATER_PARTS = ("friendly", "narrated", "last_deal", "last_told", "practised")


def changed_parts(saved: Evening | None, evening: Evening, now: float) -> dict[str, Any]:
    """What differs from `saved`."""

    def differs(name: str) -> bool:
        value = getattr(evening, name)
        return saved is None or not (value is getattr(saved, name) or value == getattr(saved, name))

    changed = filter(differs, (*_PLAIN_PARTS, *_LATER_PARTS))
    parts = {name: to_builtins(getattr(evening, name)) for name in changed}
    if differs("step"):
        parts["step"] = _write_step(evening.step)
    if differs("play"):
        parts["play"] = evening.play and _write_play(evening.play)
    # Never with a secret press: after a power cut, the time left would tell that there was one.
    if not saved or saved.step.id != evening.step.id or differs("timer") or differs("paused"):
        parts |= clock_part(evening, now)
    return parts


def clock_part(evening: Evening, now: float) -> dict[str, Any]:
    timer = evening.timer and evening.timer.held(now)
    return {"clock": timer and {"total": timer.total, "left": timer.left}}


def restore(parts: dict[str, Any], editions: Mapping[str, Edition]) -> Evening:
    """A game in play comes back paused."""
    try:
        play = parts["play"] and _read_play(parts["play"], editions)
    except BadInput as bad:
        raise ValueError(str(bad)) from None
    plain = {name: parts[name] for name in _PLAIN_PARTS}
    plain |= {name: parts[name] for name in _LATER_PARTS if name in parts}
    evening = _read(
        Evening,
        plain,
        play=play,
        step=_read_step(parts["step"]),
        timer=convert(parts["clock"], Timer | None),
    )
    evening.paused = "boot" if evening.in_play else None
    return evening


def saved_today(parts: Mapping[str, Any]) -> date:
    """For a command: the date that the box would take, if it started now on these parts."""
    known = (parts.get(name, "") for name in ("last_deal", "last_told"))
    return guessed_time(Chance().date(), *known).date()


def with_edits(chosen: Any, old: Any, new: Any) -> Any:
    """The console's choices, except where the settings file has gone from `old` to `new`."""
    if not isinstance(chosen, Struct):
        return chosen if old == new else new
    names = chosen.__struct_fields__
    merged = {n: with_edits(getattr(chosen, n), getattr(old, n), getattr(new, n)) for n in names}
    return replace(chosen, **merged)


def _write_step(step: Step) -> dict[str, Any]:
    purpose = {"purpose": step.occasion.purpose} if isinstance(step, OccasionStep) else {}
    return {"kind": step.kind, **purpose, **to_builtins(step)}


def _read_step(part: dict[str, Any]) -> Step:
    if "purpose" not in part:
        return _read(STEPS[part["kind"]], part)
    occasion = convert(part["occasion"], OCCASIONS[part["purpose"]])
    return _read(STEPS[part["kind"]], part, occasion=occasion)


def _write_play(play: Play) -> dict[str, Any]:
    sheet = write_sheet(play.sheet) | {
        "rules": to_builtins(play.sheet.rules),
        "edition": play.sheet.edition.key,
    }
    rest = (name for name in Play.__struct_fields__ if name not in ("sheet", "games"))
    return {"sheet": sheet} | {name: to_builtins(getattr(play, name)) for name in rest}


def _read_play(part: dict[str, Any], editions: Mapping[str, Edition]) -> Play:
    written = part["sheet"]
    edition = editions[written["edition"]]
    moves = tuple(read_move(Field(move), edition) for move in written["moves"])
    unnamed = {"names": [""] * len(written["roles"])}
    sheet = _read(Sheet, unnamed | written, moves=moves, edition=edition)
    return _read(Play, part, sheet=sheet, games=games_at_chairs(sheet))


def _read(kind: type[Saved], part: dict[str, Any], **given: Any) -> Saved:
    """Each field that is not `given`, checked against its declared type."""
    types = {field.name: field.type for field in structs.fields(kind)}
    saved = (name for name in types if name in part and name not in given)
    return kind(**{name: convert(part[name], types[name]) for name in saved}, **given)
