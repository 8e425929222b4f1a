"""The briefing's slide, and the practice. Neither holds anything of a real game."""

from companion.table.core.evening import Evening
from companion.table.core.practice import Registered
from companion.table.core.step import Kind
from companion.table.flow.teaching import slides

from .shapes import PracticeView, RegisteredView, SlideView


def slide_view(evening: Evening) -> SlideView | None:
    if evening.step.kind is not Kind.BRIEFING:
        return None
    every = slides(evening)
    place = min(evening.step.slide, len(every) - 1)  # the edition may just have been changed
    return {
        "key": every[place].key,
        "number": place + 1,
        "of": len(every),
        "panels": [{"label": label, "art": list(art)} for label, art in every[place].panels],
    }


def practice_view(evening: Evening) -> PracticeView | None:
    practice = evening.play.practice if evening.play else None
    if not practice:
        return None
    return {"answers": list(map(_registered, practice.answers)) if practice.shown else None}


def _registered(answer: Registered) -> RegisteredView:
    return {
        "seat": answer.seat,
        "asked": answer.asked,
        "about": answer.about,
        "missed": answer.missed,
        "by_hand": answer.by_hand,
        "yes": answer.yes,
        "seats": list(answer.seats),
        "role": answer.role,
    }
