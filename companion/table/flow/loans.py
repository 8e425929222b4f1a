"""A phone in someone else's hands: lending it, and ending the loan with its purpose."""

from typing import Any

from msgspec.structs import replace

from companion.table.core.draft import Draft
from companion.table.core.evening import Evening, Loan, Need
from companion.table.core.phones import owner_of, shared_loan
from companion.table.core.step import SPEECHES, Kind, Purpose

LOOK_SECONDS = 120  # a loan of which the game asks nothing


def lend(draft: Draft, browser: str, seat: int) -> None:
    """Put this browser on the hand-over screen, for this seat, whatever it showed before."""
    evening = draft.evening
    need = _need(evening, seat)
    loan = Loan(seat, browser, need, None if need else draft.now + LOOK_SECONDS)
    rest = (old for old in evening.live.loans if old.browser != browser and old.seat != seat)
    draft.change_live(loans=(*rest, loan))


def change_sharing(draft: Draft, **changes: Any) -> None:
    draft.change_live(sharing=replace(draft.evening.live.sharing, **changes))


def end_look(draft: Draft, seat: int) -> None:
    """The shared phone need not come to this seat again."""
    evening = draft.evening
    change_sharing(draft, due=tuple(due for due in evening.live.sharing.due if due != seat))
    if evening.play and seat in (owed := evening.play.looks_owed):
        draft.change_play(looks_owed=tuple(other for other in owed if other != seat))


def end_loan(draft: Draft, seat: int) -> None:
    evening, visit = draft.evening, shared_loan(draft.evening)
    if visit and visit.seat == seat:
        if visit.need is not Need.MOVE:
            end_look(draft, seat)
        if visit.need:  # or the phone would come straight back
            change_sharing(draft, stopped=evening.step.kind)
    draft.change_live(loans=tuple(loan for loan in draft.evening.live.loans if loan.seat != seat))


def watch_loans(draft: Draft) -> None:
    """After every change."""
    evening = draft.evening
    if not (evening.live.loans or evening.access.lent):
        return
    loans = tuple(kept for loan in evening.live.loans if (kept := _continued(draft, loan)))
    draft.change_live(loans=loans)
    # This outlasts the loan and a power cut: only the owner's own press clears it.
    away = {*evening.access.lent, *(loan.browser for loan in loans)}
    owned = (browser for browser in away if owner_of(evening, browser) is not None)
    draft.change_access(lent=tuple(sorted(owned)))


def _continued(draft: Draft, loan: Loan) -> Loan | None:
    evening = draft.evening
    if loan.shared:
        return loan  # shared_phone.py ends these
    if loan.seat not in evening.numbers:
        return None
    need = _need(evening, loan.seat)
    if need is loan.need:
        return loan if loan.until is None or draft.now < loan.until else None
    if need is None:
        return None
    owner = owner_of(evening, loan.browser)
    if need is Need.ANSWER and owner and evening.is_in(owner):
        return None  # its owner has to answer too
    return replace(loan, need=need, until=None)


def _need(evening: Evening, seat: int) -> Need | None:
    """What the game wants of this seat's phone now. It rests on public facts alone."""
    step = evening.step
    if not (evening.in_game and evening.is_in(seat)):
        return None
    if step.kind is Kind.ROLES:
        return None if seat in step.ready else Need.ROLE
    if step.kind in SPEECHES or step.kind is Kind.AIM:
        return Need.MOVE if seat in (step.seat, step.other) else None
    return Need.ANSWER if step.purpose in (Purpose.SHOT, Purpose.VOTE, Purpose.NIGHT) else None
