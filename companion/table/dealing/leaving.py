"""Back to the lobby: an abandoned game, or a new evening."""

from companion.table.core import Cue, Draft, Lobby, Occupant, Request, SenderKind, Stage, intent
from companion.table.lending import Loans, drop_pin
from companion.table.seating import Handovers
from companion.table.steps import Over

from .trial import Trial


@intent("abandon", SenderKind.CONSOLE, during=Stage.IN_GAME, names_step=True)
def abandon(draft: Draft, request: Request) -> None:
    draft.cut()
    to_lobby(draft, Cue("practice_done" if draft.evening.practising else "abandoned"))


@intent("new_evening", SenderKind.CONSOLE, names_step=True)
def new_evening(draft: Draft, request: Request) -> None:
    evening = draft.evening
    if isinstance(evening.step, Over):  # the table has heard who won
        evening.step.keep_game(draft)
    draft.cut()
    to_lobby(draft, Cue("welcome"))
    evening.friendly = False
    draft.keep(Trial())
    evening.number += 1
    evening.seats = tuple(Occupant() for _ in evening.seats)
    draft.change_access(assistant="", assistant_key=draft.chance.token())
    drop_pin(draft)
    draft.change_links(range(1, len(evening.seats) + 1), connected=False)
    draft.live.settings_told = None


def to_lobby(draft: Draft, *cues: Cue) -> None:
    draft.enter(Lobby(cues=cues))
    draft.evening.play = None
    draft.keep(Loans(), Handovers())
    draft.live.just_booted = False
