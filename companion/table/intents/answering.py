"""What players answer together: Ready, and each secret window."""

import math

from companion.rules import Shoot, check
from companion.table.core.awaited import answering, unheard
from companion.table.core.draft import Draft
from companion.table.core.equipment import not_ready, shares_phone
from companion.table.core.evening import MODERATOR_PAD
from companion.table.core.settings import Input
from companion.table.core.step import WINDOWS, Accusation, Kind, Timer
from companion.table.flow.lost_devices import note_awake
from companion.table.flow.steps import end_step
from companion.table.flow.windows import change_window, take_hands
from companion.table.moderator.narrating import narrating

from .dispatch import Refused, Request, SenderKind, intent, read_seat
from .player_intent import player_intent

# A press this soon after a candidate is put up was meant for the one before.
STRADDLE_SECONDS = 0.5
CORRECTION_SECONDS = 1.0
NEXT_HAND_SECONDS = 1.5
# A phone's idea of the table's clock is a little off.
GRACE_SECONDS = 0.5


@player_intent("ready", {Kind.ROLES, Kind.READY})
def ready(draft: Draft, request: Request) -> None:
    evening, at_deal = draft.evening, draft.evening.step.kind is Kind.ROLES
    by_pad = request.by is SenderKind.SEAT and not request.browser
    goes_round = evening.settings.input is not Input.PHONES and shares_phone(evening, request.seat)
    if at_deal and by_pad and goes_round:
        raise Refused("not_now")  # the phone would pass this player by
    draft.change_step(ready=tuple(sorted({*evening.step.ready, request.seat})))
    # The first speech must not begin while the moderator is without his console.
    console_away = at_deal and evening.moderated and evening.access.console in evening.access.lent
    if not not_ready(evening) and not console_away:
        end_step(draft)


@player_intent("guess", {Kind.GUESS}, takes=("doctor",))
def guess(draft: Draft, request: Request) -> None:
    evening, step = draft.evening, draft.evening.step
    if request.seat != step.other:
        raise Refused("not_your_turn")
    named = read_seat(evening, request.args["doctor"]) if "doctor" in request.args else None
    assert step.seat
    check(evening.game, Shoot(step.seat, request.seat, named))
    _note_answer(draft, request)
    draft.change_step(guess=named, guessed=True)


@player_intent("press", {Kind.DOCTOR, Kind.BALLOT}, needs=("yes",))
def press(draft: Draft, request: Request) -> None:
    evening, step = draft.evening, draft.evening.step
    yes, ballot = request.args["yes"].flag(), step.kind is Kind.BALLOT
    early = request.at < evening.live.step_began + STRADDLE_SECONDS
    if ballot and early and request.by is SenderKind.SEAT:
        raise Refused("too_early")
    _note_answer(draft, request)
    presses = dict(step.presses) | {request.seat: yes}
    draft.change_step(presses=tuple(sorted(presses.items())))
    if ballot and request.by is SenderKind.CONSOLE:
        draft.change_live(by_hand=evening.live.by_hand | {request.seat})
        _outlast_thumb(draft)
    elif ballot and set(evening.game.seats_in) - {step.seat} <= evening.live.window.pressed:
        _close_soon(draft)


@player_intent("tick", {Kind.TICKS}, needs=("seats", "yes"))
def tick(draft: Draft, request: Request) -> None:
    """Set or clear the ticks on these seats. The window runs its full time all the same."""
    evening, ticks = draft.evening, dict(draft.evening.step.ticks)
    seats = {read_seat(evening, seat) for seat in request.args["seats"].items()}
    if request.seat in seats:
        raise Refused("oneself")
    if not all(map(evening.is_in, seats)):
        raise Refused("player_out")
    _note_answer(draft, request)
    had = set(ticks.get(request.seat, ()))
    ticks[request.seat] = tuple(sorted(had | seats if request.args["yes"].flag() else had - seats))
    draft.change_step(ticks=tuple(sorted(ticks.items())))


@player_intent("accuse", {Kind.NIGHT}, takes=("target", "role"))
def accuse(draft: Draft, request: Request) -> None:
    """Taken from every seat alike."""
    made = _accusation(draft, request, request.seat)
    if made.target == request.seat:
        raise Refused("oneself")
    _note_answer(draft, request)
    _keep(draft, made)


