"""Which step of a game follows which, and what is said on the way."""

from typing import assert_never

from companion.editions.reinhart import OwnPhase
from companion.rules import Expel, Phase, Shoot, Speak, Talk, Trait, Vote
from companion.table.core.awaited import by_hand
from companion.table.core.cues import NUMBERS, Cue
from companion.table.core.draft import BEAT, Draft
from companion.table.core.step import SPEECHES, Kind, Purpose, Timer
from companion.table.moderator.lost_speeches import is_silent
from companion.table.moderator.narrating import narrating

from .announcing import announce
from .chaos import begin_chaos, next_plea
from .choices import INVITE_SECONDS
from .closed_eyes import (
    SETTLE_SECONDS,
    begin_asking,
    close_eyes,
    get_ready,
    in_hand,
    next_look,
    open_eyes,
)
from .night import begin_night, end_night, settle_night
from .pad_binding import skip_pad
from .teaching import (
    candidates,
    end_drill_step,
    end_practice,
    note_answers,
    show_answers,
    show_slide,
)
from .ticks import ballots_of

AIM_SECONDS = 15
HANDS_SECONDS = 3  # a window is this much longer where the moderator has hands to enter


def time_out(draft: Draft) -> None:
    evening, kind = draft.evening, draft.evening.step.kind
    if kind in SPEECHES:
        draft.say(Cue("sound_time_up"))
    if kind is Kind.AIM:
        draft.pause("target")
    elif kind in SPEECHES and narrating(evening) and evening.timer:
        evening.timer = Timer(evening.timer.total, 0)
    else:
        end_step(draft)


def end_step(draft: Draft) -> None:
    """Finish the present step with what it has, and begin the next."""
    evening, step = draft.evening, draft.evening.step
    if evening.practising:
        note_answers(draft)
    match step.kind:
        case Kind.PADS:
            skip_pad(draft)
        case Kind.BRIEFING:
            show_slide(draft, step.slide + 1)
        case Kind.DRILL:
            end_drill_step(draft)
        case Kind.ROLES | Kind.VERDICT | Kind.ANNOUNCE:
            go_on(draft)
        case Kind.TURN:
            assert step.seat
            draft.make(Speak(step.seat))
            go_on(draft)
        case Kind.TALK:
            record_talk(draft)
            draft.enter(Kind.VERDICT, Cue("talk_over", take=draft.take), seconds=SETTLE_SECONDS)
        case Kind.DRAW:
            assert step.seat
            ask_target(draft, step.seat)
        case Kind.READY:
            begin_asking(draft, **in_hand(draft))
        case Kind.CLOSE:
            _eyes_closed(draft)
        case Kind.AGENTS | Kind.KESSLER | Kind.CURTIS | Kind.RECOGNITION_DONE:
            next_look(draft)
        case Kind.GUESS:
            window = _with_hands(draft, evening.settings.timers.doctor)
            draft.enter(Kind.DOCTOR, Cue("doctor"), seconds=window, **in_hand(draft))
        case Kind.DOCTOR:
            open_eyes(draft, save=(evening.game.holder(Trait.SAVES).seat, True) in step.presses)
        case Kind.BALLOT:
            _close_ballot(draft)
        case Kind.TICKS:
            draft.change_step(ballots=ballots_of(step))
            _settle(draft)
        case Kind.NIGHT:
            end_night(draft)
        case Kind.NIGHT_DONE:
            open_eyes(draft)
        case Kind.OPEN:
            _settle(draft)
        case Kind.CHAOS | Kind.PLEA:
            next_plea(draft)
        case Kind.LOBBY | Kind.AIM | Kind.OVER | Kind.STORY:
            pass  # each ends with an intent of its own
        case _:
            assert_never(step.kind)


def _eyes_closed(draft: Draft) -> None:
    evening, step = draft.evening, draft.evening.step
    assert step.purpose
    match step.purpose:
        case Purpose.RECOGNITION:
            next_look(draft)
        case Purpose.SHOT:
            seconds = evening.settings.timers.guess
            draft.enter(Kind.GUESS, Cue("guess", step.other), seconds=seconds, **in_hand(draft))
        case Purpose.VOTE:
            _put_up(draft, evening.game.seats_in[0], ())
        case Purpose.NIGHT:
            begin_night(draft)
        case _:
            assert_never(step.purpose)


def _settle(draft: Draft) -> None:
    """The answers are in, and eyes are open."""
    if draft.evening.practising:
        show_answers(draft)
        return
    purpose = draft.evening.step.purpose
    assert purpose
    match purpose:
        case Purpose.RECOGNITION:
            go_on(draft)
        case Purpose.SHOT:
            _settle_shot(draft)
        case Purpose.VOTE:
            _settle_vote(draft)
        case Purpose.NIGHT:
            settle_night(draft)
        case _:
            assert_never(purpose)


def record_talk(draft: Draft) -> None:
    step = draft.evening.step
    assert step.seat
    assert step.other
    assert step.talk
    draft.make(Talk(step.seat, step.other, bool(step.talk.gun), step.talk.claim))


