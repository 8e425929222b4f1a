"""Taking a phone, giving it back, and asking for the shared one."""

from msgspec.structs import replace

from companion.table.core import (
    Cue,
    Draft,
    Refused,
    Request,
    SenderKind,
    Stage,
    intent,
    needing_house_phone,
    reach,
)
from companion.table.steps import Roles, Talk

from .loans import HOUSE, awaited, keep_loans, loan_on, loans, take_back
from .pin import pin_wanted, try_pin
from .shared_phone import Sharing, end_loan, goes_round, may_show_papers, yet_to_see


@intent("take_phone", SenderKind.VISITOR, needs=("holder",), takes=("pin",))
def take_phone(draft: Draft, request: Request) -> None:
    """Leave the screen. It names who does, so that a late press cannot open the next seat."""
    evening, holder = draft.evening, request.args["holder"].integer()
    if not request.browser or awaited(evening, request.browser) != holder or holder == HOUSE:
        raise Refused("stale")
    if pin_wanted(evening, request.browser) and not try_pin(draft, request.args.get("pin")):
        draft.unconfirmed = True
    elif loan := loan_on(evening, request.browser):
        keep_loans(draft, (replace(it, open=True) if it is loan else it for it in loans(evening)))
    else:
        take_back(draft, request.browser)


@intent("give_back", SenderKind.SEAT, SenderKind.VISITOR)
def give_back(draft: Draft, request: Request) -> None:
    """From the borrowed phone, whether or not its borrower has opened it."""
    loan = loan_on(draft.evening, request.browser)
    end_loan(draft, loan.seat if loan else request.seat)


@intent("end_loan", SenderKind.CONSOLE, needs=("seat",))
def recall(draft: Draft, request: Request) -> None:
    end_loan(draft, request.seat)


@intent("ask_papers", SenderKind.SEAT, during=Stage.IN_PLAY)
def ask_papers(draft: Draft, request: Request) -> None:
    """From the seat's own pad, so that nobody can ask in another's name."""
    evening, sharing = draft.evening, draft.evening.part(Sharing)
    busy = evening.eyes_closed or isinstance(evening.step, Roles)
    if busy or not needing_house_phone(evening, request.seat):
        raise Refused("not_now")
    draft.keep(replace(sharing, due=tuple(dict.fromkeys((*sharing.due, request.seat)))))


@intent("show_papers", SenderKind.CONSOLE, during=Stage.IN_PLAY, needs=("seat",))
def show_papers(draft: Draft, request: Request) -> None:
    """A console that sees no secret may only change the order of a round that is due anyway."""
    evening, seat, sharing = draft.evening, request.seat, draft.evening.part(Sharing)
    unseen = seat in yet_to_see(evening) and reach(evening, seat).shares_phone
    if not (evening.console_trusted or (goes_round(evening) and unseen and not evening.paused)):
        raise Refused("forbidden")
    if not may_show_papers(evening):
        raise Refused("no_look_now")
    stopped = None if goes_round(evening) else sharing.stopped
    draft.keep(replace(sharing, picked=seat, stopped=stopped))


@intent("pass_phone", SenderKind.CONSOLE, names_step=True)
def pass_phone(draft: Draft, request: Request) -> None:
    """Send the phone on its way again, after it was handed back."""
    if not isinstance(draft.evening.step, Roles | Talk):
        raise Refused("not_now")
    draft.keep(replace(draft.evening.part(Sharing), stopped=None))


@intent("new_house_phone", SenderKind.CONSOLE)
def new_house_phone(draft: Draft, request: Request) -> None:
    """Drop the house phone, and make a link for another. Meanwhile the console's stands in."""
    evening = draft.evening
    if evening.in_game and evening.access.house:
        draft.insist(Cue("house_phone_paired"))
    # A console that sees no secret must not bring in a phone that the table has not seen.
    may_pair = evening.console_trusted or not evening.in_game
    draft.change_access(house="", house_key=draft.chance.token() if may_pair else "")
