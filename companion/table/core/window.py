"""A press counts, or its window is taken again.

When a step's time is up it waits until each phone in it has sent all that it had. Every secret
question ends this way, and so does the closing of eyes before one. None of this reads a role or a
press.
"""

import math

from .cues import Cue, first_few
from .evening import Draft, Evening, Step
from .intents import player_intent
from .live import Timer, too_late
from .occasion import OccasionStep
from .reach import needing_phones
from .requests import Refused, Request

QUIET_SECONDS = 5  # a wait this short is not announced
REMINDER_SECONDS = 20
MOST_REMINDERS = 2  # with no moderator, the table then goes on without the phone
BREATH_SECONDS = 0.5


class Reported(Step, frozen=True):
    """A step on which phones report, once its time is up."""

    def unheard(self, evening: Evening) -> list[int]:
        """Those who may yet have a press to send."""
        raise NotImplementedError

    def waiting(self, evening: Evening) -> list[int]:
        return self.unheard(evening) if evening.live.window.named and not evening.paused else []

    @player_intent("report", needs=("ended", "since"))
    def report(self, draft: Draft, request: Request) -> None:
        """A phone has sent all that it had, and has shown something to answer with `since` then."""
        window, seat = draft.live.window, request.seat
        ended, since = (request.args[key].number(-math.inf, math.inf) for key in ("ended", "since"))
        if ended != window.ended:
            raise Refused("stale")
        window.again |= too_late(since, window.called) and seat in self.unheard(draft.evening)
        window.heard |= {seat}  # a phone reports once, so it is noted even if nobody waits for it
        if not draft.evening.link(seat).entered:  # its phone works, so the next window waits for it
            draft.change_links([seat], excused=False)


class WindowStep(OccasionStep, Reported, frozen=True):
    eyes_closed = True

    def awaits_phones(self) -> bool:
        return self.occasion.asks

    def unheard(self, evening: Evening) -> list[int]:
        """Those with a phone in play, or an unplugged pad, who may yet have an answer to send."""
        links = ((seat, evening.link(seat)) for seat in evening.game.seats_in)
        awake = {seat for seat, link in links if link.attending and not link.excused}
        return sorted(awake.union(needing_phones(evening, self)) - evening.live.window.heard)

    def take_again(self, draft: Draft) -> bool:
        """Somebody had nothing to answer with. False if that does not matter here."""
        return False

    def time_out(self, draft: Draft) -> None:
        evening, window = draft.evening, draft.live.window
        if window.complete or not self.awaits_phones():
            self.end(draft)
        elif window.ended is None:
            self._close(draft)
        elif set(lost := self.unheard(evening)).isdisjoint(needing_phones(evening, self)):
            # They all have pads: they are told, and answer again on those.
            draft.tell(*first_few("device_lost", lost))
            draft.change_links(lost, awake=False, attending=False)
            window.again = True
        elif evening.moderated or window.named < MOST_REMINDERS:
            in_the_dark = [Cue("device_awaited")] if self.eyes_closed else []
            draft.tell(*first_few("device_lost", lost), *in_the_dark)
            window.named += 1
            _wait(draft, REMINDER_SECONDS)
        else:
            draft.change_links(lost, excused=True)
            draft.tell(*(Cue("device_skipped", seat) for seat in lost))  # every one must hear it

    def hurry(self, draft: Draft) -> None:
        """The moderator's Next. It cuts no wait short, so that a doubled one loses no press."""
        window = draft.live.window
        if window.ended is None:
            self._close(draft)
        elif window.named and not window.complete:
            self.take_hands(draft, self.unheard(draft.evening))

    def take_hands(self, draft: Draft, seats: list[int]) -> None:
        """These seats answer by raising a hand, until eyes open."""
        draft.change_links(seats, excused=True, entered=True)
        draft.live.window.again = True
        draft.cut()
        draft.tell(*self.occasion.hand_lines(seats))

    def after_change(self, draft: Draft) -> None:
        evening, window = draft.evening, draft.live.window
        if evening.paused or window.ended is None or window.complete or self.unheard(evening):
            return
        if window.named:
            draft.cut()
            draft.live.notices = ()
        if window.again and self.take_again(draft):
            draft.restate()
        elif window.named and self.eyes_closed:
            # Whoever was named has opened their eyes, and has a finger on the phone.
            draft.say(Cue("device_back"))
            window.complete = True
            _wait(draft, BREATH_SECONDS)
        else:
            self.end(draft)

    def _close(self, draft: Draft) -> None:
        draft.live.window.ended = draft.now
        _wait(draft, QUIET_SECONDS)


def _wait(draft: Draft, seconds: float) -> None:
    # The window's own length stays in `total`, for when it is taken again.
    evening = draft.evening
    total = evening.timer.total if evening.timer else evening.settings.timers.ballot
    evening.timer = Timer(total, seconds)
