"""Phones and pads that drop out, and come back."""

from collections.abc import Collection

from msgspec.structs import replace

from companion.table.core.awaited import answering
from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.equipment import cut_off

MOST_NAMED = 3


def watch_devices(draft: Draft) -> None:
    """After every change. Once eyes are open, a device that is back is waited for again."""
    evening, live = draft.evening, draft.evening.live
    if live.awake and (evening.paused or not answering(evening)):
        draft.change_live(attending=live.awake & live.phones)
    if (live.excused or live.by_hand) and not answering(evening):
        lost = cut_off(evening, None) if evening.in_game else []
        draft.change_live(excused=live.excused.intersection(lost), by_hand=frozenset())


def note_awake(draft: Draft, seats: Collection[int], awake: bool) -> None:
    """Whether windows are to wait for the phones of these pad holders."""
    live, change = draft.evening.live, frozenset.union if awake else frozenset.difference
    draft.change_live(awake=change(live.awake, seats), attending=change(live.attending, seats))


def lose_pads(draft: Draft, seats: list[int]) -> None:
    """An unplugged pad keeps no press, so its window is taken again."""
    if answering(draft.evening):
        draft.change_live(window=replace(draft.evening.live.window, again=True))
    draft.tell(*(Cue("device_lost", seat) for seat in seats[:MOST_NAMED]))
