"""A trial: a game on simulated pins in which one person may press every seat's pad."""

from msgspec import Struct

from companion.table.core import Draft, Evening, Refused, Request, SenderKind, Stage, intent


class Trial(Struct, frozen=True):
    next_game: bool = False


def is_trial(evening: Evening) -> bool:
    """The game in play, or else the next."""
    return evening.part(Trial).next_game or (evening.in_game and evening.dealt.sheet.trial)


@intent("trial", SenderKind.CONSOLE, during=Stage.NO_GAME, needs=("on",))
def trial(draft: Draft, request: Request) -> None:
    """Never in a game, whose players were not told that their pads could be tried."""
    if not draft.live.conditions.get("simulated"):
        raise Refused("not_now")
    draft.keep(Trial(request.args["on"].flag()))
