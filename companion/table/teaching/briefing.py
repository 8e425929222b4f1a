"""The briefing. Each slide is a step, so every screen turns to it as the voice does."""

from collections.abc import Sequence
from typing import TypedDict

from companion.table.core import (
    Cue,
    Draft,
    Evening,
    Lobby,
    Request,
    SenderKind,
    Slide,
    Stage,
    Step,
    Terms,
    can_vote_at_once,
    edition_of,
    intent,
    panel,
    step_intent,
)

LINGER_SECONDS = 1.5
CUSTOMS_ART = {"challenge": ("speech", "speech"), "last_words": ("exit", "speech")}


class PanelView(TypedDict):
    label: str
    art: list[str]


class SlideView(TypedDict):
    key: str
    number: int
    of: int
    panels: list[PanelView]


def slides(evening: Evening) -> tuple[Slide, ...]:
    edition = edition_of(evening)
    seated = [seat for seat in evening.numbers if evening.occupant(seat).confirmed]
    terms = Terms(
        edition.rules.house_rules(evening.settings.rules),
        votes_at_once=can_vote_at_once(evening, seated),
        has_phones=any(occupant.browser for occupant in evening.seats),
        invite_seconds=evening.settings.timers.invite,
    )
    *rules, closing = edition.slides(terms)
    return *rules, *_customs_slide(evening.settings.customs), closing


def _customs_slide(customs: tuple[str, ...]) -> list[Slide]:
    """It is the same in every edition."""
    panels = tuple(panel(custom, *CUSTOMS_ART[custom]) for custom in customs)
    cues = tuple(Cue(f"house_{custom}") for custom in customs)
    return [Slide("customs", panels, cues)] if customs else []


@intent("brief", SenderKind.CONSOLE, during=Stage.BETWEEN_GAMES, names_step=True)
def brief(draft: Draft, request: Request) -> None:
    draft.cut()
    draft.evening.play = None
    draft.enter(Briefing())


class Briefing(Step, frozen=True, kw_only=True):
    kind = "briefing"
    stage = Stage.SETTING_UP

    slide: int = 0

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return slides(evening)[self.slide].cues

    def seconds(self, evening: Evening) -> float:
        return LINGER_SECONDS

    def end(self, draft: Draft) -> None:
        _show(draft, self.slide + 1)

    def restart(self, draft: Draft) -> None:
        draft.enter(Lobby())

    @step_intent("undo", SenderKind.BOX, SenderKind.CONSOLE, takes=("confirm",))
    def back(self, draft: Draft, request: Request) -> None:
        draft.cut()
        _show(draft, max(0, self.slide - 1))

    @step_intent("end_lesson", SenderKind.CONSOLE, names_step=False)
    def stop(self, draft: Draft, request: Request) -> None:
        draft.cut()
        draft.enter(Lobby())


def _show(draft: Draft, slide: int) -> None:
    draft.enter(Briefing(slide=slide) if slide < len(slides(draft.evening)) else Lobby())


def slide_view(evening: Evening) -> SlideView | None:
    if not isinstance(evening.step, Briefing):
        return None
    every = slides(evening)
    place = min(evening.step.slide, len(every) - 1)  # the edition may just have been changed
    return {
        "key": every[place].key,
        "number": place + 1,
        "of": len(every),
        "panels": [{"label": one.label, "art": list(one.art)} for one in every[place].panels],
    }
