"""Which seat each browser shows. Between two people, a phone shows neither's."""

from companion.rules import MOST_PLAYERS

from .evening import Evening, Loan
from .settings import Input

MODERATOR = 0  # in place of a seat, for a phone that is a console and has no seat
HOUSE = MOST_PLAYERS + 1  # likewise, for the house phone while nobody has it


def shared_phone(evening: Evening) -> str:
    """The browser that goes round, if there is one."""
    house = evening.settings.input is Input.HOUSE_PHONE and evening.access.house
    return house or evening.access.console


def shared_loan(evening: Evening) -> Loan | None:
    return next((loan for loan in evening.live.loans if loan.shared), None)


def loan_on(evening: Evening, browser: str) -> Loan | None:
    return next((loan for loan in evening.live.loans if loan.browser == browser), None)


def owner_of(evening: Evening, browser: str) -> int | None:
    """The seat whose own phone this is, or MODERATOR."""
    for seat in evening.numbers:
        if evening.occupant(seat).browser == browser:
            return seat
    return MODERATOR if browser in (evening.access.console, evening.access.assistant) else None


def seats_shown(evening: Evening) -> dict[str, int]:
    """The seat that each browser may see and play, by the digest of its cookie."""
    own = {evening.occupant(seat).browser: seat for seat in evening.numbers}
    shown = {mark: seat for mark, seat in own.items() if mark and mark not in evening.access.lent}
    return shown | {loan.browser: loan.seat for loan in evening.live.loans if loan.open}


def awaited(evening: Evening, browser: str) -> int | None:
    """Whom this browser's hand-over screen waits for; None if it is not on that screen."""
    if loan := loan_on(evening, browser):
        return None if loan.open else loan.seat
    if browser and browser == evening.access.house and owner_of(evening, browser) is None:
        return HOUSE
    return owner_of(evening, browser) if browser in evening.access.lent else None
