"""What happens by itself as time passes."""

from companion.table.core.awaited import answering
from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.evening import Evening
from companion.table.core.step import SPEECHES, Kind
from companion.table.intents.seats.handovers import pass_time

from .choices import INVITE_SECONDS
from .steps import time_out
from .windows import window_timed_out

WARNING_SECONDS = 10


def next_due(evening: Evening) -> float | None:
    live = evening.live
    times = [
        evening.timer.ends if evening.timer else None,
        _warning_due(evening),
        _invitations_end(evening),
        live.pairing_until,
        *(link.until for link in live.handovers),
        *(loan.until for loan in live.loans),
        *(notice.until for notice in live.notices),
    ]
    return min((time for time in times if time is not None), default=None)


def keep_time(draft: Draft) -> None:
    evening, live, now = draft.evening, draft.evening.live, draft.now
    draft.change_live(notices=tuple(notice for notice in live.notices if now < notice.until))
    if _passed(live.pairing_until, now):
        draft.change_live(pairing_until=None)
    pass_time(draft)
    if _passed(_invitations_end(evening), now):
        draft.change_step(late=True)
    if evening.timer and _passed(evening.timer.ends, now):
        (window_timed_out if answering(evening) else time_out)(draft)
    elif _passed(_warning_due(evening), now):
        draft.change_live(warned=True)
        draft.say(Cue("sound_warning"))


def _passed(time: float | None, now: float) -> bool:
    return time is not None and now >= time


def _invitations_end(evening: Evening) -> float | None:
    step, timer = evening.step, evening.timer
    if step.kind is not Kind.TURN or step.late or not timer or timer.ends is None:
        return None
    return timer.ends - timer.total + INVITE_SECONDS if evening.game.round > 1 else None


def _warning_due(evening: Evening) -> float | None:
    timer = evening.timer
    if evening.step.kind not in SPEECHES or evening.live.warned or not timer or timer.ends is None:
        return None
    return timer.ends - WARNING_SECONDS if timer.left > WARNING_SECONDS else None
