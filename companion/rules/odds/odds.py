"""Counting the deals that fit. Each counts equally, with no guess at how people behave."""

from collections.abc import Iterable

from companion.rules.evidence import Evidence
from companion.rules.roles import RoleKey, Side

from .deals import Deals, Deck, size
from .facts import Facts
from .holdings import roles_with


class Odds:
    """One seat's odds at one moment. A chance is exactly 0 or 1 only if it is certain."""

    def __init__(self, kind: type[Facts], deck: Deck, evidence: Evidence, by_events: Deals) -> None:
        self.evidence = evidence
        self._kind, self._deck, self._by_events = kind, deck, by_events
        self._fitting = by_events & self._facts().own_knowledge()
        self.deals = size(self._fitting)
        self._chances: dict[tuple[int, object], float] = {}

    def of_roles(self, seat: int, roles: Iterable[RoleKey]) -> float:
        """The chance that this seat was dealt one of these roles."""
        key = seat, frozenset(roles)
        if key not in self._chances:
            self._chances[key] = self._share(self._deck.where(*key))
        return self._chances[key]

    def of_trait(self, seat: int, trait: str) -> float:
        return self.of_roles(seat, roles_with(self.evidence.edition, trait))

    def of_deal_to(self, seat: int, side: Side | None) -> float:
        """The chance that this seat was dealt a role of this side, whichever it has joined."""
        cast = self.evidence.edition.cast
        return self.of_roles(seat, (role for role, part in cast.items() if part.side is side))

    def of_side(self, seat: int, side: Side) -> float:
        """As `of_deal_to`, with the deals added in which this seat must have joined that side."""
        if (seat, side) not in self._chances:
            self._chances[seat, side] = self._share(self._facts().must_be_on(seat, side))
        return self._chances[seat, side]

    def roles(self, seat: int) -> dict[RoleKey, float]:
        """Each role that this seat may have, and its chance."""
        chances = {role: self.of_roles(seat, [role]) for role in self.evidence.edition.cast}
        return {role: chance for role, chance in chances.items() if chance}

    def after(self, evidence: Evidence) -> "Odds":
        """The same as `odds` gives, but what was worked out already is not done again."""
        was = self.evidence
        if evidence == was:
            return self
        same_game = (was.edition, was.rules, was.seats, was.seat, was.mine.role) == (
            *(evidence.edition, evidence.rules, evidence.seats),
            *(evidence.seat, evidence.mine.role),
        )
        if not same_game or evidence.events[: len(was.events)] != was.events:
            return odds(self._kind, evidence)
        return _continued(self._kind, self._deck, evidence, self._by_events, len(was.events))

    def _facts(self) -> Facts:
        # Made anew, since what it remembers would take more room than all the rest.
        return self._kind(self._deck, self.evidence, len(self.evidence.events))

    def _share(self, deals: Deals) -> float:
        return size(self._fitting & deals) / self.deals


def odds(facts: type[Facts], evidence: Evidence) -> Odds:
    deck = Deck(evidence.edition, evidence.seats, evidence.seat, evidence.mine.role)
    return _continued(facts, deck, evidence, deck.whole, 0)


def _continued(kind: type[Facts], deck: Deck, evidence: Evidence, fits: Deals, done: int) -> Odds:
    for events in range(done + 1, len(evidence.events) + 1):
        fits &= kind(deck, evidence, events).last_event()
    return Odds(kind, deck, evidence, fits)
