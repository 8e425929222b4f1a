"""The vote: blind, one candidate after another, or at once with eyes open."""

from collections.abc import Sequence
from typing import Any

from companion import rules
from companion.table.core import (
    CLOSE_EYES,
    Answer,
    Asked,
    Cue,
    Draft,
    Evening,
    Expulsion,
    Occasion,
    Refused,
    Request,
    SecretQuestion,
    SenderKind,
    Step,
    Task,
    Timer,
    can_vote_at_once,
    course_of,
    player_intent,
    prompted,
    reach,
    read_seat,
)

from .choices import others
from .closed_eyes import Close, Open
from .news import Verdict, who_leaves
from .yes_or_no import YesOrNo, hand_stands_in

# A press this soon after a candidate is put up was meant for the one before.
STRADDLE_SECONDS = 0.5
CORRECTION_SECONDS = 1.0
NEXT_HAND_SECONDS = 1.5


class Vote(Occasion, frozen=True):
    purpose = "vote"
    ends_round = True

    @property
    def ballots(self) -> tuple[tuple[int, tuple[int, ...]], ...]:
        """Each candidate who has a vote against him, and who cast them."""
        against: dict[int, list[int]] = {}
        for answer in self.answers:
            for seat in [answer.about] if answer.about and answer.yes else answer.seats:
                if seat != answer.seat:
                    against.setdefault(seat, []).append(answer.seat)
        return tuple((seat, tuple(voters)) for seat, voters in sorted(against.items()))

    def closing_lines(self) -> Sequence[Cue]:
        return *CLOSE_EYES, Cue("vote")

    def with_eyes_open(self, evening: Evening) -> Step | None:
        return Ticks(occasion=self) if can_vote_at_once(evening, evening.game.seats_in) else None

    def first_step(self, evening: Evening) -> Step:
        return Ballot(occasion=self, seat=evening.game.seats_in[0])

    def expulsion(self, seat: int) -> Expulsion:
        return Expulsion.NOW  # and the vote is taken again

    def settle(self, draft: Draft) -> None:
        seat = who_leaves(draft, rules.Vote(self.ballots))
        draft.enter(Verdict(cues=(Cue("voted_out", seat) if seat else Cue("nobody_leaves"),)))


class Ballot(YesOrNo, frozen=True, kw_only=True):
    """Everyone still in says whether one candidate should leave."""

    kind = "ballot"

    seat: int

    @property
    def about(self) -> int:
        return self.seat

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [evening.call("candidate", self.seat)]

    def own_seconds(self, evening: Evening) -> float:
        return evening.settings.timers.ballot

    def put_to(self, evening: Evening) -> Sequence[int]:
        return others(evening.game, self.seat)

    def unfinished(self, game: rules.Game) -> rules.Call:
        return rules.Call(rules.Interrupted.VOTE)

    def following(self, evening: Evening, occasion: Occasion) -> Step:
        later = [seat for seat in course_of(evening).candidates(evening.game) if seat > self.seat]
        return Ballot(occasion=occasion, seat=later[0]) if later else Open(occasion=occasion)

    def note_press(self, draft: Draft, request: Request) -> None:
        evening, window, by_hand = (
            draft.evening,
            draft.live.window,
            request.by is SenderKind.CONSOLE,
        )
        if not by_hand and request.at < draft.live.step_began + STRADDLE_SECONDS:
            raise Refused("too_early")
        super().note_press(draft, request)
        if by_hand:  # a hand that was raised by mistake leaves no trace once it is lowered
            before = any(it.by_hand and it.seat == request.seat for it in self.occasion.answers)
            taken = before or evening.link(request.seat).excused or request.args["yes"].flag()
            draft.change_links([request.seat], entered=taken)
            if window.stopped and window.ended is None and not hand_stands_in(evening):
                evening.timer, window.stopped = window.stopped, None
        if not (timer := evening.timer) or window.ended is not None:
            return
        answered = window.pressed.union(entry.seat for entry in self.entries if entry.yes)
        left, all_in = timer.held(draft.now).left, answered.issuperset(self.put_to(evening))
        if by_hand and left < NEXT_HAND_SECONDS:  # or the next hand would land on the next ballot
            evening.timer = Timer(timer.total, NEXT_HAND_SECONDS, draft.now)
        elif not by_hand and all_in and left > CORRECTION_SECONDS and not prompted(evening):
            # A correction leaves the timer alone, so that nobody can tell there was one.
            evening.timer = Timer(timer.total, CORRECTION_SECONDS)


class Ticks(SecretQuestion, frozen=True):
    """The vote at once: eyes open, and each player ticks anyone."""

    kind = "ticks"
    eyes_closed = False
    runs_full_time = True  # or a doubled Next would end the whole vote

    def lines(self, evening: Evening) -> Sequence[Cue]:
        pads = any(reach(evening, seat).numpad for seat in evening.game.seats_in)
        return [Cue("vote_at_once"), *([Cue("vote_pads")] if pads else [])]

    def seconds(self, evening: Evening) -> float:
        return evening.settings.timers.ticks

    def shown(self, evening: Evening) -> dict[str, Any]:
        return super().shown(evening) | {"at_once": True}

    def asked(self, evening: Evening, seat: int) -> Asked:
        return Asked.TICK

    def task_with(self, evening: Evening, seat: int, answer: Answer | None) -> Task:
        ticked = list(answer.seats) if answer else None
        return {"candidates": others(evening.game, seat), "ticked": ticked}

    def restate(self, draft: Draft) -> None:
        draft.rewind_timer()
        super().restate(draft)

    def take_again(self, draft: Draft) -> bool:
        draft.say(Cue("vote_again"))
        return True

    def take_hands(self, draft: Draft, seats: list[int]) -> None:
        super().take_hands(draft, seats)
        draft.enter(Close(occasion=Vote()))  # a hand is a secret only in the dark

    def needs_moderator(self) -> bool:
        return True

    def unfinished(self, game: rules.Game) -> rules.Call:
        return rules.Call(rules.Interrupted.VOTE)

    def end(self, draft: Draft) -> None:
        course_of(draft.evening).settle(draft, self.completed(draft.evening))

    @player_intent("tick", needs=("seats", "yes"))
    def tick(self, draft: Draft, request: Request) -> None:
        """Set or clear the ticks on these seats."""
        evening, answer = draft.evening, self.last_from(request)
        seats = {read_seat(evening, seat) for seat in request.args["seats"].items()}
        if request.seat in seats:
            raise Refused("oneself")
        if not all(map(evening.is_in, seats)):
            raise Refused("player_out")
        had = set(answer.seats if answer else ())
        ticked = had | seats if request.args["yes"].flag() else had - seats
        self.record(draft, request, seats=tuple(sorted(ticked)))
