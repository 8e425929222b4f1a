"""The practice: a game's own steps, on a dummy deal that is never shown, settled or kept."""

from collections.abc import Sequence
from typing import Any, TypedDict

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.rules import FEWEST_PLAYERS, Game, Sheet, Speak
from companion.table.core import (
    Answer,
    Course,
    Courses,
    Cue,
    Draft,
    Evening,
    Lobby,
    Occasion,
    Refused,
    Request,
    SenderKind,
    Stage,
    Step,
    edition_of,
    first_few,
    intent,
    reach,
)
from companion.table.dealing import begin_game, seat_only, seats_to_deal, to_lobby
from companion.table.steps import Shot, first_step_of

CANDIDATES = 3  # enough to learn the rhythm of a blind vote
INTRODUCTION_SECONDS = 1
READING_SECONDS = 8
SHARED_READING_SECONDS = 20  # when some must find their row on a screen that is not theirs


class PracticeView(TypedDict):
    answers: list[dict[str, Any]] | None  # once a drill is over


class Progress(Struct, frozen=True):
    drill: int = 0
    answers: tuple[Answer, ...] | None = None  # once the drill is over


class Practice(Course):
    def go_on(self, draft: Draft) -> None:
        """A dummy deal is never played on, so it can reach no league."""
        to_lobby(draft, Cue("practice_done"))

    def candidates(self, game: Game) -> Sequence[int]:
        return game.seats_in[:CANDIDATES]

    def settle(self, draft: Draft, occasion: Occasion) -> None:
        """In place of a verdict. A missed press is also said, for whoever has no screen."""
        answers = tuple(answer for answer in occasion.answers if answer.seat != answer.about)
        draft.keep(replace(draft.evening.part(Progress), answers=answers))
        missed = sorted({answer.seat for answer in answers if answer.missed})
        draft.enter(DrillStep(cues=(Cue("practice_seen"), *first_few("practice_missed", missed))))


class DrillStep(Step, frozen=True):
    """The practice says what comes next, or shows what was answered."""

    kind = "drill"

    def seconds(self, evening: Evening) -> float:
        if evening.part(Progress).answers is None:
            return INTRODUCTION_SECONDS
        shared = any(reach(evening, seat).shares_phone for seat in evening.numbers)
        return SHARED_READING_SECONDS if shared else READING_SECONDS

    def end(self, draft: Draft) -> None:
        evening, progress = draft.evening, draft.evening.part(Progress)
        drills, waiting = edition_of(evening).drills, evening.game.waiting
        if progress.answers is None:
            occasion = drills[progress.drill].occasion or Shot(
                shooter=waiting[0], target=waiting[1]
            )
            draft.enter(first_step_of(evening, occasion))
        elif progress.drill + 1 < len(drills):
            if passing := drills[progress.drill].passed_by:
                draft.make(passing)
            _introduce(draft, progress.drill + 1)
        else:
            to_lobby(draft, Cue("practice_done"))


def practice_due(evening: Evening) -> bool:
    """Whether Next in the lobby gives the practice, and not yet the deal."""
    waiting = isinstance(evening.step, Lobby) and evening.practised != evening.number
    return evening.settings.practice and waiting


@intent(
    "practise", SenderKind.CONSOLE, during=Stage.BETWEEN_GAMES, takes=("seats",), names_step=True
)
def practise(draft: Draft, request: Request) -> None:
    evening, edition = draft.evening, edition_of(draft.evening).rules
    seats = seats_to_deal(evening, request)
    draft.cut()
    if len(seats) < FEWEST_PLAYERS:
        draft.tell(*first_few("seat_empty", [s for s in evening.numbers if s not in seats]))
        draft.unconfirmed = True
        return
    seat_only(draft, seats)
    sheet = Sheet(edition, edition.roles(len(seats)), names=("",) * len(seats), chairs=tuple(seats))
    begin_game(draft, sheet, recognition_held=True, practice=True)
    draft.keep(replace(evening.part(Courses), practice=Practice()))
    evening.practised = evening.number
    _introduce(draft, 0, Cue("practice_begin"))


@intent("end_lesson", SenderKind.CONSOLE)
def end_lesson(draft: Draft, request: Request) -> None:
    """It names no step, since drills move on under the finger."""
    if not draft.evening.practising:
        raise Refused("not_now")
    draft.cut()
    to_lobby(draft, Cue("practice_done"))


def practice_view(evening: Evening) -> PracticeView | None:
    if not evening.practising:
        return None
    answers = evening.part(Progress).answers
    return {"answers": None if answers is None else [asdict(answer) for answer in answers]}


def _introduce(draft: Draft, place: int, *cues: Cue) -> None:
    evening = draft.evening
    drill = edition_of(evening).drills[place]
    # The steps ask the game what is due, so the dummy is played quietly up to that point.
    while evening.game.turn and (evening.game.round == 1 or evening.game.phase != drill.phase):
        draft.make(Speak(evening.game.turn))
    draft.keep(Progress(place))
    draft.enter(DrillStep(cues=(*cues, Cue(drill.line))))
