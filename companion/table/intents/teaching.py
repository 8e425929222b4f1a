"""Starting and ending the briefing and the practice."""

from companion.rules import FEWEST_PLAYERS
from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.step import BETWEEN_GAMES, Kind
from companion.table.flow.teaching import begin_practice, end_practice, show_slide

from .deal_details import seat_only, seats_to_deal
from .dispatch import Refused, Request, SenderKind, intent


@intent("brief", SenderKind.CONSOLE, during=BETWEEN_GAMES, names_step=True)
def brief(draft: Draft, request: Request) -> None:
    draft.cut()
    draft.evening.play = None
    show_slide(draft, 0)


@intent("practise", SenderKind.CONSOLE, during=BETWEEN_GAMES, takes=("seats",), names_step=True)
def practise(draft: Draft, request: Request) -> None:
    evening = draft.evening
    seated = seats_to_deal(evening, request)
    draft.cut()
    if len(seated) < FEWEST_PLAYERS:
        empty = [seat for seat in evening.numbers if seat not in seated]
        draft.tell(*(Cue("seat_empty", seat) for seat in empty[:3]))
        draft.unconfirmed = True
    else:
        seat_only(draft, seated)
        begin_practice(draft, seated)


@intent("end_lesson", SenderKind.CONSOLE)
def end_lesson(draft: Draft, request: Request) -> None:
    """It names no step, since slides and drills move on under the finger."""
    draft.cut()
    if draft.evening.practising:
        end_practice(draft)
    elif draft.evening.step.kind is Kind.BRIEFING:
        draft.enter(Kind.LOBBY, seconds=None)
    else:
        raise Refused("not_now")
