"""A game up to one event, and the questions that facts ask of it. Each answer is a set of deals."""

from collections.abc import Callable, Iterable

from companion.rules.evidence import SHOT, TALK, Event, Evidence
from companion.rules.roles import Side

from .deals import Deals, Deck, any_of
from .holdings import Holding, Holdings, follow, roles_with


class Past:
    def __init__(self, deck: Deck, evidence: Evidence, events: int) -> None:
        self.deck, self.evidence = deck, evidence
        self.edition, self.rules = evidence.edition, evidence.rules
        self.events = evidence.events[:events]
        gone = {seat for event in self.events for seat in event.left}
        self.seats_in = [seat for seat in evidence.seats if seat not in gone]
        self.seats_out = sorted(gone)
        self._holdings: dict[int, Holdings] = {}

    @property
    def earlier(self) -> tuple[Event, ...]:
        """All but the last event."""
        return self.events[:-1]

    @property
    def shots(self) -> int:
        return sum(event.kind == SHOT for event in self.events)

    @property
    def talks(self) -> list[Event]:
        return [event for event in self.events if event.kind == TALK]

    def gone_before(self, place: int) -> list[int]:
        """Who had left before the event at this place in `events`."""
        return [seat for event in self.events[:place] for seat in event.left]

    def has(self, seat: int, trait: str, side: Side | None = None) -> Deals:
        return self.deck.where(seat, roles_with(self.edition, trait, side))

    def among(self, seats: Iterable[int], trait: str) -> Deals:
        """The deals in which one of these seats has this trait."""
        return any_of(self.has(seat, trait) for seat in seats)

    def holdings(self, seat: int) -> Holdings:
        if seat not in self._holdings:
            self._holdings[seat] = follow(self.deck, self.edition, seat, self.events)
        return self._holdings[seat]

    def may(self, seat: int, test: Callable[[Holding], bool]) -> Deals:
        """The deals in which this seat's holding may pass the test."""
        return any_of(deals for holding, deals in self.holdings(seat).items() if test(holding))

    def must(self, seat: int, test: Callable[[Holding], bool]) -> Deals:
        return ~self.may(seat, lambda holding: not test(holding))

    def may_be_on(self, seat: int, side: Side | None) -> Deals:
        return self.may(seat, lambda holding: holding.side is side)

    def must_be_on(self, seat: int, side: Side | None) -> Deals:
        return self.must(seat, lambda holding: holding.side is side)
