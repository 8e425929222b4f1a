"""A shot: the draw, the target, the target's naming of the doctor, and the doctor's answer."""

from collections.abc import Sequence

from companion.rules import Call, Game, Interrupted, Shoot, Trait, check
from companion.table.core import (
    Answer,
    Asked,
    Cue,
    Draft,
    Evening,
    Expulsion,
    Need,
    Occasion,
    Refused,
    Request,
    Retreat,
    SecretQuestion,
    Step,
    Task,
    by_hand,
    player_intent,
    read_seat,
)

from .choices import check_turn, choices, others
from .closed_eyes import Open, first_step_of, ready_call
from .news import Verdict
from .speech import SpeechStep
from .yes_or_no import YesOrNo

AIM_SECONDS = 15


class Shooting(Step, frozen=True):
    """A gun is out, and its holder has yet to name a target."""

    def targets(self, game: Game, seat: int) -> list[int]:
        return choices(game, seat, Shoot)["seats"]

    def fire(self, draft: Draft, shooter: int, target: int) -> None:
        check(draft.evening.game, Shoot(shooter, target))
        draft.enter(first_step_of(draft.evening, Shot(shooter=shooter, target=target)))

    def gathers_ready(self, evening: Evening) -> bool:
        return True

    def task(self, evening: Evening, seat: int) -> Task | None:
        return {"targets": self.targets(evening.game, seat)} if seat == self.seat else None

    def retreat(self) -> Retreat:
        return Retreat()

    def expulsion(self, seat: int) -> Expulsion:
        return Expulsion.NOW if seat == self.seat else Expulsion.AFTER

    def unfinished(self, game: Game) -> Call:
        return Call(Interrupted.SHOT, self.seat) if game.turn else Call()

    @player_intent("shoot", needs=("target",))
    def shoot(self, draft: Draft, request: Request) -> None:
        check_turn(request, self.seat)
        draft.end_wait_for_target()
        draft.cut()
        self.fire(draft, request.seat, read_seat(draft.evening, request.args["target"]))


class Draw(Shooting, SpeechStep, frozen=True, kw_only=True):
    kind = "draw"

    time_left: float = 0  # of the turn, when the gun was shown

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return evening.call("draw", self.seat), *ready_call(evening, self)

    def seconds(self, evening: Evening) -> float:
        return self.time_left

    def end(self, draft: Draft) -> None:
        first_id = draft.live.first_id
        draft.enter(Aim(seat=self.seat))
        draft.live.first_id = first_id  # a target that is still on its way counts there


class Aim(Shooting, frozen=True, kw_only=True):
    """The speech is over, and there is no target yet."""

    kind = "aim"
    shows_clock = True

    seat: int

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [evening.call("aim", self.seat)]

    def seconds(self, evening: Evening) -> float:
        return AIM_SECONDS

    def need(self, seat: int) -> Need | None:
        return Need.MOVE if seat == self.seat else None

    def has_begun(self, seat: int) -> bool:
        return seat == self.seat

    def held_by(self, pause: str, request: Request) -> bool:
        return pause != "target"

    def time_out(self, draft: Draft) -> None:
        draft.pause("target")

    def next(self, draft: Draft, request: Request) -> None:
        raise Refused("target_needed")


class Shot(Occasion, frozen=True, kw_only=True):
    purpose = "shot"

    shooter: int
    target: int

    @property
    def seat(self) -> int:
        return self.shooter

    @property
    def other(self) -> int:
        return self.target

    @property
    def named(self) -> int | None:
        """Whom the target has named as the doctor."""
        answer = self.answer(self.target, NameDoctor.kind)
        return answer.named if answer else None

    def opening_lines(self) -> Sequence[Cue]:
        return Cue("sound_shot"), Cue("shot_at", self.target)

    def first_step(self, evening: Evening) -> Step:
        return NameDoctor(occasion=self)

    def asked(self, seat: int) -> Asked:
        return Asked.NAME if seat == self.target else Asked.PRESS

    def task_at_close(self, evening: Evening, seat: int) -> Task | None:
        return self.naming(evening, seat, None) if evening.live.window.ended is not None else None

    def naming(self, evening: Evening, seat: int, answer: Answer | None) -> Task | None:
        if seat != self.target:
            return None
        doctor = answer.named if answer else None
        return {"seats": others(evening.game, seat), "named": answer is not None, "doctor": doctor}

    def unfinished(self, game: Game) -> Call:
        return Call(Interrupted.SHOT, self.shooter, self.target) if game.turn else Call()

    def settle(self, draft: Draft) -> None:
        evening = draft.evening
        doctor = self.answer(evening.game.holder(Trait.SAVES).seat, Doctor.kind)
        draft.make(Shoot(self.shooter, self.target, self.named, bool(doctor and doctor.yes)))
        cues = [Cue("stays" if evening.is_in(self.target) else "leaves", self.target)]
        if not evening.is_in(self.shooter):
            cues.append(evening.call("expelled", self.shooter))
        draft.enter(Verdict(cues=tuple(cues)))


class NameDoctor(SecretQuestion, frozen=True, kw_only=True):
    """The target names the doctor. Silence names nobody."""

    kind = "name_doctor"

    occasion: Shot

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [Cue("guess", self.occasion.target)]

    def seconds(self, evening: Evening) -> float:
        return evening.settings.timers.guess

    def put_to(self, evening: Evening) -> Sequence[int]:
        return [self.occasion.target]

    def unheard(self, evening: Evening) -> list[int]:
        return [seat for seat in super().unheard(evening) if seat == self.occasion.target]

    def task_with(self, evening: Evening, seat: int, answer: Answer | None) -> Task | None:
        running = evening.live.window.ended is None
        return self.occasion.naming(evening, seat, answer) if running else None

    def following(self, evening: Evening, occasion: Occasion) -> Step:
        return Doctor(occasion=occasion)

    @player_intent("name_doctor", takes=("doctor",))
    def name(self, draft: Draft, request: Request) -> None:
        evening, shot = draft.evening, self.occasion
        check_turn(request, shot.target)
        named = read_seat(evening, request.args["doctor"]) if "doctor" in request.args else None
        check(evening.game, Shoot(shot.shooter, shot.target, named))
        self.record(draft, request, seats=(named,) if named else ())


class Doctor(YesOrNo, frozen=True):
    """Everyone presses, and only the doctor's press counts."""

    kind = "doctor"

    def lines(self, evening: Evening) -> Sequence[Cue]:
        return [Cue("doctor")]

    def own_seconds(self, evening: Evening) -> float:
        return evening.settings.timers.doctor

    def signs(self, evening: Evening) -> list[tuple[int, str]]:
        doctor = evening.game.holder(Trait.SAVES).seat
        return [(doctor, "decides")] if doctor in by_hand(evening) else []

    def following(self, evening: Evening, occasion: Occasion) -> Step:
        return Open(occasion=occasion)
