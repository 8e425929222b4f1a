"""Whom a window waits for. It rests on devices alone, never on a role or a press."""

from .equipment import has_nothing, needing_ready, phone
from .evening import Evening
from .phones import seats_shown
from .step import WINDOWS, Kind, Purpose


def answering(evening: Evening) -> bool:
    """Whether this step is a window, or closes the eyes for one."""
    step = evening.step
    closing = step.kind is Kind.CLOSE and step.purpose is not Purpose.RECOGNITION
    return closing or step.kind in WINDOWS


def unheard(evening: Evening) -> list[int]:
    """Those with a phone in play, or an unplugged pad, who may yet have an answer to send."""
    step, live = evening.step, evening.live
    target = _target(evening)
    shown = seats_shown(evening).values()  # a borrowed phone may have gone back since
    awake = (live.attending - live.excused).intersection(evening.game.seats_in, shown)
    seats = sorted(awake.union(needing_ready(evening, target)))
    if step.kind is Kind.GUESS:
        seats = [seat for seat in seats if seat == target]
    if live.phones_confirm:
        return [seat for seat in seats if seat not in live.window.heard]
    return [seat for seat in seats if phone(evening, seat) != "on"]


def only_pad_holders(evening: Evening, seats: list[int]) -> bool:
    """Whether all of these could answer this step without their phones."""
    return set(seats).isdisjoint(needing_ready(evening, _target(evening)))


def _target(evening: Evening) -> int | None:
    return evening.step.other if evening.step.kind in (Kind.CLOSE, Kind.GUESS) else None


def guessing(evening: Evening) -> bool:
    """Whether the target's phone shows the seats to name.

    It changes over before the step does, so that it is right even if it is then cut off.
    """
    step, ended = evening.step, evening.live.window.ended is not None
    if step.kind is Kind.CLOSE:
        return ended and step.purpose is Purpose.SHOT
    return step.kind is Kind.GUESS and not ended


def by_hand(evening: Evening) -> list[int]:
    """Those who answer by raising a hand for the moderator."""
    seats = evening.game.seats_in if evening.moderated else ()
    return [seat for seat in seats if has_nothing(evening, seat) or seat in evening.live.excused]


def hands_may_be_up(evening: Evening) -> bool:
    return evening.step.kind in (Kind.DOCTOR, Kind.BALLOT) and bool(by_hand(evening))
