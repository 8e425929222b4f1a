"""Version 1 knew a browser by its cookie. What that held moves to the browser's key, once."""

from msgspec.structs import replace

from companion.table.core import Cue, Draft, Request, SenderKind, digest, intent
from companion.table.lending import Loans, loans


@intent("rekey", SenderKind.BOX, needs=("old", "new"))
def rekey(draft: Draft, request: Request) -> None:
    evening, access = draft.evening, draft.evening.access
    old, new = (digest(request.args[name].text()) for name in ("old", "new"))
    held = {access.console, access.assistant, access.house, *(s.browser for s in evening.seats)}
    if old not in held or new in held:
        return

    def moved(browser: str) -> str:
        return new if browser == old else browser

    evening.seats = tuple(replace(seat, browser=moved(seat.browser)) for seat in evening.seats)
    draft.keep(Loans(tuple(replace(loan, browser=moved(loan.browser)) for loan in loans(evening))))
    draft.change_access(
        console=moved(access.console),
        assistant=moved(access.assistant),
        house=moved(access.house),
        lent=tuple(map(moved, access.lent)),
    )
    # Anyone may have recorded the cookie, so the room hears of it.
    if old in (access.console, access.assistant):
        draft.insist(Cue("console_paired" if old == access.console else "assistant_paired"))
