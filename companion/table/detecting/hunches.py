"""A mark goes on the sheet and into its own seat's view. Nothing else reads it before the story."""

from typing import TypedDict

from companion.rules import Hunch, RoleKey, standing_marks
from companion.table.core import (
    Draft,
    Evening,
    Refused,
    Request,
    SenderKind,
    Stage,
    intent,
    read_seat,
)


class NotebookView(TypedDict):
    roles: list[RoleKey]
    hunches: list[tuple[int, RoleKey]]


@intent("hunch", SenderKind.SEAT, during=Stage.IN_PLAY, needs=("about",), takes=("role",))
def mark(draft: Draft, request: Request) -> None:
    """It names no step, since the table moves on under the finger. No role takes the mark back."""
    evening, args = draft.evening, request.args
    if evening.is_in(request.seat):
        raise Refused("not_now")
    about, sheet = read_seat(evening, args["about"]), evening.dealt.sheet
    if not evening.is_in(about):
        raise Refused("player_out")
    role = args["role"].choice(_roles(evening)) if "role" in args else None
    new = Hunch(len(sheet.moves), sheet.place(request.seat), sheet.place(about), role)
    # Only a round's last mark can score, so a restless thumb does not grow the sheet.
    games, pair = evening.dealt.games, (new.seat, new.about)
    kept = (
        old
        for old in sheet.hunches
        if (old.seat, old.about) != pair or games[old.after].round != evening.game.round
    )
    draft.change_sheet(hunches=(*kept, new))


def notebook_view(evening: Evening, seat: int) -> NotebookView | None:
    if not evening.in_play or evening.is_in(seat):
        return None
    sheet = evening.dealt.sheet
    marks = standing_marks(sheet, sheet.place(seat), len(sheet.moves))
    return {
        "roles": _roles(evening),
        "hunches": [(sheet.chair(about), role) for about, role in marks.items()],
    }


def _roles(evening: Evening) -> list[RoleKey]:
    """Those dealt at a table of this size, in the cast's order."""
    return list(dict.fromkeys(evening.game.edition.roles(len(evening.game.seats))))