def go_on(draft: Draft) -> None:
    """Between moves: begin whatever the game calls for next."""
    if draft.evening.practising:  # a dummy deal is never played on, so it can reach no league
        end_practice(draft)
        return
    play, game = draft.evening.dealt, draft.evening.game
    to_expel = [seat for seat in play.to_expel if seat in game.seats_in]
    draft.change_play(to_expel=() if game.outcome else tuple(to_expel[1:]))
    if game.outcome:
        ending, winner = f"ending_{game.outcome.ending}", f"winner_{game.outcome.winner}"
        draft.enter(Kind.OVER, Cue(ending), BEAT, Cue(winner), seconds=None)
    elif to_expel:
        expel(draft, to_expel[0])
    elif play.announcements_told < len(game.announced):
        announce(draft)
    elif game.recognised and not play.recognition_held:
        close_eyes(draft, Purpose.RECOGNITION)
    else:
        _begin_phase(draft, game.phase)


def _begin_phase(draft: Draft, phase: str) -> None:
    match phase:
        case Phase.TURNS:
            _begin_turn(draft, draft.evening.game.waiting[0])
        case OwnPhase.GUESS:
            get_ready(draft, Purpose.NIGHT)
        case Phase.VOTE:
            get_ready(draft, Purpose.VOTE)
        case OwnPhase.CHOOSE:
            begin_chaos(draft)


def expel(draft: Draft, seat: int) -> None:
    draft.make(Expel(seat))
    draft.enter(Kind.VERDICT, draft.call("expelled", seat), seconds=SETTLE_SECONDS)
    draft.firm = True


def ask_target(draft: Draft, shooter: int) -> None:
    draft.enter(Kind.AIM, draft.call("aim", shooter), seconds=AIM_SECONDS, seat=shooter)


def fire(draft: Draft, shooter: int, target: int) -> None:
    get_ready(draft, Purpose.SHOT, seat=shooter, other=target)


def _begin_turn(draft: Draft, seat: int) -> None:
    play, number = draft.evening.dealt, draft.evening.game.round
    latest_first = zip(reversed(play.sheet.moves), reversed(play.games[:-1]), strict=True)
    last_round = next(
        (game.round for move, game in latest_first if not isinstance(move, Expel)), None
    )
    cues = [draft.call("turn_first" if number == 1 else "turn", seat)]
    seconds = draft.evening.settings.timers.speech
    if silent := is_silent(draft.evening, seat):
        cues = [draft.call("turn_silent", seat), *([Cue("silent_choices")] if number > 1 else [])]
        seconds = INVITE_SECONDS if number > 1 else SETTLE_SECONDS
    if last_round is None:
        cues.insert(0, Cue("round_first"))
    elif last_round != number:
        known = number in NUMBERS["round"]
        cues.insert(0, Cue("round", number=number, take=number) if known else Cue("next_round"))
    draft.enter(Kind.TURN, *cues, seconds=seconds, seat=seat, silent=silent)


def _with_hands(draft: Draft, seconds: float) -> float:
    return seconds + HANDS_SECONDS if by_hand(draft.evening) else seconds


def _put_up(draft: Draft, seat: int, ballots: tuple[tuple[int, tuple[int, ...]], ...]) -> None:
    window = _with_hands(draft, draft.evening.settings.timers.ballot)
    cue = Cue("candidate", seat)
    draft.enter(Kind.BALLOT, cue, seconds=window, seat=seat, purpose=Purpose.VOTE, ballots=ballots)


def _close_ballot(draft: Draft) -> None:
    step = draft.evening.step
    assert step.seat
    voters = tuple(sorted(seat for seat, yes in step.presses if yes and seat != step.seat))
    ballots = (*step.ballots, (step.seat, voters)) if voters else step.ballots
    if later := [seat for seat in candidates(draft.evening) if seat > step.seat]:
        _put_up(draft, later[0], ballots)
    else:
        draft.change_step(seat=None)
        open_eyes(draft, ballots=ballots)


def _settle_shot(draft: Draft) -> None:
    step = draft.evening.step
    assert step.seat
    assert step.other
    draft.make(Shoot(step.seat, step.other, step.guess, step.save))
    still_in = draft.evening.game.seats_in
    cues = [BEAT, Cue("stays" if step.other in still_in else "leaves", step.other)]
    if step.seat not in still_in:
        cues.append(draft.call("expelled", step.seat))
    draft.enter(Kind.VERDICT, *cues, seconds=SETTLE_SECONDS)


def _settle_vote(draft: Draft) -> None:
    before = draft.evening.game.seats_in
    draft.make(Vote(draft.evening.step.ballots))
    gone = [seat for seat in before if seat not in draft.evening.game.seats_in]
    cue = Cue("voted_out", gone[0]) if gone else Cue("nobody_leaves")
    draft.enter(Kind.VERDICT, cue, seconds=SETTLE_SECONDS)
