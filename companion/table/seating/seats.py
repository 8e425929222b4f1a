"""Who sits where, settled between games."""

from msgspec import Struct

from companion.reading import Field
from companion.table.core import (
    LONGEST_NAME,
    Cue,
    Draft,
    Evening,
    Occupant,
    Refused,
    Request,
    SenderKind,
    Stage,
    intent,
    matches,
    name_key,
    read_seat,
    tidy_name,
)
from companion.table.lending import drop_loan


class Handover(Struct, frozen=True):
    """A seat, or the console's sight of the secrets, on its way to another browser."""

    kind: str  # "move", "lend" or "secrets"
    seat: int | None
    token: str
    name: str | None  # a substitute's
    until: float  # the end of the time to cancel; once open, of the link's life
    open: bool = False


class Handovers(Struct, frozen=True):
    all: tuple[Handover, ...] = ()


def drop_handover(draft: Draft, seat: int | None) -> None:
    kept = (handover for handover in draft.evening.part(Handovers).all if handover.seat != seat)
    draft.keep(Handovers(tuple(kept)))


def seat_on_card(evening: Evening, card: str) -> int | None:
    return next((s for s in evening.chairs if matches(card, evening.access.cards[s - 1])), None)


def read_name(evening: Evening, seat: int, written: Field) -> str:
    """A name that no other seat has. It may be empty: then the player is called by seat."""
    name = Field(tidy_name(written.text()), place=written.place).text(LONGEST_NAME)
    if not name and written.text().strip():
        raise Refused("name_unseen")
    check_name(evening, seat, name)
    return name


def check_name(evening: Evening, seat: int, name: str) -> None:
    others = (evening.occupant(other).name for other in evening.numbers if other != seat)
    if name and name_key(name) in map(name_key, others):
        raise Refused("name_taken")


def put(draft: Draft, seat: int, occupant: Occupant) -> None:
    seats = list(draft.evening.seats)
    seats[seat - 1] = occupant
    draft.evening.seats = tuple(seats)
    drop_loan(draft, seat)
    drop_handover(draft, seat)


@intent("claim", SenderKind.VISITOR, needs=("card",), takes=("name",))
def claim(draft: Draft, request: Request) -> None:
    evening = draft.evening
    seat = seat_on_card(evening, request.args["card"].text())
    if not seat or not request.browser:
        raise Refused("bad_link")
    held = evening.occupant(seat)
    if held.browser == request.browser:
        return
    if evening.in_game:
        raise Refused("game_running")
    if held.browser or held.bot:
        raise Refused("seat_taken")
    # Someone who changes chairs scans the new card, and takes their name along.
    name = ""
    for old in evening.numbers:
        if evening.occupant(old).browser == request.browser:
            name = evening.occupant(old).name
            put(draft, old, Occupant())
    if "name" in request.args:
        name = read_name(evening, seat, request.args["name"]) or name
    # A seat that was given by name waits for that player's phone, and for nobody else's.
    if name and held.name and name_key(name) != name_key(held.name):
        raise Refused("seat_taken")
    put(draft, seat, Occupant(held.name or name, request.browser, confirmed=True))
    if held.name:  # with no phone, its player has no other way to notice
        draft.insist(Cue("seat_moved", seat))


@intent("seat_player", SenderKind.CONSOLE, during=Stage.NO_GAME, needs=("seat",), takes=("name",))
def seat_player(draft: Draft, request: Request) -> None:
    """Name a seat's player, and confirm the seat even if it has no phone."""
    if "name" in request.args:
        name = read_name(draft.evening, request.seat, request.args["name"])
        draft.change_occupant(request.seat, name=name)
    draft.change_occupant(request.seat, confirmed=True)


rename = intent("rename", SenderKind.SEAT, during=Stage.NO_GAME, needs=("name",))(
    seat_player.handle
)


@intent("clear_seat", SenderKind.BOX, SenderKind.CONSOLE, during=Stage.NO_GAME, needs=("seat",))
def clear_seat(draft: Draft, request: Request) -> None:
    put(draft, request.seat, Occupant())


leave = intent("leave", SenderKind.SEAT, during=Stage.NO_GAME)(clear_seat.handle)


@intent("swap", SenderKind.CONSOLE, during=Stage.NO_GAME, needs=("seat", "other"))
def swap(draft: Draft, request: Request) -> None:
    evening = draft.evening
    seat, other = request.seat, read_seat(evening, request.args["other"])
    first, second = evening.occupant(seat), evening.occupant(other)
    put(draft, seat, second)
    put(draft, other, first)
