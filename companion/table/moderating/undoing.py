"""Back: free until a result has been heard; after that confirmed, named aloud and marked."""

from msgspec.structs import replace

from companion.rules import Speak, Undo, move_name
from companion.table.core import (
    Cue,
    Draft,
    Evening,
    Refused,
    Request,
    Retreat,
    SenderKind,
    confirmed,
    go_on,
    intent,
)
from companion.table.seating import note_substitutes


def retreat(evening: Evening) -> Retreat | None:
    """What Back would do now. It rests on public facts alone."""
    if not evening.in_game or evening.practising:
        return None
    play = evening.dealt
    if play.to_expel:
        return Retreat(heard="expel")
    if (own := evening.step.retreat()) or not play.sheet.moves:
        return own
    last, before = play.sheet.moves[-1], play.games[-2]
    told = before.round != play.game.round or before.announced != play.game.announced
    return Retreat(True, move_name(last) if told or not isinstance(last, Speak) else None)


@intent("undo", SenderKind.BOX, SenderKind.CONSOLE, takes=("confirm",), names_step=True)
def undo(draft: Draft, request: Request) -> None:
    evening = draft.evening
    back = retreat(evening)
    if not back:
        raise Refused("nothing_to_undo")
    if back.heard and not confirmed(draft, request, "undo", Cue("undo_confirm")):
        return
    draft.cut()
    draft.live.confirming = None
    if back.heard:
        draft.insist(Cue(f"undo_{back.heard}"))
    else:
        draft.tell(Cue("undo"))
    if back.drops_move:
        _drop_last_move(draft)
        note_substitutes(draft)
    if back.heard:
        sheet = evening.dealt.sheet
        mark = Undo(len(sheet.moves), back.heard)
        draft.change_sheet(undone=(*sheet.undone, mark))
    if evening.dealt.to_expel:  # the move in hand goes on
        draft.change_play(to_expel=evening.dealt.to_expel[:-1])
        draft.renumber_step()
    else:
        _forget_speeches(draft)
        draft.end_wait_for_target()
        go_on(draft)


def _forget_speeches(draft: Draft) -> None:
    """A turn that is taken again has given no challenge, and one who is back has not left."""
    play, game = draft.evening.dealt, draft.evening.game
    sheet, made = play.sheet, len(play.sheet.moves)
    challenges = (
        given
        for given in sheet.challenges
        if given.after <= made
        and (play.games[given.after].round, sheet.chair(given.by)) != (game.round, game.turn)
    )
    last_words = (said for said in sheet.last_words if said.after <= made)
    draft.change_sheet(challenges=tuple(challenges), last_words=tuple(last_words))


def _drop_last_move(draft: Draft) -> None:
    play = draft.evening.dealt
    game = play.games[-2]
    moves = play.sheet.moves[:-1]
    # What was noted beside the moves stands. A move that is made again is the substitute's.
    noted = {
        name: tuple(
            replace(note, after=min(note.after, len(moves))) for note in getattr(play.sheet, name)
        )
        for name in ("undone", "substitutions", "warnings", "lost_speeches", "hunches")
    }
    # Whoever is back in the game is no longer a detective.
    out = {play.sheet.place(seat) for seat in game.seats if seat not in game.seats_in}
    noted["hunches"] = tuple(hunch for hunch in noted["hunches"] if hunch.seat in out)
    draft.change_sheet(moves=moves, **noted)
    draft.change_play(
        games=play.games[:-1],
        answered=tuple(it for it in play.answered if it.after < len(moves)),
        recognition_held=play.recognition_held and game.round > 1,
        announcements_told=min(play.announcements_told, len(game.announced)),
    )
