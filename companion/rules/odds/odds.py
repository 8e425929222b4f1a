"""Counting the deals that fit. Each counts equally, with no guess at how people behave."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from companion.rules.evidence import TALK, Evidence
from companion.rules.roles import RoleKey, Side

from .deals import Deals, Deck, size
from .facts import Facts
from .holdings import roles_with


class Odds:
    """One seat's odds at one moment. A chance is exactly 0 or 1 only if it is certain.

    Nothing is worked out until a chance is asked for.
    """

    def __init__(self, facts: type[Facts], evidence: Evidence) -> None:
        self.evidence, self._kind = evidence, facts
        self._deck = Deck(evidence.edition, evidence.seats, evidence.seat, evidence.mine.role)
        self._sifted = 0, self._deck.whole  # so many events, and the deals that fit them
        self._chances: dict[tuple[int, object], float] = {}

    @cached_property
    def deals(self) -> int:
        """How many fit."""
        return size(self._fitting)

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
        if not any(e.kind == TALK and seat in (e.seat, e.other) for e in self.evidence.events):
            return self.of_deal_to(seat, side)
        if (seat, side) not in self._chances:
            facts = self._facts()
            for each in Side:
                self._chances[seat, each] = self._share(facts.must_be_on(seat, each))
        return self._chances[seat, side]

    def roles(self, seat: int) -> dict[RoleKey, float]:
        """Each role that this seat may have, and its chance."""
        chances = {role: self.of_roles(seat, [role]) for role in self.evidence.edition.cast}
        return {role: chance for role, chance in chances.items() if chance}

    def after(self, evidence: Evidence) -> "Odds":
        """The odds from later evidence, without going through the same events again."""
        was = self.evidence
        if evidence == was:
            return self
        later = Odds(self._kind, evidence)
        same_game = (
            replace(evidence, mine=was.mine, events=evidence.events[: len(was.events)]) == was
        )
        if same_game and evidence.mine.role == was.mine.role:
            later._sifted = self._sifted
        return later

    @cached_property
    def _fitting(self) -> Deals:
        done, fits = self._sifted
        for events in range(done + 1, len(self.evidence.events) + 1):
            fits &= self._kind(self._deck, self.evidence, events).last_event()
        self._sifted = len(self.evidence.events), fits
        return fits & self._facts().own_knowledge()

    def _facts(self) -> Facts:
        # Made anew, since what it remembers would take more room than all the rest.
        return self._kind(self._deck, self.evidence, len(self.evidence.events))

    def _share(self, deals: Deals) -> float:
        return size(self._fitting & deals) / self.deals
