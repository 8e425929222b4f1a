"""What every intent of a player in a game has in common."""

from collections.abc import Callable, Collection

from companion.table.core.draft import Draft
from companion.table.core.step import Kind

from .dispatch import Handler, Refused, Request, SenderKind, Spec, intent


def player_intent(
    name: str,
    during: Collection[Kind],
    needs: tuple[str, ...] = (),
    takes: tuple[str, ...] = (),
) -> Callable[[Handler], Spec]:
    declare = intent(
        name, SenderKind.SEAT, during=during, needs=needs, takes=takes, names_step=True
    )

    def guarded(handle: Handler) -> Spec:
        def if_playing(draft: Draft, request: Request) -> None:
            evening = draft.evening
            if not evening.is_in(request.seat):
                raise Refused("player_out")
            awaited = evening.step.kind in (Kind.AIM, Kind.READY)
            if evening.paused and request.by is SenderKind.SEAT and not awaited:
                raise Refused("paused")
            handle(draft, request)

        return declare(if_playing)

    return guarded
