"""The emergency night's guess.

Every seat is shown the same choices, may make them, and has them kept. Only when eyes are open
again does anything here ask whose guess counts.
"""

from companion.editions.reinhart import Guess, OwnTrait, may_guess
from companion.table.core.cues import Cue
from companion.table.core.draft import BEAT, Draft
from companion.table.core.equipment import has_nothing, numpad, phone
from companion.table.core.evening import MODERATOR_PAD, Evening
from companion.table.core.step import Kind

from .closed_eyes import SETTLE_SECONDS, in_hand

NIGHT_SECONDS = 15
DONE_SECONDS = 3  # for one pair of eyes to close, and the moderator to finish his entry


def begin_night(draft: Draft) -> None:
    cues = map(Cue, ("night_guess", *_ways(draft.evening)))
    draft.enter(Kind.NIGHT, *cues, seconds=NIGHT_SECONDS, **in_hand(draft))


def end_night(draft: Draft) -> None:
    draft.enter(Kind.NIGHT_DONE, Cue("night_done"), seconds=DONE_SECONDS, **in_hand(draft))
    draft.firm = True  # or eyes would open on one who is still pointing


def settle_night(draft: Draft) -> None:
    before = draft.evening.game.seats_in
    draft.make(_guess(draft.evening))
    gone = [seat for seat in before if seat not in draft.evening.game.seats_in]
    cue = Cue("leaves", gone[0]) if gone else Cue("night_nobody")
    draft.enter(Kind.VERDICT, BEAT, cue, seconds=SETTLE_SECONDS)


def _guess(evening: Evening) -> Guess:
    """What the moderator entered, or else the guesser himself.

    Half a guess is none, so a slip of the moderator's thumb does not wipe out the guesser's own.
    """
    guesser = evening.game.holder(OwnTrait.GUESSES).seat
    for made in map(evening.step.accusation, (MODERATOR_PAD, guesser)):
        if made and made.role and made.target not in (None, guesser):
            return Guess(made.target, made.role) if may_guess(evening.game, guesser) else Guess()
    return Guess()


def _ways(evening: Evening) -> list[str]:
    """The lines that say how to answer at this table. They rest on devices alone."""
    seats = evening.game.seats_in
    pads = [seat for seat in seats if numpad(evening, seat)]
    # With two buttons in hand, a phone is not woken when there is a moderator to point for.
    phones = [seat for seat in seats if phone(evening, seat) and not has_nothing(evening, seat)]
    awake = [seat for seat in phones if not (evening.moderated and seat in evening.buttons)]
    bots = [seat for seat in seats if evening.occupant(seat).bot]
    points = evening.moderated and not {*pads, *awake, *bots}.issuperset(seats)
    said = {
        "night_pads": pads,
        "night_point": points,
        "night_roles": pads or points,
        "night_cover": pads or awake,
    }
    return [line for line, wanted in said.items() if wanted]
