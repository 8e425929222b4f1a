"""From journal 1, where one record served every step, to journal 2, where each has its own."""

from collections.abc import Iterator
from typing import Any

from companion.editions import CLASSIC
from companion.rules import MOST_PLAYERS

Json = dict[str, Any]

_KINDS = {"guess": "name_doctor", "night": "guess", "night_done": "guess_done"}


def parts_2(parts: Json) -> Json:
    """The parts that change."""
    changed = {"step": _step(parts["step"])} if "step" in parts else {}
    if play := parts.get("play"):
        sheet = {"edition": CLASSIC.key, **play["sheet"]}
        changed["play"] = play | {"sheet": sheet, "practice": bool(play.get("practice"))}
    return changed


def _step(old: Json) -> Json:
    """A step reads the keys that it has, and leaves the rest."""
    kind, purpose = _KINDS.get(old["kind"], old["kind"]), old.get("purpose")
    if kind == "aim":  # the pilot's last choice was one too, and only its line tells them apart
        kind = old["cues"][0][0]
    secret = (old.get("talk") or {}) | {
        key: old[key] for key in ("speaking", "entered") if key in old
    }
    new = old | {"kind": kind, "guest": old.get("other"), "secret": secret}
    if not purpose:
        return {key: value for key, value in new.items() if key != "purpose"}
    answers = list(_answers(old))
    own, entries = ([it for it in answers if it["by_hand"] is by_hand] for by_hand in (False, True))
    occasion = {"shooter": old["seat"], "target": old["other"], "answers": own}
    return new | {"entries": entries, "purpose": _KINDS.get(purpose, purpose), "occasion": occasion}


def _answers(old: Json) -> Iterator[Json]:
    kind, entered = old["kind"], old.get("entered", ())

    def answer(seat: int, asked: str, **said: object) -> Json:
        closed = said.get("about") not in (None, old["seat"])
        by_hand = asked == kind and seat in entered and not closed
        return {"seat": seat, "asked": _KINDS.get(asked, asked), "by_hand": by_hand, **said}

    if old["guess"] or old["guessed"]:
        yield answer(old["other"], "guess", seats=[old["guess"]] if old["guess"] else [])
    if old["save"]:  # only the doctor's answer was kept, and only his is read
        yield from (answer(seat, "doctor", yes=True) for seat in range(1, MOST_PLAYERS + 1))
    for candidate, voters in old["ballots"]:
        yield from (answer(seat, "ballot", about=candidate, yes=True) for seat in voters)
    for seat, yes in old["presses"]:
        yield answer(seat, kind, about=old["seat"] if kind == "ballot" else None, yes=yes)
    for seat, ticked in old.get("ticks", ()):
        yield answer(seat, "ticks", seats=ticked)
    for seat, target, role in old.get("accusations", ()):
        yield answer(seat, "night", seats=[target] if target else [], role=role)