@intent(
    "enter_accusation",
    SenderKind.CONSOLE,
    during={Kind.NIGHT, Kind.NIGHT_DONE},
    takes=("target", "role"),
)
def enter_accusation(draft: Draft, request: Request) -> None:
    """For a guesser who points. It names no step, so that it may straddle the window's end."""
    if not draft.evening.console_trusted:
        raise Refused("forbidden")
    _keep(draft, _accusation(draft, request, MODERATOR_PAD))


def _accusation(draft: Draft, request: Request, seat: int) -> Accusation:
    """Either half changes what the seat had chosen; neither makes it a pass."""
    evening, args = draft.evening, request.args
    made = (evening.step.accusation(seat) if args else None) or Accusation(seat)
    if "target" in args:
        if not evening.is_in(target := read_seat(evening, args["target"])):
            raise Refused("player_out")
        made = made._replace(target=target)
    return made._replace(role=args["role"].choice(evening.edition.cast)) if "role" in args else made


def _keep(draft: Draft, made: Accusation) -> None:
    others = (other for other in draft.evening.step.accusations if other.seat != made.seat)
    draft.change_step(accusations=tuple(sorted((*others, made))))


@player_intent("report", {*WINDOWS, Kind.CLOSE}, needs=("ended", "since"))
def report(draft: Draft, request: Request) -> None:
    """A phone has sent all that it had, and has shown something to answer with `since` then."""
    window = draft.evening.live.window
    ended, since = (request.args[key].number(-math.inf, math.inf) for key in ("ended", "since"))
    if ended != window.ended:
        raise Refused("stale")
    late = window.called is not None and since > window.called + GRACE_SECONDS
    again = window.again or (late and request.seat in unheard(draft.evening))
    # A phone reports once, so it is noted even if nobody waits for it yet.
    change_window(draft, heard=window.heard | {request.seat}, again=again)
    live = draft.evening.live
    if request.seat not in live.by_hand:  # its phone works, so the next window waits for it
        draft.change_live(excused=live.excused - {request.seat})


@intent("attend", SenderKind.SEAT, needs=("awake",))
def attend(draft: Draft, request: Request) -> None:
    """Whether a pad holder's phone is awake, on the player's page. If so, windows wait for it."""
    awake = request.args["awake"].flag() and draft.evening.live.phones_confirm
    note_awake(draft, [request.seat], awake)


@intent("take_hand", SenderKind.CONSOLE, needs=("seat",), names_step=True)
def take_hand(draft: Draft, request: Request) -> None:
    evening = draft.evening
    if not evening.console_trusted:
        raise Refused("forbidden")
    if not (answering(evening) and evening.live.window.named and request.seat in unheard(evening)):
        raise Refused("not_now")
    take_hands(draft, [request.seat])


def _note_answer(draft: Draft, request: Request) -> None:
    step, live, seat = draft.evening.step, draft.evening.live, request.seat
    entered = set(step.entered)
    if request.by is SenderKind.CONSOLE:
        entered.add(seat)
    elif live.window.ended is not None and request.at > live.window.ended + GRACE_SECONDS:
        raise Refused("stale")  # a finger that is mending the phone is no answer
    elif seat in entered and seat in live.excused:
        raise Refused("stale")  # the hand was raised later than this was pressed
    else:
        entered.discard(seat)
    draft.change_step(entered=tuple(sorted(entered)))
    change_window(draft, pressed=live.window.pressed | {seat})


def _close_soon(draft: Draft) -> None:
    # A correction leaves the timer alone, so that nobody can tell there was one.
    timer, running = draft.evening.timer, draft.evening.live.window.ended is None
    if narrating(draft.evening):
        return
    if timer and running and timer.held(draft.now).left > CORRECTION_SECONDS:
        draft.evening.timer = Timer(timer.total, CORRECTION_SECONDS)


def _outlast_thumb(draft: Draft) -> None:
    """A ballot does not move on while hands are being entered, or the last would be misplaced."""
    timer, running = draft.evening.timer, draft.evening.live.window.ended is None
    if timer and running and timer.held(draft.now).left < NEXT_HAND_SECONDS:
        draft.evening.timer = Timer(timer.total, NEXT_HAND_SECONDS, draft.now)
