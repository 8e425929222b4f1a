"""What happens by itself: as time passes, and after every change."""

from .connections import watch_links
from .core import Draft, Evening
from .lending import loans, watch_attendance, watch_phones
from .seating import Pairing, end_pairing, handovers, pass_time
from .steps import watch_readiness


def next_due(evening: Evening) -> float | None:
    times = (
        *evening.step.due(evening),
        evening.part(Pairing).until,
        *(handover.until for handover in handovers(evening)),
        *(loan.until for loan in loans(evening)),
        *(notice.until for notice in evening.live.notices),
    )
    return min((time for time in times if time is not None), default=None)


def keep_time(draft: Draft) -> None:
    draft.live.notices = tuple(notice for notice in draft.live.notices if draft.now < notice.until)
    end_pairing(draft)
    pass_time(draft)
    draft.evening.step.keep_time(draft)


def follow_up(draft: Draft) -> None:
    watch_attendance(draft)
    step = None
    while step is not draft.evening.step:  # one that ends here is followed by another
        step = draft.evening.step
        step.after_change(draft)
    watch_phones(draft)
    watch_links(draft)
    watch_readiness(draft)
