"""Sanctions short of expulsion. Each is said aloud and noted on the sheet, and Undo leaves it."""

from companion.rules import Sanction
from companion.table.core import (
    Draft,
    Refused,
    Request,
    SenderKind,
    Stage,
    intent,
    next_speech,
    owed,
)

_BY = (SenderKind.CONSOLE, SenderKind.ASSISTANT)


@intent("warn", *_BY, during=Stage.IN_PLAY, needs=("seat",))
def warn(draft: Draft, request: Request) -> None:
    _tell(draft, "warned", request.seat)
    sheet = draft.evening.dealt.sheet
    given = sheet.sanction(request.seat)
    draft.change_sheet(warnings=(*sheet.warnings, given))


@intent("withdraw_warning", *_BY, during=Stage.IN_PLAY, needs=("seat",))
def withdraw_warning(draft: Draft, request: Request) -> None:
    _tell(draft, "warning_withdrawn", request.seat)
    sheet = draft.evening.dealt.sheet
    noted = _without_last(sheet.warnings, sheet.place(request.seat))
    draft.change_sheet(warnings=noted)


@intent("take_speech", *_BY, during=Stage.IN_PLAY, needs=("seat",))
def take_speech(draft: Draft, request: Request) -> None:
    _tell(draft, "speech_lost", request.seat)
    play = draft.evening.dealt
    given = play.sheet.sanction(request.seat)
    draft.change_sheet(lost_speeches=(*play.sheet.lost_speeches, given))
    draft.change_play(silenced=(*play.silenced, next_speech(draft.evening, request.seat)))


@intent("restore_speech", *_BY, during=Stage.IN_PLAY, needs=("seat",))
def restore_speech(draft: Draft, request: Request) -> None:
    _tell(draft, "speech_restored", request.seat)
    play, unserved = draft.evening.dealt, owed(draft.evening, request.seat)
    if not unserved:
        raise Refused("not_now")
    noted = _without_last(play.sheet.lost_speeches, play.sheet.place(request.seat))
    draft.change_sheet(lost_speeches=noted)
    draft.change_play(silenced=tuple(lost for lost in play.silenced if lost != unserved[-1]))


def _tell(draft: Draft, line: str, seat: int) -> None:
    evening = draft.evening
    if evening.eyes_closed:
        raise Refused("not_now")  # a name spoken in the dark would tell who had moved
    if evening.practising:
        raise Refused("not_now")
    if not evening.is_in(seat):
        raise Refused("player_out")
    draft.insist(evening.call(line, seat))


def _without_last(given: tuple[Sanction, ...], seat: int) -> tuple[Sanction, ...]:
    places = [place for place, sanction in enumerate(given) if sanction.seat == seat]
    if not places:
        raise Refused("not_now")
    return given[: places[-1]] + given[places[-1] + 1 :]
