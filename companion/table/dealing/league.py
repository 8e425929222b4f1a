"""What the table is told for the league's sake: the date, a friendly game, a changed name."""

from datetime import datetime

from msgspec.structs import replace

from companion.table.core import (
    Draft,
    Request,
    SenderKind,
    Stage,
    TimeTold,
    intent,
    name_key,
    tidy_name,
)
from companion.table.steps import Story

_YEARS = range(2025, 2100)


@intent("set_time", SenderKind.BOX, SenderKind.CONSOLE, needs=("time",))
def set_time(draft: Draft, request: Request) -> None:
    written, evening = request.args["time"], draft.evening
    try:
        time = datetime.fromisoformat(written.text(64)).replace(microsecond=0)
    except ValueError:
        time = None
    if not time or not time.tzinfo or time.year not in _YEARS:
        raise written.error("expected the present time, such as 2026-03-21T20:30:00+03:30")
    draft.live.time_told = TimeTold(time, draft.now)
    if not draft.live.conditions.get("storage"):  # a box that cannot save must still learn the date
        if not evening.last_told.startswith(time.date().isoformat()):
            evening.last_told = time.isoformat()
        if evening.last_deal and datetime.fromisoformat(evening.last_deal) > time:
            evening.last_deal = ""  # or a wrong date would come back with every start
            if evening.in_game:
                draft.change_play(date_guessed=True)
    if evening.in_game and evening.dealt.date_guessed:
        evening.last_deal = time.isoformat()
        draft.change_sheet(played=evening.last_deal)
        draft.change_play(date_guessed=False)


@intent("friendly", SenderKind.CONSOLE, during=Stage.NO_GAME, needs=("on",))
def friendly(draft: Draft, request: Request) -> None:
    draft.evening.friendly = request.args["on"].flag()


@intent("player_renamed", SenderKind.BOX, needs=("keys", "name"))
def player_renamed(draft: Draft, request: Request) -> None:
    """Every name with one of these keys becomes `name`, which is empty for a forgotten player."""
    evening, new = draft.evening, tidy_name(request.args["name"].text())
    keys = {key.text() for key in request.args["keys"].items()}

    def renamed(names: tuple[str, ...]) -> tuple[str, ...]:
        changed = tuple(new if name_key(name) in keys else name for name in names)
        clash = new and [*map(name_key, changed)].count(name_key(new)) > 1
        return names if clash else changed

    for seat, name in enumerate(renamed(tuple(occupant.name for occupant in evening.seats)), 1):
        draft.change_occupant(seat, name=name)
    if evening.play:
        sheet = evening.play.sheet
        gone = tuple(replace(one, was=renamed((one.was,))[0]) for one in sheet.substitutions)
        draft.change_sheet(names=renamed(sheet.names), substitutions=gone)
        # Every page that shows the story fetches it again when the step's number changes.
        if isinstance(evening.step, Story) and evening.dealt.sheet != sheet:
            draft.renumber_step()
