"""How an intent is declared: its name, who may send it, and its arguments."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct

from companion.reading import Field

from .cues import Cue
from .evening import Draft, Evening, Stage, Step
from .live import too_late
from .requests import Refused, Request, SenderKind

CONFIRM_SECONDS = 10

Handler = Callable[[Draft, Request], None]
OwnStep = TypeVar("OwnStep", bound=Step)
Method = Callable[[OwnStep, Draft, Request], None]


class Spec(Struct, frozen=True):
    name: str
    handle: Handler
    by: Collection[SenderKind]
    during: Stage = Stage.ANY
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    names_step: bool = False
    trusted: bool = False  # only from a console that may see the secrets


def intent(name: str, *by: SenderKind, **terms: Any) -> Callable[[Handler], Spec]:
    """Declares an intent that the table takes at any step. The terms are a `Spec`'s."""
    return lambda handle: Spec(name, handle, by, **terms)


def step_intent(name: str, *by: SenderKind, **terms: Any) -> Callable[[Method[OwnStep]], Spec]:
    """Declares a method of a step as an intent that this step takes."""

    def declare(method: Method[Any]) -> Spec:
        def handle(draft: Draft, request: Request) -> None:
            method(draft.evening.step, draft, request)

        return Spec(name, handle, by, **{"names_step": True, **terms})

    return declare


def player_intent(name: str, **terms: Any) -> Callable[[Method[OwnStep]], Spec]:
    """The same, from a player who is in the game, or from the moderator on their behalf."""

    def declare(method: Method[OwnStep]) -> Spec:
        def if_playing(step: OwnStep, draft: Draft, request: Request) -> None:
            if not draft.evening.is_in(request.seat):
                raise Refused("player_out")
            if draft.evening.paused and step.held_by(draft.evening.paused, request):
                raise Refused("paused")
            by_seat = request.by is SenderKind.SEAT and name != "report"
            if by_seat and too_late(request.at, draft.live.window.ended):
                raise Refused("stale")
            method(step, draft, request)

        return step_intent(name, SenderKind.SEAT, **terms)(if_playing)

    return declare


@cache
def intents_of(owner: object) -> dict[str, Spec]:
    """Those that a module or a class of step declares."""
    members = (getattr(owner, name, None) for name in dir(owner))
    return {spec.name: spec for spec in members if isinstance(spec, Spec)}


def read_seat(evening: Evening, written: Field) -> int:
    seat = written.integer(1, len(evening.chairs))
    if seat not in evening.numbers:
        raise Refused("no_such_seat")
    return seat


def confirmed(draft: Draft, request: Request, what: str, *question: Cue) -> bool:
    """A console confirms with a flag; a button by a second press. Otherwise ask aloud."""
    if "confirm" in request.args and request.args["confirm"].flag():
        return True
    evening, asked = draft.evening, draft.live.confirming
    again = asked and asked[:2] == (what, evening.take) and draft.now < asked[2]
    if request.by is SenderKind.BOX and again:
        return True
    if not evening.in_game:  # a stray press must not swallow "close your eyes"
        draft.cut()
    draft.tell(*question)
    spoken = max(draft.now, draft.live.speech.ends)
    draft.live.confirming = what, evening.take, spoken + CONFIRM_SECONDS + len(question)
    draft.unconfirmed = True
    return False
