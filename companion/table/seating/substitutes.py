"""A newcomer in a seat of the game in play."""

from companion.rules import Substitution
from companion.table.core import Draft, Occupant

from .seats import check_name, put


def substitute(draft: Draft, seat: int, name: str, browser: str) -> None:
    check_name(draft.evening, seat, name)  # another seat may have taken it meanwhile
    put(draft, seat, Occupant(name, browser, confirmed=True))
    draft.insist(draft.evening.call("substitute", seat))
    if draft.evening.in_game:
        draft.change_play(latecomers=tuple(sorted({*draft.evening.dealt.latecomers, seat})))
        note_substitutes(draft)


def note_substitutes(draft: Draft) -> None:
    """The sheet names a newcomer only once their seat has something left to play."""
    evening = draft.evening
    for seat in evening.dealt.latecomers:
        if evening.game.outcome or not evening.is_in(seat):
            continue
        sheet, name = evening.dealt.sheet, evening.occupant(seat).name
        place = sheet.place(seat)
        change = Substitution(place, len(sheet.moves), sheet.names[place - 1])
        names = (*sheet.names[: place - 1], name, *sheet.names[place:])
        draft.change_sheet(names=names, substitutions=(*sheet.substitutions, change))
        draft.change_play(latecomers=tuple(s for s in evening.dealt.latecomers if s != seat))
