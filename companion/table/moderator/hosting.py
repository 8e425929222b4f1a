"""A private talk that the moderator hears and enters, each half in one intent."""

from msgspec.structs import replace

from companion.rules import answer_given, gun_can_pass
from companion.table.core.draft import Draft
from companion.table.core.step import Conversation, Kind
from companion.table.intents.dispatch import Refused, Request, SenderKind, intent, read_seat


@intent("enter_answer", SenderKind.CONSOLE, during={Kind.TALK}, needs=("role",), names_step=True)
def enter_answer(draft: Draft, request: Request) -> None:
    """The question and its answer. A second one corrects a slip of the thumb."""
    talk, _, guest = _hosted(draft)
    game = draft.evening.game
    claim = answer_given(game, guest, request.args["role"].choice(game.edition.identities))
    _enter(draft, replace(talk, asked=True, claim=claim), guest)


@intent("enter_gun", SenderKind.CONSOLE, during={Kind.TALK}, needs=("to",), names_step=True)
def enter_gun(draft: Draft, request: Request) -> None:
    """Both have agreed that one of them be armed."""
    talk, inviter, guest = _hosted(draft)
    receiver = read_seat(draft.evening, request.args["to"])
    if talk.gun or receiver not in (inviter, guest):
        raise Refused("not_now")
    giver = inviter if receiver == guest else guest
    passes = gun_can_pass(draft.evening.game, giver, receiver)
    _enter(draft, replace(talk, proposer=None, giver=giver, gun=passes), inviter)


def _hosted(draft: Draft) -> tuple[Conversation, int, int]:
    step = draft.evening.step
    if not draft.evening.console_trusted:
        raise Refused("forbidden")
    assert step.talk
    assert step.seat
    assert step.other
    return step.talk, step.seat, step.other


def _enter(draft: Draft, talk: Conversation, seat: int) -> None:
    """The answer is noted as the guest's entry, and the gun as the inviter's."""
    draft.change_step(talk=talk, entered=tuple(sorted({*draft.evening.step.entered, seat})))
