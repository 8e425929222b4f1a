"""The practice: a game's own steps, on a dummy deal that is never shown, settled or kept."""

from msgspec.structs import replace

from companion.editions.reinhart import Guess, OwnPhase
from companion.rules import Phase, Sheet, Speak, games_at_chairs
from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.equipment import has_nothing, shares_phone
from companion.table.core.evening import MODERATOR_PAD, Evening, Play
from companion.table.core.practice import Practice, Registered
from companion.table.core.step import Accusation, Kind, Purpose
from companion.table.editions import Drill, steps_of
from companion.table.flow.closed_eyes import get_ready
from companion.table.flow.lost_devices import MOST_NAMED

CANDIDATES = 3  # enough to learn the rhythm of a blind vote
INTRODUCTION_SECONDS = 1
READING_SECONDS = 8
SHARED_READING_SECONDS = 20  # when some must find their row on a screen that is not theirs

_PHASES = {Purpose.SHOT: Phase.TURNS, Purpose.NIGHT: OwnPhase.GUESS, Purpose.VOTE: Phase.VOTE}


def practice_due(evening: Evening) -> bool:
    """Whether Next in the lobby gives the practice, and not yet the deal."""
    waiting = evening.step.kind is Kind.LOBBY and evening.practised != evening.number
    return evening.settings.practice and waiting


def begin_practice(draft: Draft, seats: list[int]) -> None:
    evening = draft.evening
    edition = evening.edition
    sheet = Sheet(edition, edition.roles(len(seats)), chairs=tuple(seats))
    evening.play = Play(sheet, games_at_chairs(sheet), evening.moderated, recognition_held=True)
    evening.practised = evening.number
    draft.change_live(loans=(), handovers=(), notices=(), excused=frozenset(), just_booted=False)
    _introduce(draft, 0, Cue("practice_begin"))


def end_practice(draft: Draft) -> None:
    draft.enter(Kind.LOBBY, Cue("practice_done"), seconds=None)
    draft.evening.play = None
    draft.change_live(loans=(), handovers=())


def end_drill_step(draft: Draft) -> None:
    evening, practice = draft.evening, _practice(draft.evening)
    if not practice.shown:
        purpose = _drills(evening)[practice.drill].purpose
        if purpose is Purpose.SHOT:
            shooter, target, *_ = evening.game.waiting
            get_ready(draft, purpose, seat=shooter, other=target)
        else:
            get_ready(draft, purpose)
    elif practice.drill + 1 < len(_drills(evening)):
        _introduce(draft, practice.drill + 1)
    else:
        end_practice(draft)


def candidates(evening: Evening) -> tuple[int, ...]:
    """Those whom a blind vote puts up."""
    return tuple(evening.game.seats_in[: CANDIDATES if evening.practising else None])


def note_answers(draft: Draft) -> None:
    """As each step ends."""
    practice = _practice(draft.evening)
    answers = (*practice.answers, *_registered(draft.evening))
    draft.change_play(practice=replace(practice, answers=answers))


def show_answers(draft: Draft) -> None:
    """In place of a verdict. A missed press is also said, for whoever has no screen."""
    practice = _practice(draft.evening)
    missed = sorted({answer.seat for answer in practice.answers if answer.missed})
    cues = [Cue("practice_missed", seat) for seat in missed[:MOST_NAMED]]
    draft.change_play(practice=replace(practice, shown=True))
    shared = any(shares_phone(draft.evening, seat) for seat in draft.evening.numbers)
    seconds = SHARED_READING_SECONDS if shared else READING_SECONDS
    draft.enter(Kind.DRILL, Cue("practice_seen"), *cues, seconds=seconds)


def _introduce(draft: Draft, place: int, *cues: Cue) -> None:
    drill = _drills(draft.evening)[place]
    # The steps ask the game what is due, so the dummy is played quietly up to that point.
    while (game := draft.evening.game).round == 1 or game.phase is not _PHASES[drill.purpose]:
        draft.make(Speak(game.turn) if game.turn else Guess())
    draft.change_play(practice=Practice(place))
    draft.enter(Kind.DRILL, *cues, Cue(drill.line), seconds=INTRODUCTION_SECONDS)


def _registered(evening: Evening) -> list[Registered]:
    step, seats = evening.step, evening.game.seats_in
    if step.kind is Kind.GUESS and step.other:
        named = (step.guess,) if step.guess else ()  # silence is a way to name nobody
        return [Registered(step.other, step.kind, by_hand=bool(step.entered), seats=named)]
    if step.kind is Kind.DOCTOR:
        return [_press(evening, seat, None) for seat in seats]
    if step.kind is Kind.BALLOT:
        return [_press(evening, seat, step.seat) for seat in seats if seat != step.seat]
    if step.kind is Kind.TICKS:
        return [Registered(seat, step.kind, seats=dict(step.ticks).get(seat, ())) for seat in seats]
    if step.kind is Kind.NIGHT_DONE:
        entered = [made for made in step.accusations if made.seat == MODERATOR_PAD]
        return [
            Registered(seat, Kind.NIGHT, seats=(target,) if target else (), role=role)
            for seat, target, role in (
                *entered,
                *(step.accusation(seat) or Accusation(seat) for seat in seats),
            )
        ]
    return []


def _press(evening: Evening, seat: int, about: int | None) -> Registered:
    step = evening.step
    yes = dict(step.presses).get(seat)
    raises = has_nothing(evening, seat) or seat in evening.live.by_hand
    if seat in step.entered or (yes is None and raises and evening.moderated):
        return Registered(seat, step.kind, about, by_hand=True, yes=bool(yes))
    return Registered(seat, step.kind, about, missed=yes is None, yes=yes)


def _drills(evening: Evening) -> tuple[Drill, ...]:
    return steps_of(evening.game.edition).drills


def _practice(evening: Evening) -> Practice:
    assert evening.dealt.practice
    return evening.dealt.practice
