"""Which browser is the console, and which the assistant's. Each has one at a time."""

from msgspec import Struct

from companion.table.connections import address_cues
from companion.table.core import Cue, Draft, Refused, Request, SenderKind, intent, matches, passed
from companion.table.lending import owner_of, pin_wanted, take_back

from .seats import Handovers

PAIRING_SECONDS = 90


class Pairing(Struct, frozen=True):
    until: float | None = None  # while any phone may become the console


def end_pairing(draft: Draft) -> None:
    if passed(draft.evening.part(Pairing).until, draft.now):
        draft.keep(Pairing())


@intent("open_pairing", SenderKind.BOX)
def open_pairing(draft: Draft, request: Request) -> None:
    if not draft.evening.in_game:
        draft.cut()
    draft.keep(Pairing(draft.now + PAIRING_SECONDS))
    draft.tell(Cue("pairing_open"), *address_cues(draft.evening.live.conditions.get("address")))


@intent("pair", SenderKind.VISITOR, takes=("key",))
def pair(draft: Draft, request: Request) -> None:
    """By a link, or as the console with no key just after the box's button."""
    evening, access = draft.evening, draft.evening.access
    key = request.args["key"].text() if "key" in request.args else None
    if not request.browser:
        raise Refused("bad_link")
    if key is None:
        if evening.part(Pairing).until is None:
            raise Refused("not_pairing")
        _become_console(draft, request.browser, trusted=not evening.in_game)
    elif matches(key, access.console_key):
        draft.change_access(console_key=draft.chance.token())  # a link works once
        _become_console(draft, request.browser, trusted=True)
    elif matches(key, access.assistant_key):
        draft.change_access(assistant=request.browser, assistant_key=draft.chance.token())
        draft.insist(Cue("assistant_paired"))
    elif access.house_key and matches(key, access.house_key):
        if owner_of(evening, request.browser) is not None:
            raise Refused("already_seated")
        draft.change_access(house=request.browser, house_key="")
        draft.insist(Cue("house_phone_paired"))
    else:
        raise Refused("bad_link")


@intent("take_without_pin", SenderKind.VISITOR)
def take_without_pin(draft: Draft, request: Request) -> None:
    """The way back from a forgotten PIN. In a game, the secrets must then be asked for aloud."""
    if pin_wanted(draft.evening, request.browser) != "enter":
        raise Refused("stale")
    take_back(draft, request.browser)
    _change_hands(draft, request.browser, trusted=not draft.evening.in_game)


def _change_hands(draft: Draft, browser: str, trusted: bool) -> None:
    draft.change_access(console=browser, trusted=trusted, pin=None)
    # Links made for the last holder must not open a seat for this one.
    draft.change_access(house_key="")
    draft.keep(Handovers())


def _become_console(draft: Draft, browser: str, trusted: bool) -> None:
    evening = draft.evening
    draft.keep(Pairing())
    if browser == evening.access.console and (evening.access.trusted or not trusted):
        return
    _change_hands(draft, browser, trusted)
    if not evening.in_game:
        draft.cut()
    gains_secrets = evening.in_game and evening.console_trusted
    draft.insist(Cue("console_paired"), *([Cue("secrets_given")] if gains_secrets else []))
