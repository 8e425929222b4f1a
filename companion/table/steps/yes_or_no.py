"""A question that everyone answers with one of two buttons, or with a raised hand."""

from companion.table.core import (
    Answer,
    Asked,
    ConsoleTask,
    Draft,
    Evening,
    Refused,
    Request,
    SecretQuestion,
    SenderKind,
    Task,
    by_hand,
    player_intent,
    reach,
    step_intent,
)

HANDS_SECONDS = 3  # a window is this much longer where the moderator has hands to enter


def hand_stands_in(evening: Evening) -> bool:
    """Whether somebody who has a device answers by hand."""
    ways = (reach(evening, seat) for seat in evening.game.seats_in)
    return any(not it.has_nothing and (it.link.excused or it.link.entered) for it in ways)


class YesOrNo(SecretQuestion, frozen=True):
    def own_seconds(self, evening: Evening) -> float:
        raise NotImplementedError

    def seconds(self, evening: Evening) -> float:
        return self.own_seconds(evening) + (HANDS_SECONDS if by_hand(evening) else 0)

    def asked(self, evening: Evening, seat: int) -> Asked:
        return Asked.PRESS

    def task_with(self, evening: Evening, seat: int, answer: Answer | None) -> Task:
        return {"press": answer.yes if answer else None}

    def console_task(self, evening: Evening) -> ConsoleTask:
        waiting = [
            seat for seat in self.put_to(evening) if not (self.answer(seat) or self.entry(seat))
        ]
        return super().console_task(evening) | {"yet_to_press": waiting}

    def silence(self, evening: Evening, seat: int) -> Answer:
        """A hand that stays down is a no."""
        way = reach(evening, seat)
        if evening.moderated and (way.has_nothing or way.link.entered):
            return Answer(seat, self.kind, self.about, by_hand=True, yes=False)
        return Answer(seat, self.kind, self.about, missed=True)

    def signalling(self, evening: Evening) -> bool:
        return bool(by_hand(evening))

    def after_change(self, draft: Draft) -> None:
        """Where a hand stands in for a device, the moderator was not ready: it waits for Next."""
        super().after_change(draft)
        evening, window = draft.evening, draft.live.window
        runs = evening.step is self and not evening.paused and window.ended is None
        if runs and evening.timer and evening.moderated and hand_stands_in(evening):
            window.stopped, evening.timer = evening.timer.held(draft.now), None

    def end(self, draft: Draft) -> None:
        following = self.following(draft.evening, self.completed(draft.evening))
        if following.opens_eyes:
            draft.lower_hands()
        draft.enter(following)

    def note_press(self, draft: Draft, request: Request) -> None:
        self.record(draft, request, yes=request.args["yes"].flag())

    @player_intent("press", needs=("yes",))
    def press(self, draft: Draft, request: Request) -> None:
        self.note_press(draft, request)

    @step_intent("hold_window", SenderKind.CONSOLE, trusted=True)
    def hold(self, draft: Draft, request: Request) -> None:
        """The moderator needs longer to enter the hands, so this window lasts until his Next."""
        if draft.live.window.ended is not None:
            raise Refused("stale")
        draft.evening.timer = draft.live.window.stopped = None
