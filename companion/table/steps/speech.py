"""What every step shares in which somebody has the floor for a time."""

from msgspec.structs import replace

from companion.table.core import (
    Cue,
    Draft,
    Evening,
    Need,
    Request,
    SenderKind,
    Step,
    Timer,
    passed,
    prompted,
    step_intent,
)

WARNING_SECONDS = 10
EXTRA_SECONDS = 30
DOUBLED_SECONDS = 1  # time added twice within this was meant once


class SpeechStep(Step, frozen=True, kw_only=True):
    shows_clock = True
    is_speech = True

    seat: int

    def need(self, seat: int) -> Need | None:
        return Need.MOVE if seat in (self.seat, self.other) else None

    def has_begun(self, seat: int) -> bool:
        return seat == self.seat

    def due(self, evening: Evening) -> list[float | None]:
        return [*super().due(evening), _warning_due(evening)]

    def keep_time(self, draft: Draft) -> None:
        timer = draft.evening.timer
        if timer and passed(timer.ends, draft.now):
            self.time_out(draft)
        elif passed(_warning_due(draft.evening), draft.now):
            warn(draft)

    def time_out(self, draft: Draft) -> None:
        draft.say(Cue("sound_time_up"))
        if prompted(draft.evening) and draft.evening.timer:
            draft.evening.timer = Timer(draft.evening.timer.total, 0)
        else:
            self.end(draft)

    @step_intent("add_time", SenderKind.BOX, SenderKind.CONSOLE)
    def add_time(self, draft: Draft, request: Request) -> None:
        timer, last = draft.evening.timer, draft.live.time_added
        assert timer
        if last and last[0] == self.id and draft.now < last[1] + DOUBLED_SECONDS:
            return
        more = replace(timer, total=timer.total + EXTRA_SECONDS, left=timer.left + EXTRA_SECONDS)
        draft.evening.timer = more
        draft.live.warned, draft.live.time_added = False, (self.id, draft.now)
        draft.tell(Cue("more_time"))


def warn(draft: Draft) -> None:
    draft.live.warned = True
    draft.say(Cue("sound_warning"))


def _warning_due(evening: Evening) -> float | None:
    timer = evening.timer
    if evening.live.warned or not timer or timer.ends is None or timer.left <= WARNING_SECONDS:
        return None
    return timer.ends - WARNING_SECONDS
