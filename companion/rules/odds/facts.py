"""What each event tells about the deal, in any edition. An edition's `facts.py` says the rest."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from companion.rules.evidence import SHOT, TALK, Event
from companion.rules.facts import Announcement
from companion.rules.roles import Trait

from .deals import EVERY, NONE, Deals, all_of, any_of, at_least, at_most
from .endings import EndingFact
from .holdings import roles_known_as
from .past import Past

OWNERS_FIRST_GUNS = 1


class Facts(Past, ABC):
    """Each method gives the deals that something leaves possible, and always keeps the true one."""

    endings: ClassVar[Mapping[str, EndingFact]]  # one for each of the edition's

    @abstractmethod
    def verdict(self, target: int, stays: bool) -> Deals:
        """That the target of the last event, a shot, stayed or left."""

    @abstractmethod
    def exit(self, kind: str, seat: int) -> Deals:
        """That this seat has just left by a move of this kind, which is not a shot."""

    def gun_passed(self, talk: Event) -> Deals:
        """That the two were told a gun passed. The holdings say who may have given it."""
        return ~(self.has(talk.seat, Trait.PRINCIPAL) & self.has(talk.other, Trait.PRINCIPAL))

    def round_goes_on(self, named: int | None) -> Deals:
        """That the last event stopped the round and named this seat, or that it did not."""
        return EVERY

    def own_knowledge(self) -> Deals:
        """What the seat knows that belongs to no one event."""
        mine = self.evidence.mine
        shown = {s.key: s.of for s in self.edition.recognition if s.by == mine.role}
        fits = all_of(self.deck.where(s, shown[seen.key]) for seen in mine.seen for s in seen.seats)
        return fits & self.may_be_on(self.evidence.seat, mine.side)

    def last_event(self) -> Deals:
        event = self.events[-1]
        if event.told:
            return self._announcement(event.told)
        if event.kind == TALK:
            fits = self._talk(event)
        elif event.kind == SHOT:
            fits = self._shot(event)
        else:
            fits = all_of(self.exit(event.kind, seat) for seat in event.left)
        if event.outcome:
            return fits & self._ended(event)
        if event.kind not in (TALK, SHOT) and not event.left:
            return fits
        return fits & self.round_goes_on(event.named) & self._not_ended(list(self.endings))

    def _talk(self, talk: Event) -> Deals:
        if talk.gun is None:
            return EVERY
        fits = self._has_a_holding(talk.seat) & self._has_a_holding(talk.other)
        if talk.gun:
            before = Past(self.deck, self.evidence, len(self.earlier))
            fits &= self.gun_passed(talk) & _owner_had(before, len(self.earlier), spare=1)
        return fits

    def _shot(self, shot: Event) -> Deals:
        fits = self._has_a_holding(shot.seat) & self._has_a_holding(shot.other)
        fits &= self.verdict(shot.other, stays=shot.other not in shot.left)
        # A shooter who is no principal was armed in a talk, with a gun that the owner had then.
        deadlines = _last_talks(self)
        since = deadlines.get(shot.seat, len(self.events))
        return fits & all_of(_owner_had(self, at) for at in set(deadlines.values()) if at >= since)

    def _has_a_holding(self, seat: int) -> Deals:
        return any_of(self.holdings(seat).values())

    def _announcement(self, told: Announcement) -> Deals:
        ways = {told.identities: EVERY}  # by the identities that are not yet anyone's
        for seat in told.seats:
            known_as = {identity: self._known_as(seat, identity) for identity in told.identities}
            taken: dict[tuple[str, ...], Deals] = {}
            for free, deals in ways.items():
                for identity in free[:1] if told.by_name else set(free):
                    place = free.index(identity)
                    rest = free[:place] + free[place + 1 :]
                    taken[rest] = taken.get(rest, NONE) | deals & known_as[identity]
            ways = taken
        return ways[()] & (self._owner_has(told.counts.owner_guns) if told.counts else EVERY)

    def _known_as(self, seat: int, identity: str) -> Deals:
        return any_of(
            deals & self.deck.where(seat, roles_known_as(self.edition, identity, holding))
            for holding, deals in self.holdings(seat).items()
        )

    def _owner_has(self, guns: int) -> Deals:
        """Every gun that is not his, and has not been fired, is held by someone still in."""
        roles = self.edition.roles(len(self.evidence.seats))
        dealt = sum(self.edition.has(role, Trait.PRINCIPAL) for role in roles)
        loaded = dealt + OWNERS_FIRST_GUNS - guns - self.shots
        possible = (self.may(seat, lambda holding: holding.loaded) for seat in self.seats_in)
        certain = (self.must(seat, lambda holding: holding.loaded) for seat in self.seats_in)
        return at_least(loaded, possible) & at_most(loaded, certain)

    def _ended(self, event: Event) -> Deals:
        assert event.outcome
        winner, ending = event.outcome.winner, event.outcome.ending
        order = list(self.edition.endings)
        # The first ending decides, so those before it did not apply.
        before = order[: order.index(ending)]
        return self._not_ended(before) & self.endings[ending](self, winner)

    def _not_ended(self, endings: Sequence[str]) -> Deals:
        return all_of(self.endings[ending](self, None) for ending in endings)


def _last_talks(past: Past) -> dict[int, int]:
    """For each seat, the place in `events` of the last talk in which it may have been armed."""
    return {
        seat: place
        for place, event in enumerate(past.events)
        if event.kind == TALK and event.gun is not False
        for seat in (event.seat, event.other)
    }


def _owner_had(past: Past, place: int, spare: int = 0) -> Deals:
    """That by the talk at this place he had had enough guns for all who were armed by then."""
    gone = past.gone_before(place)
    costs = [~past.may(seat, lambda h: h.loaded and not h.gifts) for seat in gone]
    for seat, last_talk in _last_talks(past).items():
        if last_talk <= place:
            # One who left with a gift unfired gave it back.
            kept = {h: h.gifts - (h.loaded and seat in gone) for h in past.holdings(seat)}
            for gun in range(max(kept.values(), default=0)):
                costs.append(~any_of(d for h, d in past.holdings(seat).items() if kept[h] <= gun))
    return at_most(OWNERS_FIRST_GUNS + len(gone) - spare, costs)
