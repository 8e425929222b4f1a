"""A phone in someone else's hands, and which seat each browser shows."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.rules import MOST_PLAYERS
from companion.table.core import MODERATOR, Cue, Draft, Evening, Need

HOUSE = MOST_PLAYERS + 1  # in place of a seat, for the house phone while nobody has it
LOOK_SECONDS = 120  # a loan of which the game asks nothing


class Loan(Struct, frozen=True):
    seat: int
    browser: str
    need: Need | None  # None for a look at the papers
    until: float | None  # the end of such a look
    open: bool = False  # whether the borrower has left the hand-over screen
    shared: bool = False  # a visit of the shared phone


class Loans(Struct, frozen=True):
    all: tuple[Loan, ...] = ()


def loans(evening: Evening) -> tuple[Loan, ...]:
    return evening.part(Loans).all


def keep_loans(draft: Draft, kept: Iterable[Loan]) -> None:
    draft.keep(Loans(tuple(kept)))


def shared_loan(evening: Evening) -> Loan | None:
    return next((loan for loan in loans(evening) if loan.shared), None)


def loan_on(evening: Evening, browser: str) -> Loan | None:
    return next((loan for loan in loans(evening) if loan.browser == browser), None)


def owner_of(evening: Evening, browser: str) -> int | None:
    """The seat whose own phone this is, or MODERATOR."""
    for seat in evening.numbers:
        if evening.occupant(seat).browser == browser:
            return seat
    return MODERATOR if browser in (evening.access.console, evening.access.assistant) else None


def seats_shown(evening: Evening) -> dict[str, int]:
    """The seat that each browser may see and play, by the digest of its key."""
    own = {evening.occupant(seat).browser: seat for seat in evening.numbers}
    shown = {mark: seat for mark, seat in own.items() if mark and mark not in evening.access.lent}
    return shown | {loan.browser: loan.seat for loan in loans(evening) if loan.open}


def awaited(evening: Evening, browser: str) -> int | None:
    """Whom this browser's hand-over screen waits for; None if it is not on that screen."""
    if loan := loan_on(evening, browser):
        return None if loan.open else loan.seat
    if browser and browser == evening.access.house and owner_of(evening, browser) is None:
        return HOUSE
    return owner_of(evening, browser) if browser in evening.access.lent else None


def lend(draft: Draft, browser: str, seat: int) -> None:
    """Put this browser on the hand-over screen, for this seat, whatever it showed before."""
    need = _need(draft.evening, seat)
    rest = (old for old in loans(draft.evening) if old.browser != browser and old.seat != seat)
    keep_loans(
        draft, (*rest, Loan(seat, browser, need, None if need else draft.now + LOOK_SECONDS))
    )


def take_back(draft: Draft, browser: str) -> None:
    """The phone is its owner's again."""
    evening, owner = draft.evening, owner_of(draft.evening, browser)
    draft.change_access(lent=tuple(mark for mark in evening.access.lent if mark != browser))
    if evening.in_game and not evening.eyes_closed:
        # The box cannot tell whose finger it was, but the table can see who holds the phone.
        draft.insist(Cue("phone_back", owner) if owner else Cue("console_back"))


def drop_loan(draft: Draft, seat: int) -> None:
    keep_loans(draft, (loan for loan in loans(draft.evening) if loan.seat != seat))


def watch_attendance(draft: Draft) -> None:
    """No window waits for a pad holder whose phone has gone to somebody else."""
    if awake := [seat for seat, link in enumerate(draft.live.links, 1) if link.awake]:
        shown = seats_shown(draft.evening).values()
        draft.change_links([s for s in awake if s not in shown], awake=False, attending=False)


def watch_loans(draft: Draft) -> None:
    """A loan ends with its purpose."""
    evening = draft.evening
    if not (loans(evening) or evening.access.lent):
        return
    keep_loans(draft, filter(None, (_continued(draft, loan) for loan in loans(evening))))
    # This outlasts the loan and a power cut: only the owner's own press clears it.
    away = {*evening.access.lent, *(loan.browser for loan in loans(evening))}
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
    return evening.step.need(seat) if evening.in_game and evening.is_in(seat) else None
