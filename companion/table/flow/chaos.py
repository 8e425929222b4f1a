"""Chaos: the pilot is named, hears the other two, and shoots one of them."""

from companion.editions.reinhart import Choose
from companion.rules import Trait
from companion.table.core.cues import Cue
from companion.table.core.draft import BEAT, Draft
from companion.table.core.step import Kind
from companion.table.moderator.lost_speeches import owed

from .closed_eyes import SETTLE_SECONDS

PLEA_SECONDS = 30
CHOICE_SECONDS = 30


def begin_chaos(draft: Draft) -> None:
    hunted = draft.evening.game.holder(Trait.HUNTED).seat
    cues = Cue("chaos"), BEAT, draft.call("chaos_pilot", hunted)
    draft.enter(Kind.CHAOS, *cues, seconds=SETTLE_SECONDS, seat=hunted)


def next_plea(draft: Draft) -> None:
    """The two speak in seat order, and then the choice is asked for."""
    game, step = draft.evening.game, draft.evening.step
    hunted = game.holder(Trait.HUNTED).seat
    spoke = step.seat if step.kind is Kind.PLEA and step.seat else 0
    if seat := next((seat for seat in game.seats_in if spoke < seat != hunted), None):
        silent = bool(owed(draft.evening, seat))
        line, seconds = ("turn_silent", SETTLE_SECONDS) if silent else ("plea", PLEA_SECONDS)
        draft.enter(Kind.PLEA, draft.call(line, seat), seconds=seconds, seat=seat, silent=silent)
    else:
        draft.enter(Kind.AIM, draft.call("choose", hunted), seconds=CHOICE_SECONDS, seat=hunted)


def choose(draft: Draft, target: int) -> None:
    draft.make(Choose(target))
    cues = Cue("shot_at", target), Cue("sound_shot"), BEAT, Cue("leaves", target)
    draft.enter(Kind.VERDICT, *cues, seconds=SETTLE_SECONDS)
