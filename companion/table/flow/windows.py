"""A press counts, or its window is taken again.

Every step in WINDOWS ends this way, and so does the closing of eyes before one. When its time is
up it waits, with eyes as they are, until each phone in it has sent all that it had.
"""

from typing import Any

from msgspec.structs import replace

from companion.table.core.awaited import answering, only_pad_holders, unheard
from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.equipment import has_nothing
from companion.table.core.step import WINDOWS, Kind, Purpose, Timer

from .closed_eyes import close_eyes
from .lost_devices import MOST_NAMED, note_awake
from .steps import end_step

QUIET_SECONDS = 5  # a slow network is no news
REMINDER_SECONDS = 20
MOST_REMINDERS = 2  # with no moderator, the table then goes on without the phone
BREATH_SECONDS = 0.5


def change_window(draft: Draft, **changes: Any) -> None:
    draft.change_live(window=replace(draft.evening.live.window, **changes))


def window_timed_out(draft: Draft) -> None:
    evening, window = draft.evening, draft.evening.live.window
    if window.ended is None:
        _end(draft)
    elif window.complete:
        end_step(draft)
    elif only_pad_holders(evening, lost := unheard(evening)):
        # They are told, and answer again on their pads.
        draft.tell(*_calls("device_lost", lost))
        note_awake(draft, lost, False)
        change_window(draft, again=True)
    elif evening.moderated or window.named < MOST_REMINDERS:
        in_the_dark = [] if evening.step.kind is Kind.TICKS else [Cue("device_awaited")]
        draft.tell(*_calls("device_lost", unheard(evening)), *in_the_dark)
        change_window(draft, named=window.named + 1)
        _wait(draft, REMINDER_SECONDS)
    else:
        seats = unheard(evening)
        draft.change_live(excused=evening.live.excused.union(seats))
        draft.tell(*(Cue("device_skipped", seat) for seat in seats))  # every one must hear it


def hurry_window(draft: Draft) -> None:
    """The moderator's Next. It cuts no wait short, so that a doubled one loses no press."""
    evening, window = draft.evening, draft.evening.live.window
    if window.ended is None:
        if evening.step.kind is not Kind.CLOSE:  # what follows is for closed eyes only
            draft.cut()
        _end(draft)
    elif window.named and not window.complete:
        take_hands(draft, unheard(evening))


def take_hands(draft: Draft, seats: list[int]) -> None:
    """These seats answer by raising a hand, until eyes open."""
    live = draft.evening.live
    draft.change_live(excused=live.excused.union(seats), by_hand=live.by_hand.union(seats))
    change_window(draft, again=True)
    draft.cut()
    if draft.evening.step.purpose is Purpose.NIGHT:
        draft.tell(Cue("night_point"), Cue("night_roles"))
    else:
        draft.tell(*_calls("by_hand", seats))
    if draft.evening.step.kind is Kind.TICKS:  # a hand is a secret only in the dark
        close_eyes(draft, Purpose.VOTE)


def watch_window(draft: Draft) -> None:
    """After every change."""
    evening, window = draft.evening, draft.evening.live.window
    if evening.paused or not answering(evening):
        return
    if window.ended is not None and not window.complete and not unheard(evening):
        _settle(draft)
    if _waits_for_next(draft):
        evening.timer = None


def _end(draft: Draft) -> None:
    change_window(draft, ended=draft.now)
    _wait(draft, QUIET_SECONDS)


def _settle(draft: Draft) -> None:
    window, eyes_open = draft.evening.live.window, draft.evening.step.kind is Kind.TICKS
    if window.named:
        draft.cut()
        draft.change_live(notices=())
    if window.again and draft.evening.step.kind in WINDOWS:
        draft.say(Cue("vote_again" if eyes_open else "once_more"))
        draft.restate()
    elif window.named and not eyes_open:
        # Whoever was named has opened their eyes, and has a finger on the phone.
        draft.say(Cue("device_back"))
        change_window(draft, complete=True)
        _wait(draft, BREATH_SECONDS)
    else:
        end_step(draft)


def _wait(draft: Draft, seconds: float) -> None:
    # The window's own length stays in `total`, for when it is taken again.
    evening = draft.evening
    total = evening.timer.total if evening.timer else evening.settings.timers.ballot
    evening.timer = Timer(total, seconds)


def _waits_for_next(draft: Draft) -> bool:
    """Where a hand stands in for a device, the moderator was not ready for it: no clock runs."""
    evening, live = draft.evening, draft.evening.live
    pressing = evening.step.kind in (Kind.DOCTOR, Kind.BALLOT) and live.window.ended is None
    if not (pressing and evening.moderated):
        return False
    raising = live.excused | live.by_hand
    return any(seat in raising and not has_nothing(evening, seat) for seat in evening.game.seats_in)


def _calls(key: str, seats: list[int]) -> list[Cue]:
    return [Cue(key, seat) for seat in seats[:MOST_NAMED]]
