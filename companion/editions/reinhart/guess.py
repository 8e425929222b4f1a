"""Reinhart's guess, which opens the emergency night.

Every seat is shown the same choices, may make them, and has them kept. Only when eyes are open
again does anything here ask whose guess counts.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from companion.rules import Call, Game
from companion.table import (
    BEAT,
    CLOSE_EYES,
    MODERATOR,
    Answer,
    Asked,
    ConsoleTask,
    Cue,
    Draft,
    Evening,
    Occasion,
    OccasionStep,
    Open,
    Refused,
    Request,
    SecretQuestion,
    SenderKind,
    Step,
    Task,
    Verdict,
    others,
    player_intent,
    reach,
    read_seat,
    step_intent,
    waits_for_moderator,
    who_leaves,
)

from .moves import Guess, OwnPhase, OwnTrait, may_guess, nameable_roles

GUESS_SECONDS = 15
DONE_SECONDS = 3  # for one pair of eyes to close, and the moderator to finish his entry


class Guessing(Occasion, frozen=True):
    purpose = "guess"
    ends_round = True

    def closing_lines(self) -> Sequence[Cue]:
        return Cue("night"), *CLOSE_EYES

    def hand_lines(self, seats: list[int]) -> Sequence[Cue]:
        return Cue("night_point"), Cue("night_roles")

    def first_step(self, evening: Evening) -> Step:
        return GuessStep(occasion=self)

    def asked(self, seat: int) -> Asked:
        return Asked.NAME

    def task_at_close(self, evening: Evening, seat: int) -> Task:
        return self.choices(evening, seat, self.answer(seat, GuessStep.kind))

    @staticmethod
    def choices(evening: Evening, seat: int, made: Answer | None) -> Task:
        """The same for every role, and up for as long as eyes are shut."""
        answered = made and not made.unanswered
        return {
            "suspects": others(evening.game, seat),
            "roles": nameable_roles(evening.game.edition),
            "guess": {"target": made.named, "role": made.role} if made and answered else None,
        }

    def console_task(self, evening: Evening) -> ConsoleTask:
        return {"task": self.task_at_close(evening, MODERATOR)}

    def settle(self, draft: Draft) -> None:
        seat = who_leaves(draft, self._guess(draft.evening))
        draft.enter(Verdict(cues=(BEAT, Cue("leaves", seat) if seat else Cue("night_nobody"))))

    def _guess(self, evening: Evening) -> Guess:
        """The guesser's own, unless he answers by hand. Half a guess is none."""
        game, guesser = evening.game, evening.game.holder(OwnTrait.GUESSES).seat
        order = (MODERATOR, guesser) if reach(evening, guesser).by_hand else (guesser, MODERATOR)
        for made in (self.answer(seat, GuessStep.kind) for seat in order):
            if made and made.role and made.named not in (None, guesser):
                return Guess(made.named, made.role) if may_guess(game, guesser) else Guess()
        return Guess()


class Pointing(OccasionStep, frozen=True):
    """One pair of eyes may be open, and a finger may be pointing."""

    eyes_closed = True

    def task(self, evening: Evening, seat: int) -> Task | None:
        return self.occasion.task_at_close(evening, seat)

    def signalling(self, evening: Evening) -> bool:
        return True

    def unfinished(self, game: Game) -> Call:
        return Call(OwnPhase.GUESS)

    def chosen(self, evening: Evening, request: Request, last: Answer | None) -> dict[str, Any]:
        """Either half changes what the seat had chosen; neither makes it a pass."""
        args = request.args
        seats, role = (last.seats, last.role) if last and args else ((), None)
        if "target" in args:
            seats = (read_seat(evening, args["target"]),)
            if not evening.is_in(seats[0]):
                raise Refused("player_out")
        cast = evening.game.edition.cast
        return {"seats": seats, "role": args["role"].choice(cast) if "role" in args else role}

    @step_intent(
        "enter_guess",
        SenderKind.CONSOLE,
        takes=("target", "role"),
        names_step=False,
        trusted=True,
    )
    def enter(self, draft: Draft, request: Request) -> None:
        """For a guesser who points. It names no step, so that it may straddle the window's end."""
        last = self.occasion.answer(MODERATOR, GuessStep.kind)
        made = Answer(MODERATOR, GuessStep.kind, **self.chosen(draft.evening, request, last))
        draft.evening.step = replace(self, occasion=self.occasion.with_answers(made))


class GuessStep(SecretQuestion, Pointing, frozen=True):
    kind = "guess"
    runs_full_time = True  # one cut short would tell that nobody could guess

    def lines(self, evening: Evening) -> Sequence[Cue]:
        """They say how to answer at this table, and rest on devices alone."""
        ways = [reach(evening, seat) for seat in evening.game.seats_in]
        # With two buttons in hand, a phone is not woken when there is a moderator to point for.
        awake = [it.phone and not (it.has_nothing or (it.moderated and it.buttons)) for it in ways]
        pads = any(it.numpad for it in ways)
        equipped = (it.numpad or it.bot or phone for it, phone in zip(ways, awake, strict=True))
        points = evening.moderated and not all(equipped)
        said = {
            "night_guess": True,
            "night_pads": pads,
            "night_point": points,
            "night_roles": pads or points,
            "night_cover": pads or any(awake),
        }
        return [Cue(line) for line, wanted in said.items() if wanted]

    def seconds(self, evening: Evening) -> float:
        return GUESS_SECONDS

    def task_with(self, evening: Evening, seat: int, answer: Answer | None) -> Task:
        return Guessing.choices(evening, seat, answer)

    def signs(self, evening: Evening) -> list[tuple[int, str]]:
        guesser = evening.game.holder(OwnTrait.GUESSES).seat
        return [(guesser, "wakes")] if may_guess(evening.game, guesser) else []

    def following(self, evening: Evening, occasion: Occasion) -> Step:
        return GuessDone(occasion=occasion)

    @player_intent("guess", takes=("target", "role"))
    def guess(self, draft: Draft, request: Request) -> None:
        """Taken from every seat alike."""
        made = self.chosen(draft.evening, request, self.last_from(request))
        if request.seat in made["seats"]:
            raise Refused("oneself")
        self.record(draft, request, **made)


class GuessDone(Pointing, frozen=True):
    kind = "guess_done"

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [Cue("night_done")]

    def seconds(self, evening: Evening) -> float:
        return DONE_SECONDS

    def begin(self, draft: Draft) -> None:
        super().begin(draft)
        draft.firm = True  # or eyes would open on one who is still pointing

    def next(self, draft: Draft, request: Request) -> None:
        if not waits_for_moderator(draft.evening):
            raise Refused("window_open")
        super().next(draft, request)

    def end(self, draft: Draft) -> None:
        draft.enter(Open(occasion=self.occasion))
