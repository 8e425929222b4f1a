"""The vote at once: eyes open, and one window in which each player ticks anyone."""

from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.equipment import numpad
from companion.table.core.step import Kind, Purpose, Step


def begin_ticks(draft: Draft) -> None:
    evening = draft.evening
    pads = [Cue("vote_pads")] if any(numpad(evening, s) for s in evening.game.seats_in) else []
    seconds = evening.settings.timers.ticks
    draft.enter(Kind.TICKS, Cue("vote_at_once"), *pads, seconds=seconds, purpose=Purpose.VOTE)


def ballots_of(step: Step) -> tuple[tuple[int, tuple[int, ...]], ...]:
    """The ticks as a blind vote would have recorded them: each candidate, and those against."""
    candidates = sorted({seat for _, ticked in step.ticks for seat in ticked})
    return tuple(
        (seat, tuple(voter for voter, ticked in step.ticks if seat in ticked))
        for seat in candidates
    )
