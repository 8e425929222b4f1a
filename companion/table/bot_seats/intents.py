"""Seating a bot, and its speech. In all else it sends what a player's phone does."""

from companion.table.core import (
    BEAT,
    Cue,
    Draft,
    Occupant,
    Refused,
    Request,
    SenderKind,
    Stage,
    intent,
    read_seat,
)
from companion.table.seating import put
from companion.table.steps import SpeechStep, check_turn


@intent("seat_bot", SenderKind.BOX, SenderKind.CONSOLE, during=Stage.NO_GAME, needs=("seat",))
def seat_bot(draft: Draft, request: Request) -> None:
    evening = draft.evening
    if evening.is_taken(request.seat) and not evening.occupant(request.seat).bot:
        raise Refused("seat_taken")
    put(draft, request.seat, Occupant(confirmed=True, bot=True))


@intent("bot_speech", SenderKind.SEAT, during=Stage.IN_PLAY, takes=("suspect",), names_step=True)
def bot_speech(draft: Draft, request: Request) -> None:
    """The whole of a bot's speech. Its words are the same for every role."""
    evening, step = draft.evening, draft.evening.step
    if request.by is not SenderKind.SEAT or not evening.occupant(request.seat).bot:
        raise Refused("forbidden")
    if evening.paused:
        raise Refused("paused")
    if not isinstance(step, SpeechStep) or "speaking" not in (step.task(evening, step.seat) or {}):
        raise Refused("not_now")
    check_turn(request, step.seat)
    suspect = read_seat(evening, request.args["suspect"]) if "suspect" in request.args else None
    if not step.shown(evening).get("silent"):
        said = Cue("bot_suspects", suspect) if suspect else Cue("bot_friendly")
        draft.insist(said, BEAT, speaker=step.seat)
    step.end(draft)
