"""Putting a player out, and calling the game."""

from companion.rules import Call, Expel, Interrupted, check
from companion.table.core import (
    Draft,
    Evening,
    Expulsion,
    Refused,
    Request,
    SenderKind,
    Stage,
    broken_off,
    go_on,
    intent,
    reach,
)
from companion.table.steps import expel


@intent("expel", SenderKind.CONSOLE, SenderKind.ASSISTANT, during=Stage.IN_PLAY, needs=("seat",))
def expel_player(draft: Draft, request: Request) -> None:
    evening, step, seat = draft.evening, draft.evening.step, request.seat
    if evening.practising:
        raise Refused("not_now")
    check(evening.game, Expel(seat))
    when = Expulsion.NOW if broken_off(evening.game) else step.expulsion(seat)
    if when is Expulsion.NOW:
        draft.end_wait_for_target()
        draft.cut()
        expel(draft, seat)
    elif when is Expulsion.BESIDE:
        draft.make(Expel(seat))
        draft.insist(evening.call("expelled", seat))
        draft.renumber_step()
        if not evening.game.turn:
            go_on(draft)
    elif seat not in evening.dealt.to_expel:
        named = step.awaits_phones() and seat in step.waiting(evening)
        if named or reach(evening, seat).phone == "lost":  # nobody waits for one who is leaving
            draft.change_links([seat], excused=True)
        draft.change_play(to_expel=(*evening.dealt.to_expel, seat))
        draft.tell(evening.call("expel_noted", seat))
        step.recount(draft)


@intent("call", SenderKind.CONSOLE, during=Stage.IN_PLAY, names_step=True)
def call(draft: Draft, request: Request) -> None:
    evening = draft.evening
    if evening.practising:
        raise Refused("not_now")
    evening.step.wrap_up(draft)
    for seat in evening.dealt.to_expel:
        if not evening.game.outcome and seat in evening.game.seats_in:
            draft.make(Expel(seat))
    if not evening.game.outcome:
        draft.make(_breaking_off(evening))
    draft.cut()
    go_on(draft)


def _breaking_off(evening: Evening) -> Call:
    play, game = evening.dealt, evening.game
    if game.recognised and not play.recognition_held:
        return Call(Interrupted.RECOGNITION)
    if play.announcements_told < len(game.announced):
        return Call(Interrupted.ANNOUNCEMENT)
    return evening.step.unfinished(game)
