"""The printed seat cards."""

from companion.table.core import Cue, Draft, Request, SenderKind, intent

from .pairing import Pairing


@intent("void_cards", SenderKind.CONSOLE)
def void_cards(draft: Draft, request: Request) -> None:
    """Every way into the console goes too, and no other phone keeps its hold on it."""
    token = draft.chance.token
    cards = tuple(token() for _ in draft.evening.access.cards)
    draft.change_access(cards=cards, printed_for="")
    draft.change_access(console_key=token(), assistant_key=token(), assistant="")
    draft.keep(Pairing())
    draft.tell(Cue("cards_voided"))


@intent("cards_printed", SenderKind.CONSOLE)
def cards_printed(draft: Draft, request: Request) -> None:
    draft.change_access(printed_for=draft.evening.live.conditions.get("address") or "")
