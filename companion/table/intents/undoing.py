"""Back: free until a result has been heard; after that confirmed, named aloud and marked."""

from typing import Any, NamedTuple

from msgspec import structs
from msgspec.structs import replace

from companion.rules import Speak, Undo, move_name
from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.evening import Evening
from companion.table.core.step import Kind, Purpose
from companion.table.flow.steps import go_on
from companion.table.flow.teaching import show_slide

from .dispatch import Refused, Request, SenderKind, confirmed, intent


class Retreat(NamedTuple):
    drops_move: bool
    heard: str | None  # the kind of move whose result somebody has heard


def retreat(evening: Evening) -> Retreat | None:
    """What Back would do now. It rests on public facts alone."""
    if not evening.in_game or evening.practising:
        return None
    play, step = evening.dealt, evening.step
    if play.to_expel:
        return Retreat(False, "expel")
    if step.kind is Kind.TALK:
        return Retreat(False, "talk")
    shooting = step.kind in (Kind.DRAW, Kind.AIM) or step.purpose is Purpose.SHOT
    at_round_end = step.purpose in (Purpose.VOTE, Purpose.NIGHT)
    answering = at_round_end and step.kind not in (Kind.READY, Kind.CLOSE)
    if shooting or answering or step.kind is Kind.PLEA:
        return Retreat(False, None)
    if not play.sheet.moves:
        return None
    last, before = play.sheet.moves[-1], play.games[-2]
    told = before.round != play.game.round or before.announced != play.game.announced
    return Retreat(True, move_name(last) if told or not isinstance(last, Speak) else None)


@intent("undo", SenderKind.BOX, SenderKind.CONSOLE, takes=("confirm",), names_step=True)
def undo(draft: Draft, request: Request) -> None:
    evening = draft.evening
    if evening.step.kind is Kind.BRIEFING:
        draft.cut()
        show_slide(draft, max(0, evening.step.slide - 1))
        return
    back = retreat(evening)
    if not back:
        raise Refused("nothing_to_undo")
    if back.heard and not confirmed(draft, request, "undo", Cue("undo_confirm")):
        return
    draft.cut()
    draft.change_live(confirming=None)
    if back.heard:
        draft.insist(Cue(f"undo_{back.heard}"))
    else:
        draft.tell(Cue("undo"))
    if evening.dealt.to_expel:
        draft.change_play(to_expel=evening.dealt.to_expel[:-1])
        draft.change_step(id=evening.step.id + 1)
        return
    if back.drops_move:
        _drop_last_move(draft)
    if back.heard:
        sheet = evening.dealt.sheet
        mark = Undo(len(sheet.moves), back.heard)
        draft.change_play(sheet=replace(sheet, undone=(*sheet.undone, mark)))
    if evening.paused == "target":
        evening.paused = None
    go_on(draft)


def _drop_last_move(draft: Draft) -> None:
    play = draft.evening.dealt
    game = play.games[-2]
    moves = play.sheet.moves[:-1]
    # What was noted beside the moves stands. A move that is made again is the substitute's.
    noted: dict[str, Any] = {
        name: tuple(
            structs.replace(note, after=min(note.after, len(moves)))
            for note in getattr(play.sheet, name)
        )
        for name in ("undone", "substitutions", "warnings", "lost_speeches")
    }
    draft.change_play(
        sheet=replace(play.sheet, moves=moves, **noted),
        games=play.games[:-1],
        recognition_held=play.recognition_held and game.round > 1,
        announcements_told=min(play.announcements_told, len(game.announced)),
    )
