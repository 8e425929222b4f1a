"""A player's intents. The moderator's console may send any of them for a seat."""

from typing import Any

from msgspec.structs import replace

from companion.editions.reinhart import Choose, OwnPhase
from companion.rules import Shoot, Talk, answer_given, check, gun_can_pass
from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.equipment import needing_house_phone
from companion.table.core.step import Conversation, Kind
from companion.table.flow.chaos import choose
from companion.table.flow.choices import draw_seconds, guests_now, targets
from companion.table.flow.steps import ask_target, end_step, fire

from .dispatch import Refused, Request, SenderKind, read_seat
from .player_intent import player_intent

PASSING_SECONDS = 30  # more for a talk in which the house phone goes to and fro


def _check_turn(draft: Draft, request: Request) -> None:
    if request.seat != draft.evening.step.seat:
        raise Refused("not_your_turn")


@player_intent("speak", {Kind.TURN})
def speak(draft: Draft, request: Request) -> None:
    _check_turn(draft, request)
    draft.change_step(speaking=True)


@player_intent("finish", {Kind.TURN, Kind.PLEA})
def finish(draft: Draft, request: Request) -> None:
    _check_turn(draft, request)
    draft.cut()
    end_step(draft)


@player_intent("invite", {Kind.TURN}, needs=("guest",))
def invite(draft: Draft, request: Request) -> None:
    evening = draft.evening
    seat, guest = request.seat, read_seat(evening, request.args["guest"])
    check(evening.game, Talk(seat, guest))
    if request.by is SenderKind.SEAT and (why_not := guests_now(evening, seat).why_not):
        raise Refused(why_not)
    draft.cut()
    cues = [draft.call("talk_host", seat), draft.call("talk_guest", guest)]
    seconds = evening.settings.timers.talk
    if needing_house_phone(evening, seat, guest):
        cues.append(Cue("take_house_phone"))
        seconds += PASSING_SECONDS
    draft.enter(Kind.TALK, *cues, seconds=seconds, seat=seat, other=guest, talk=Conversation())


@player_intent("draw", {Kind.TURN})
def draw(draft: Draft, request: Request) -> None:
    evening, seat = draft.evening, request.seat
    _check_turn(draft, request)
    if why_not := targets(evening.game, seat).why_not:
        raise Refused(why_not)
    if evening.game.player(seat).armed and evening.step.silent:
        draft.cut()
        ask_target(draft, seat)
    elif evening.game.player(seat).armed:
        draft.cut()
        seconds = draw_seconds(evening, draft.now)
        draft.enter(Kind.DRAW, draft.call("draw", seat), seconds=seconds, seat=seat)
    elif request.by is SenderKind.CONSOLE:
        raise Refused("no_gun")
    else:
        # To the table, and to a neighbour's glance, an unarmed draw is a plain speech.
        draft.change_step(speaking=True)


@player_intent("shoot", {Kind.DRAW, Kind.AIM}, needs=("target",))
def shoot(draft: Draft, request: Request) -> None:
    evening = draft.evening
    _check_turn(draft, request)
    target = read_seat(evening, request.args["target"])
    chaos = evening.game.phase is OwnPhase.CHOOSE
    check(evening.game, Choose(target) if chaos else Shoot(request.seat, target))
    if evening.paused == "target":
        evening.paused = None
    draft.cut()
    if chaos:
        choose(draft, target)
    else:
        fire(draft, request.seat, target)


def _talk(draft: Draft, request: Request, *allowed: int | None) -> tuple[Conversation, int]:
    """The talk so far, and the other of the two."""
    step = draft.evening.step
    assert step.talk
    assert step.seat
    assert step.other
    if request.seat not in (allowed or (step.seat, step.other)):
        raise Refused("not_your_turn")
    return step.talk, step.other if request.seat == step.seat else step.seat


def _change_talk(draft: Draft, talk: Conversation, **changes: Any) -> None:
    draft.change_step(talk=replace(talk, **changes))


@player_intent("ask", {Kind.TALK})
def ask(draft: Draft, request: Request) -> None:
    talk, _ = _talk(draft, request, draft.evening.step.seat)
    if not talk.asked:  # a guest who was leaving is called back to answer
        _change_talk(draft, talk, asked=True, returned=())


@player_intent("answer", {Kind.TALK}, needs=("role",))
def answer(draft: Draft, request: Request) -> None:
    talk, _ = _talk(draft, request, draft.evening.step.other)
    if not talk.asked or talk.claim:
        raise Refused("not_now")
    game = draft.evening.game
    picked = request.args["role"].choice(game.edition.identities)
    _change_talk(draft, talk, claim=answer_given(game, request.seat, picked))


@player_intent("gun", {Kind.TALK}, needs=("want",))
def gun(draft: Draft, request: Request) -> None:
    talk, other = _talk(draft, request)
    if talk.gun or talk.proposer:
        raise Refused("not_now")
    giver = request.seat if request.args["want"].choice(("give", "take")) == "give" else other
    _change_talk(draft, talk, proposer=request.seat, giver=giver, gun=None, returned=())


@player_intent("withdraw", {Kind.TALK})
def withdraw(draft: Draft, request: Request) -> None:
    talk, _ = _talk(draft, request)
    if talk.proposer != request.seat:
        raise Refused("not_now")
    _change_talk(draft, talk, proposer=None, giver=None)


@player_intent("agree", {Kind.TALK}, needs=("yes",))
def agree(draft: Draft, request: Request) -> None:
    talk, other = _talk(draft, request)
    if talk.proposer != other:
        raise Refused("not_now")
    giver, receiver = (other, request.seat) if talk.giver == other else (request.seat, other)
    passes = request.args["yes"].flag() and gun_can_pass(draft.evening.game, giver, receiver)
    _change_talk(draft, talk, proposer=None, gun=passes)


@player_intent("return", {Kind.TALK})
def come_back(draft: Draft, request: Request) -> None:
    talk, other = _talk(draft, request)
    if talk.proposer:
        raise Refused("offer_pending")
    if talk.asked and not talk.claim and request.seat == draft.evening.step.other:
        raise Refused("answer_first")
    if other in talk.returned:
        draft.cut()
        end_step(draft)
    else:
        _change_talk(draft, talk, returned=(request.seat,))
