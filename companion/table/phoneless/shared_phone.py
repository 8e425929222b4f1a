"""One phone for those who have none: the house phone, or the moderator's own.

It goes round for the roles, goes with the two to a talk, and visits whoever asks for their papers.
Each visit is a loan, so the hand-over screen stands between any two holders.
"""

from typing import NamedTuple

from msgspec.structs import replace

from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.equipment import needing_house_phone, not_ready, shares_phone
from companion.table.core.evening import Evening, Loan, Need, Sharing
from companion.table.core.phones import MODERATOR, owner_of, shared_loan, shared_phone
from companion.table.core.settings import Input
from companion.table.core.step import IN_PLAY, Kind
from companion.table.flow.loans import change_sharing, end_look, watch_loans

LOOK_SECONDS = 60
_BETWEEN_MOVES = (Kind.ROLES, Kind.TURN, Kind.VERDICT, Kind.ANNOUNCE)


class Visit(NamedTuple):
    seat: int
    need: Need | None  # None for a look at the papers


def watch_phones(draft: Draft) -> None:
    """After every change."""
    evening = draft.evening
    _keep_list(draft)
    held, visit = shared_loan(evening), _next_visit(evening)
    if visit != (Visit(held.seat, held.need) if held else None):
        _pass_on(draft, visit)
    watch_loans(draft)
    _return_console(draft)


def _keep_list(draft: Draft) -> None:
    """Who is still to look at their papers."""
    evening, step = draft.evening, draft.evening.step
    if step.kind not in IN_PLAY:
        draft.change_live(sharing=Sharing())
        return
    sharing, held = evening.live.sharing, shared_loan(evening)
    if held and held.browser != shared_phone(evening):
        # Whoever has just paired a phone must not be handed the visit that was under way.
        draft.change_live(sharing=Sharing(stopped=step.kind))
        draft.change_play(looks_owed=())
        return
    if held and held.need is Need.ROLE and not _unseen(evening, held.seat):
        end_look(draft, held.seat)
    elif held and held.until is not None:
        broken_off = held.open and not _may_look(evening)
        if broken_off or draft.now >= held.until:
            end_look(draft, held.seat)
    # Both look after every talk. One who had to ask would tell the table that he was armed.
    if two := _in_talk(evening):
        draft.change_play(looks_owed=tuple(dict.fromkeys((*evening.dealt.looks_owed, *two))))
    # After a power cut, a look would run out before the phone was back.
    owed = () if evening.paused == "boot" else evening.dealt.looks_owed
    due = tuple(dict.fromkeys((*evening.live.sharing.due, *owed)))
    change_sharing(draft, due=due, stopped=step.kind if sharing.stopped is step.kind else None)


def _unseen(evening: Evening, seat: int) -> bool:
    return evening.step.kind is Kind.ROLES and seat in not_ready(evening)


def _may_look(evening: Evening) -> bool:
    kind = evening.step.kind
    return kind in _BETWEEN_MOVES or (bool(evening.paused) and kind is not Kind.TALK)


def _in_talk(evening: Evening) -> list[int]:
    """Those of a talk's two who depend on the house phone."""
    step = evening.step
    two = needing_house_phone(evening, step.seat, step.other) if step.kind is Kind.TALK else []
    return [seat for seat in two if not _has_borrowed(evening, seat)]


def _has_borrowed(evening: Evening, seat: int) -> bool:
    return any(loan.seat == seat and not loan.shared for loan in evening.live.loans)


def _next_visit(evening: Evening) -> Visit | None:
    sharing, step = evening.live.sharing, evening.step
    if step.kind not in IN_PLAY or not shared_phone(evening):
        return None
    if sharing.due and _may_look(evening):
        seat = sharing.due[0]
        return Visit(seat, Need.ROLE if _unseen(evening, seat) and not evening.paused else None)
    # A paused table may need its console, which this phone can be.
    if sharing.stopped or evening.paused:
        return None
    if two := _in_talk(evening):
        return Visit(two[0] if len(two) == 1 else _to_act(evening), Need.MOVE)
    if step.kind is Kind.ROLES and evening.settings.input is not Input.PHONES:
        seats = [seat for seat in not_ready(evening) if shares_phone(evening, seat)]
        seats = [seat for seat in seats if not _has_borrowed(evening, seat)]
        onward = [seat for seat in seats if seat >= sharing.last] or seats
        return Visit(onward[0], Need.ROLE) if onward else None
    return None


def _to_act(evening: Evening) -> int:
    """Which of the two a talk waits for."""
    step, talk, held = evening.step, evening.step.talk, shared_loan(evening)
    assert talk
    assert step.seat
    assert step.other
    if talk.asked and not talk.claim:
        return step.other
    if done := talk.proposer or next(iter(talk.returned), None):
        return step.other if done == step.seat else step.seat
    # Whoever answered an offer reads the owner's note before passing the phone on.
    return held.seat if held and talk.gun is not None else step.seat


def _pass_on(draft: Draft, visit: Visit | None) -> None:
    evening = draft.evening
    held, phone = shared_loan(evening), shared_phone(evening)
    loans = tuple(loan for loan in evening.live.loans if not loan.shared)
    if visit:
        until = None if visit.need else draft.now + LOOK_SECONDS
        rest = (loan for loan in loans if loan.browser != phone and loan.seat != visit.seat)
        loans = (*rest, Loan(visit.seat, phone, visit.need, until, shared=True))
    draft.change_live(loans=loans)
    # Where the phone is in a talk tells what is being said there.
    if visit and visit.need is not Need.MOVE:
        change_sharing(draft, last=visit.seat if visit.need else evening.live.sharing.last)
        draft.say(draft.call("your_look", visit.seat))
    elif held and evening.step.kind is Kind.ROLES and not not_ready(evening):
        draft.say(Cue("phone_to_moderator"))


def _return_console(draft: Draft) -> None:
    """A console that holds no secret need not wait for one person to take it back."""
    evening = draft.evening
    phone, access = shared_phone(evening), evening.access
    idle = all(loan.browser != phone for loan in evening.live.loans)
    harmless = not evening.moderated and owner_of(evening, phone) == MODERATOR
    if phone in access.lent and idle and harmless:
        evening.access = replace(access, lent=tuple(mark for mark in access.lent if mark != phone))
