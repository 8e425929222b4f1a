"""The hand-over screen, which stands between any two people who share a phone."""

from msgspec.structs import replace

from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.phones import HOUSE, awaited, loan_on
from companion.table.flow.loans import end_loan
from companion.table.intents.dispatch import Refused, Request, SenderKind, intent
from companion.table.views.public import eyes_closed


@intent("take_phone", SenderKind.VISITOR, needs=("holder",))
def take_phone(draft: Draft, request: Request) -> None:
    """Leave the screen. It names who does, so that a late press cannot open the next seat."""
    evening, holder = draft.evening, request.args["holder"].integer()
    if not request.browser or awaited(evening, request.browser) != holder or holder == HOUSE:
        raise Refused("stale")
    if loan := loan_on(evening, request.browser):
        loans = (replace(old, open=True) if old is loan else old for old in evening.live.loans)
        draft.change_live(loans=tuple(loans))
        return
    draft.change_access(lent=tuple(mark for mark in evening.access.lent if mark != request.browser))
    if evening.in_game and not eyes_closed(evening):
        # The box cannot tell whose finger it was, but the table can see who holds the phone.
        draft.insist(Cue("phone_back", holder) if holder else Cue("console_back"))


@intent("give_back", SenderKind.SEAT, SenderKind.VISITOR)
def give_back(draft: Draft, request: Request) -> None:
    """From the borrowed phone, whether or not its borrower has opened it."""
    loan = loan_on(draft.evening, request.browser)
    end_loan(draft, loan.seat if loan else request.seat)


@intent("end_loan", SenderKind.CONSOLE, needs=("seat",))
def recall(draft: Draft, request: Request) -> None:
    end_loan(draft, request.seat)
