"""The briefing. Each slide is a step, so every screen turns to it as the voice does."""

from companion.table.core.draft import Draft
from companion.table.core.equipment import can_vote_at_once
from companion.table.core.evening import Evening
from companion.table.core.step import Kind
from companion.table.editions import Slide, Terms, steps_of

LINGER_SECONDS = 1.5


def slides(evening: Evening) -> tuple[Slide, ...]:
    settings, edition = evening.settings, evening.edition
    seated = [seat for seat in evening.numbers if evening.occupant(seat).confirmed]
    terms = Terms(
        edition.house_rules(settings.rules),
        votes_at_once=can_vote_at_once(evening, seated),
        has_phones=any(occupant.browser for occupant in evening.seats),
    )
    return steps_of(edition).slides(terms)


def show_slide(draft: Draft, place: int) -> None:
    """Past the last, the table is back in the lobby."""
    all_slides = slides(draft.evening)
    if place < len(all_slides):
        draft.enter(Kind.BRIEFING, *all_slides[place].cues, seconds=LINGER_SECONDS, slide=place)
    else:
        draft.enter(Kind.LOBBY, seconds=None)
