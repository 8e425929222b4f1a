"""The moderator's intents during a game."""

from msgspec.structs import replace

from companion.editions.reinhart import OwnPhase
from companion.rules import Call, Expel, Interrupted, check
from companion.table.core.awaited import answering, unheard
from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.equipment import not_ready, phone
from companion.table.core.evening import Evening
from companion.table.core.step import BETWEEN_GAMES, EYES_CLOSED, IN_PLAY, SPEECHES, Kind, Purpose
from companion.table.flow.steps import end_step, expel, go_on, record_talk
from companion.table.flow.teaching import practice_due
from companion.table.flow.timekeeping import WARNING_SECONDS
from companion.table.flow.windows import change_window, hurry_window
from companion.table.moderator.narrating import runs_fixed, waits_for_narrator

from .dealing import deal, reveal
from .dispatch import Refused, Request, SenderKind, intent
from .teaching import practise

EXTRA_SECONDS = 30
DOUBLED_SECONDS = 1  # time added twice within this was meant once
# A Next this soon after a player or the clock moved the table on was meant for the step before.
CROSSING_SECONDS = 1
# A Next meant for the last verdict must not go on to reveal the story, which cannot be undone.
REVEAL_GUARD_SECONDS = 2

_CONSOLES = (SenderKind.BOX, SenderKind.CONSOLE, SenderKind.ASSISTANT)


@intent("next", SenderKind.BOX, SenderKind.CONSOLE, takes=("confirm",), names_step=True)
def next_step(draft: Draft, request: Request) -> None:
    evening, kind = draft.evening, draft.evening.step.kind
    if evening.paused:
        draft.resume()
        return
    if kind in BETWEEN_GAMES:
        (practise if practice_due(evening) else deal).handle(draft, request)
        return
    began = evening.live.step_began
    if (
        request.timed
        and began != evening.live.next_pressed
        and request.at < began + CROSSING_SECONDS
    ):
        raise Refused("stale")
    draft.change_live(next_pressed=draft.now)
    if kind is Kind.AIM:
        raise Refused("target_needed")
    if not evening.moderated and (kind in EYES_CLOSED or kind in (Kind.TALK, Kind.TICKS)):
        raise Refused("window_open")
    if runs_fixed(evening):
        _start_fixed(draft)
        return
    night = kind in (Kind.NIGHT, Kind.NIGHT_DONE) and not waits_for_narrator(evening)
    if night and evening.live.window.ended is None:
        raise Refused("window_open")  # a night cut short would tell that nobody could guess
    if kind is Kind.TICKS and evening.live.window.ended is None:
        raise Refused("window_open")  # a doubled Next would end the whole vote
    if kind is Kind.TALK and request.by is SenderKind.BOX and _call_back(draft):
        return
    if answering(evening):
        hurry_window(draft)
        return
    if kind is not Kind.CLOSE:  # what follows is for closed eyes only
        draft.cut()
    if kind is not Kind.OVER:
        end_step(draft)
    elif (
        request.by is not SenderKind.BOX
        or draft.now > evening.live.step_began + REVEAL_GUARD_SECONDS
    ):
        reveal(draft)


def _start_fixed(draft: Draft) -> None:
    if draft.evening.live.window.started:
        raise Refused("window_open")
    draft.cut()
    change_window(draft, started=True)


def _call_back(draft: Draft) -> bool:
    """Give a talk its last seconds, unless it is in them.

    A button cannot warn that a gun is being offered without telling the table, so every talk is
    warned.
    """
    timer = draft.evening.timer
    assert timer
    if timer.held(draft.now).left <= WARNING_SECONDS:
        return False
    draft.evening.timer = replace(timer, left=WARNING_SECONDS, since=None)
    draft.change_live(warned=True)
    draft.say(Cue("sound_warning"))
    return True


@intent("pause", *_CONSOLES, during=IN_PLAY)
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


@intent("add_time", SenderKind.BOX, SenderKind.CONSOLE, during=SPEECHES, names_step=True)
def add_time(draft: Draft, request: Request) -> None:
    timer, step, last = draft.evening.timer, draft.evening.step, draft.evening.live.time_added
    assert timer
    if last and last[0] == step.id and draft.now < last[1] + DOUBLED_SECONDS:
        return
    more = replace(timer, total=timer.total + EXTRA_SECONDS, left=timer.left + EXTRA_SECONDS)
    draft.evening.timer = more
    draft.change_live(warned=False, time_added=(step.id, draft.now))
    draft.tell(Cue("more_time"))


@intent("expel", SenderKind.CONSOLE, SenderKind.ASSISTANT, during=IN_PLAY, needs=("seat",))
def expel_player(draft: Draft, request: Request) -> None:
    evening, step, seat = draft.evening, draft.evening.step, request.seat
    if evening.practising:
        raise Refused("not_now")
    check(evening.game, Expel(seat))
    has_floor = step.kind in (Kind.TURN, Kind.DRAW, Kind.AIM) and step.seat == seat
    # A vote is then taken again, and chaos is over.
    if has_floor or step.purpose is Purpose.VOTE or evening.game.phase is OwnPhase.CHOOSE:
        if evening.paused == "target":
            evening.paused = None
        draft.cut()
        expel(draft, seat)
    elif step.kind is Kind.TURN:
        # The speaker keeps the floor and the time left.
        draft.make(Expel(seat))
        draft.insist(draft.call("expelled", seat))
        draft.change_step(id=step.id + 1)
        if not evening.game.turn:
            go_on(draft)
    elif seat not in evening.dealt.to_expel:
        draft.change_play(to_expel=(*evening.dealt.to_expel, seat))
        draft.tell(draft.call("expel_noted", seat))
        named = answering(evening) and evening.live.window.named and seat in unheard(evening)
        if named or phone(evening, seat) == "lost":  # nobody waits for one who is leaving
            draft.change_live(excused=evening.live.excused | {seat})
        if step.kind in (Kind.ROLES, Kind.READY) and not not_ready(evening):
            end_step(draft)


@intent("call", SenderKind.CONSOLE, during=IN_PLAY, names_step=True)
def call(draft: Draft, request: Request) -> None:
    evening = draft.evening
    if evening.practising:
        raise Refused("not_now")
    if evening.step.kind is Kind.TALK:
        record_talk(draft)  # a gun may have passed, and it counts
    for seat in evening.dealt.to_expel:
        if not evening.game.outcome and seat in evening.game.seats_in:
            draft.make(Expel(seat))
    if not evening.game.outcome:
        draft.make(_breaking_off(evening))
    draft.cut()
    go_on(draft)


def _breaking_off(evening: Evening) -> Call:
    """A call that notes what the table had not finished, so that the story can say so."""
    play, game, step = evening.dealt, evening.game, evening.step
    if game.recognised and not play.recognition_held:
        return Call(Interrupted.RECOGNITION)
    if play.announcements_told < len(game.announced):
        return Call(Interrupted.ANNOUNCEMENT)
    if step.kind in (Kind.NIGHT, Kind.NIGHT_DONE):
        return Call(OwnPhase.GUESS)
    if game.turn and (step.kind in (Kind.DRAW, Kind.AIM) or step.purpose is Purpose.SHOT):
        return Call(Interrupted.SHOT, step.seat, step.other)
    return Call(Interrupted.VOTE if step.kind in (Kind.BALLOT, Kind.TICKS) else None)
