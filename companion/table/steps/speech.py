"""What every step shares in which somebody has the floor for a time."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.rules import Game, Phase
from companion.table.core import (
    Cue,
    Draft,
    Evening,
    Need,
    Refused,
    Reported,
    Request,
    SenderKind,
    Task,
    Timer,
    Window,
    first_few,
    passed,
    prompted,
    step_intent,
)

from .choices import check_turn

WARNING_SECONDS = 10
UNANNOUNCED_SECONDS = 3  # of waiting for a phone, after the time is up
SILENT_SECONDS = 24  # a phone that has been cut off for this long is not waited for
EXTRA_SECONDS = 30
DOUBLED_SECONDS = 1  # time added twice within this was meant once


class SpeechStep(Reported, frozen=True, kw_only=True):
    shows_clock = True
    is_speech = True

    seat: int

    def need(self, seat: int) -> Need | None:
        return Need.MOVE if seat in (self.seat, self.other) else None

    def gathers_ready(self, evening: Evening) -> bool:
        return vote_is_near(evening.game)

    def has_begun(self, seat: int) -> bool:
        return seat == self.seat

    def choosers(self, evening: Evening) -> Sequence[int]:
        """Those whose press, if it is still on its way, would change how the step ends."""
        return ()

    def unheard(self, evening: Evening) -> list[int]:
        seats = (seat for seat in self.choosers(evening) if evening.link(seat).awake)
        return sorted(set(seats) - evening.live.window.heard)

    def held_by(self, pause: str, request: Request) -> bool:
        return True  # not even the moderator's entry may show a gun while the table is paused

    def due(self, evening: Evening) -> list[float | None]:
        window = evening.live.window
        if window.ended is None:
            return [*super().due(evening), _warning_due(evening)]
        if evening.paused:
            return []
        naming = None if window.named else window.ended + UNANNOUNCED_SECONDS
        return [naming, *(_given_up(evening, seat) for seat in self.unheard(evening))]

    def keep_time(self, draft: Draft) -> None:
        evening, timer, window = draft.evening, draft.evening.timer, draft.live.window
        if window.ended is not None:
            if not window.named and passed(window.ended + UNANNOUNCED_SECONDS, draft.now):
                window.named = 1
                draft.tell(*first_few("device_lost", self.unheard(evening)))
        elif timer and passed(timer.ends, draft.now):
            self.time_out(draft)
        elif passed(_warning_due(evening), draft.now):
            warn(draft)

    def time_out(self, draft: Draft) -> None:
        draft.say(Cue("sound_time_up"))
        if prompted(draft.evening) and draft.evening.timer:
            draft.evening.timer = Timer(draft.evening.timer.total, 0)
        else:
            self._close(draft)

    def next(self, draft: Draft, request: Request) -> None:
        """A second Next, if it is no double tap, gives up on a silent phone."""
        ended = draft.live.window.ended
        draft.cut()
        if ended is None:
            self._close(draft)
        elif draft.now > ended + DOUBLED_SECONDS:
            self.end(draft)

    def after_change(self, draft: Draft) -> None:
        evening, window = draft.evening, draft.live.window
        if window.ended is None or evening.paused:
            return
        if all(passed(_given_up(evening, seat), draft.now) for seat in self.unheard(evening)):
            if window.named:
                draft.live.notices = ()
            self.end(draft)

    def end_now(self, draft: Draft) -> None:
        """By its own players' word, which comes after all their other presses."""
        draft.cut()
        self.end(draft)

    def _close(self, draft: Draft) -> None:
        draft.live.window.ended = draft.now
        if timer := draft.evening.timer:
            draft.evening.timer = Timer(timer.total, 0)

    @step_intent("add_time", SenderKind.BOX, SenderKind.CONSOLE)
    def add_time(self, draft: Draft, request: Request) -> None:
        timer, last = draft.evening.timer, draft.live.time_added
        assert timer
        if last and last[0] == self.id and draft.now < last[1] + DOUBLED_SECONDS:
            return
        more = replace(timer, total=timer.total + EXTRA_SECONDS, left=timer.left + EXTRA_SECONDS)
        draft.evening.timer = more
        if draft.live.window.ended is not None:
            draft.evening.timer, draft.live.window = replace(more, since=None), Window()
        draft.live.warned, draft.live.time_added = False, (self.id, draft.now)
        draft.tell(Cue("more_time"))


class PlainSpeech(SpeechStep, frozen=True):
    """Its speaker, who may be out, has nothing to choose but when to stop."""

    between_moves = True

    def task(self, evening: Evening, seat: int) -> Task | None:
        return {"speaking": True} if seat == self.seat else None

    @step_intent("finish", SenderKind.SEAT)
    def finish(self, draft: Draft, request: Request) -> None:
        check_turn(request, self.seat)
        if draft.evening.paused:
            raise Refused("paused")
        self.end_now(draft)


def vote_is_near(game: Game) -> bool:
    """Whether at most one turn comes before it."""
    order = game.edition.round_order(game)
    return len(game.waiting) <= 1 and game.phase in order and Phase.VOTE in order


def warn(draft: Draft) -> None:
    draft.live.warned = True
    draft.say(Cue("sound_warning"))


def _given_up(evening: Evening, seat: int) -> float:
    """When the table goes on without this seat's report."""
    link, ended = evening.link(seat), evening.live.window.ended or 0
    return (ended if link.connected else link.lost_at) + SILENT_SECONDS


def _warning_due(evening: Evening) -> float | None:
    timer = evening.timer
    if evening.live.warned or not timer or timer.ends is None or timer.left <= WARNING_SECONDS:
        return None
    return timer.ends - WARNING_SECONDS
