"""What the box's own parts report of themselves, and what is then said."""

from msgspec import convert

from companion.table.core import LINES, Conditions, Cue, Draft, Evening, Request, SenderKind, intent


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
    draft.live.conditions = evening.live.conditions | reported
    if key == "address" and not value:
        draft.tell(Cue("trouble_network"))
    elif key == "address" and cards_stale(evening):
        draft.tell(Cue("trouble_cards"))
    elif key in ("storage", "restored", "rewound", "devices") and value:
        draft.tell(Cue(f"trouble_{key}"))


@intent("say", SenderKind.BOX, needs=("line",))
def say(draft: Draft, request: Request) -> None:
    draft.tell(Cue(request.args["line"].choice(LINES)))
