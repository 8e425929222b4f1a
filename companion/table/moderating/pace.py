"""The moderator's Next, Pause and Repeat, and his taking over of the narration."""

from companion.table.core import (
    Draft,
    Refused,
    Request,
    SenderKind,
    Stage,
    WindowStep,
    intent,
    next_starts_step,
)
from companion.table.dealing import deal
from companion.table.teaching import practice_due, practise

# A Next this soon after a player or the clock moved the table on was meant for the step before.
CROSSING_SECONDS = 1

_CONSOLES = (SenderKind.BOX, SenderKind.CONSOLE, SenderKind.ASSISTANT)


@intent("next", SenderKind.BOX, SenderKind.CONSOLE, takes=("confirm",), names_step=True)
def next_step(draft: Draft, request: Request) -> None:
    evening, live = draft.evening, draft.live
    if evening.paused:
        draft.resume()
        return
    if evening.step.stage is Stage.BETWEEN_GAMES:
        (practise if practice_due(evening) else deal).handle(draft, request)
        return
    crossed = request.timed and request.at < live.step_began + CROSSING_SECONDS
    if crossed and live.step_began != live.next_pressed:
        raise Refused("stale")
    live.next_pressed = draft.now
    if evening.step.needs_moderator() and not evening.moderated:
        raise Refused("window_open")
    if not next_starts_step(evening):
        evening.step.next(draft, request)
    elif live.window.started:
        raise Refused("window_open")
    else:
        draft.cut()
        live.window.started = True


@intent("pause", *_CONSOLES, during=Stage.IN_PLAY)
def pause(draft: Draft, request: Request) -> None:
    if not draft.evening.paused:
        draft.pause("asked")


@intent("resume", *_CONSOLES)
def resume(draft: Draft, request: Request) -> None:
    if draft.evening.paused:
        draft.resume()


@intent("repeat", SenderKind.BOX, SenderKind.CONSOLE, names_step=True)
def repeat(draft: Draft, request: Request) -> None:
    if draft.evening.paused:
        raise Refused("paused")
    draft.restate()


@intent("narrate", SenderKind.CONSOLE, needs=("on",), trusted=True)
def narrate(draft: Draft, request: Request) -> None:
    evening, on = draft.evening, request.args["on"].flag()
    if on != evening.narrated:
        evening.narrated = on
        if evening.in_play and not evening.paused:
            draft.restate()


@intent("take_hand", SenderKind.CONSOLE, needs=("seat",), names_step=True, trusted=True)
def take_hand(draft: Draft, request: Request) -> None:
    """From a seat whose phone the table has been told it waits for."""
    step = draft.evening.step
    if not (isinstance(step, WindowStep) and request.seat in step.waiting(draft.evening)):
        raise Refused("not_now")
    step.take_hands(draft, [request.seat])
