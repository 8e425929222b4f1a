"""What the box's own parts report: which devices are there, and what is wrong."""

from msgspec import convert

from companion.table.core.conditions import Conditions
from companion.table.core.cues import LINES, Cue
from companion.table.core.draft import Draft
from companion.table.core.equipment import not_ready
from companion.table.core.evening import Evening
from companion.table.core.step import IN_PLAY, Kind
from companion.table.flow.lost_devices import lose_pads
from companion.table.flow.pad_binding import tie
from companion.table.flow.steps import end_step

from .dispatch import Request, SenderKind, intent


def cards_stale(evening: Evening) -> bool:
    address = evening.live.conditions.get("address")
    return bool(address) and evening.access.printed_for not in ("", address)


def address_cues(address: str | None) -> list[Cue]:
    if not address:
        return [Cue("trouble_network")]
    signs = {".": Cue("dot"), ":": Cue("colon")}
    signs |= {str(digit): Cue("digit", number=digit) for digit in range(10)}
    if not set(address) <= signs.keys():
        return []  # a host name, which whoever configured it knows
    return [Cue("address"), *(signs[sign] for sign in address)]


@intent("condition", SenderKind.BOX, needs=("key",), takes=("value",))
def condition(draft: Draft, request: Request) -> None:
    evening, key = draft.evening, request.args["key"].choice(Conditions.__annotations__)
    value = request.args["value"].value if "value" in request.args else None
    reported = convert({key: value}, Conditions)
    if reported.items() <= evening.live.conditions.items():
        return
    draft.change_conditions(**reported)
    if key == "address" and not value:
        draft.tell(Cue("trouble_network"))
    elif key == "address" and cards_stale(evening):
        draft.tell(Cue("trouble_cards"))
    elif key in ("storage", "restored", "rewound", "devices") and value:
        draft.tell(Cue(f"trouble_{key}"))


@intent("say", SenderKind.BOX, needs=("line",))
def say(draft: Draft, request: Request) -> None:
    draft.tell(Cue(request.args["line"].choice(LINES)))


@intent("phones", SenderKind.BOX, needs=("seats",), takes=("confirm",))
def phones(draft: Draft, request: Request) -> None:
    """The seats whose phones are connected now."""
    live = draft.evening.live
    seats = frozenset(seat.integer() for seat in request.args["seats"].items())
    back = seats - live.phones - live.by_hand
    draft.change_live(phones=seats, excused=live.excused - back)
    if "confirm" in request.args:
        draft.change_live(phones_confirm=request.args["confirm"].flag())


@intent("buttons", SenderKind.BOX, needs=("seats",))
def buttons(draft: Draft, request: Request) -> None:
    """The seats that have a two-button pad."""
    draft.evening.buttons = tuple(seat.integer() for seat in request.args["seats"].items())


@intent("pads", SenderKind.BOX, needs=("pads",))
def pads(draft: Draft, request: Request) -> None:
    """The number pads that are plugged in now."""
    evening, seats = draft.evening, dict(draft.evening.pads)
    before, now_on = evening.live.pads, frozenset(p.text() for p in request.args["pads"].items())
    draft.change_live(pads=now_on)
    missing, strangers = seats.keys() - now_on, now_on - before - seats.keys()
    if evening.in_game and len(missing) == len(strangers) == 1:
        # Plugged back into another socket, a pad has another name.
        tie(draft, next(iter(strangers)), seats[missing.pop()])
    if evening.step.kind in IN_PLAY:
        gone = {seat for pad, seat in evening.pads if pad in before - now_on}
        if players := [seat for seat in evening.game.seats_in if seat in gone]:
            lose_pads(draft, players)
    if evening.step.kind is Kind.READY and not not_ready(evening):
        end_step(draft)
