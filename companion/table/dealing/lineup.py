"""Who is dealt in, which roles they get, and what they lack."""

from collections.abc import Iterable

from companion.reading import Field
from companion.rules import FEWEST_PLAYERS, ImpossibleCast, RoleKey
from companion.table.core import (
    Cue,
    Draft,
    Evening,
    Input,
    Occupant,
    Refused,
    Request,
    edition_of,
    needing_house_phone,
    reach,
    read_seat,
)
from companion.table.seating import put


def seats_to_deal(evening: Evening, request: Request) -> list[int]:
    """Those whom the console lists, or else whoever is seated."""
    if "seats" in request.args:
        listed = sorted({read_seat(evening, seat) for seat in request.args["seats"].items()})
        if len(listed) < FEWEST_PLAYERS:
            raise Refused("too_few")
        return listed
    seated = [seat for seat in evening.numbers if evening.occupant(seat).confirmed]
    # Where nobody scans a card, every chair is taken to be full.
    too_few = len(seated) < FEWEST_PLAYERS or all(evening.occupant(seat).bot for seat in seated)
    unscanned = too_few and evening.settings.input is not Input.PHONES
    return list(evening.numbers) if unscanned else seated


def seat_only(draft: Draft, seats: list[int]) -> None:
    """Nobody moves: a chair that is left out keeps its number, card and pad for the next game."""
    for seat in draft.evening.numbers:
        if seat in seats:
            draft.change_occupant(seat, confirmed=True)
        else:
            put(draft, seat, Occupant())


def roles_to_deal(draft: Draft, entered: Field | None, players: int) -> list[RoleKey]:
    """The paper cards that the moderator has entered, or else a shuffle."""
    edition, settings = edition_of(draft.evening).rules, draft.evening.settings
    if not settings.deals_paper:
        if entered:
            raise Refused("forbidden")  # nobody picks the roles of a deal that the box makes
        roles = list(edition.roles(players))
        draft.chance.shuffle(roles)
        return roles
    if not entered:
        raise Refused("cards_needed")
    roles = [role.choice(edition.cast) for role in entered.items()]
    if len(roles) != players:
        raise Refused("wrong_cards", f"{len(roles)} cards for {players} players")
    try:
        edition.check_roles(roles)
    except ImpossibleCast as impossible:
        raise Refused("wrong_cards", str(impossible)) from None
    return roles


def how_to_look(evening: Evening, seats: list[int]) -> list[Cue]:
    """What the table is told once roles are dealt."""
    settings = evening.settings
    if settings.deals_paper:
        return [Cue("dealt_paper")]
    if settings.input is Input.PHONES or not any(
        reach(evening, seat).shares_phone for seat in seats
    ):
        return [Cue("dealt")]
    again = [Cue("papers_again")] if settings.input is Input.HOUSE_PHONE else []
    return [Cue("dealt_shared"), *again]


def lacks(evening: Evening, seats: Iterable[int]) -> list[Cue]:
    """Which of these seats would start the game without a device that they need."""
    return [Cue(need, seat) for seat in seats for need in _needs(evening, seat)]


def _needs(evening: Evening, seat: int) -> list[str]:
    way = reach(evening, seat)
    if not way.shares_phone or evening.settings.input is Input.HANDS:
        return []
    if not evening.moderated and needing_house_phone(evening, seat):
        return [] if way.numpad == "on" else ["needs_number_pad"]
    needs = {"needs_phone": not evening.moderated, "needs_pad": not way.by_touch}
    return [need for need, lacking in needs.items() if lacking]
