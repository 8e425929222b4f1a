"""The steps that wait until everyone has said that they are ready."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.table.core import (
    Draft,
    Evening,
    Input,
    Need,
    Refused,
    Request,
    SenderKind,
    Step,
    Task,
    go_on,
    player_intent,
    reach,
)


class RollCall(Step, frozen=True):
    shows_clock = True

    @property
    def ready(self) -> tuple[int, ...]:
        """A field of each subclass."""
        raise NotImplementedError

    def called(self, evening: Evening) -> Sequence[int]:
        return evening.game.seats_in

    def waiting(self, evening: Evening) -> list[int]:
        excused = (*self.ready, *evening.dealt.to_expel)
        return [seat for seat in self.called(evening) if seat not in excused]

    def task(self, evening: Evening, seat: int) -> Task:
        return {"ready": seat in self.ready}

    def recount(self, draft: Draft) -> None:
        if not self.waiting(draft.evening):
            self.end(draft)

    def note_ready(self, draft: Draft, seat: int) -> Step:
        draft.evening.step = replace(self, ready=tuple(sorted({*self.ready, seat})))
        return draft.evening.step


class Roles(RollCall, frozen=True, kw_only=True):
    """Everyone looks at their role."""

    kind = "roles"
    between_moves = True

    ready: tuple[int, ...] = ()

    def seconds(self, evening: Evening) -> float | None:
        """No clock starts a game with a role unseen. Paper cards were seen before it began."""
        return None if self.waiting(evening) else 0

    def need(self, seat: int) -> Need | None:
        return None if seat in self.ready else Need.ROLE

    def end(self, draft: Draft) -> None:
        go_on(draft)

    @player_intent("ready")
    def seen(self, draft: Draft, request: Request) -> None:
        evening, by_pad = draft.evening, request.by is SenderKind.SEAT and not request.browser
        goes_round = evening.settings.input is not Input.PHONES
        if by_pad and goes_round and reach(evening, request.seat).shares_phone:
            raise Refused("not_now")  # the phone would pass this player by
        step = self.note_ready(draft, request.seat)
        # The first speech must not begin while the moderator is without his console.
        if not (evening.moderated and evening.access.console in evening.access.lent):
            step.recount(draft)
