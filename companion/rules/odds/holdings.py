"""A seat's side and gun, which the deal alone does not settle: guns pass in talks that few see."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.evidence import SHOT, TALK, Event
from companion.rules.facts import Player
from companion.rules.game import Edition
from companion.rules.roles import RoleKey, Side, Trait

from .deals import NONE, Deals, Deck


class Holding(Struct, frozen=True):
    side: Side | None
    loaded: bool  # for one who is out, when he left
    gifts: int = 0  # guns that he has been given

    def as_player(self, role: RoleKey) -> Player:
        return Player(0, role, self.side, self.loaded, vest=False, given_gun=self.gifts > 0)


Holdings = dict[Holding, Deals]  # the deals in which each is possible


def follow(deck: Deck, edition: Edition, seat: int, events: Iterable[Event]) -> Holdings:
    """What this seat may hold after these events. A deal that has no holding does not fit them."""
    held = _merged((start, deck.where(seat, roles)) for start, roles in _starts(edition).items())
    for event in events:
        if event.kind == TALK and seat in (event.seat, event.other):
            held = _merged(_after_talk(deck, edition, seat, event, held))
        elif event.kind == SHOT and seat == event.seat:
            held = {replace(h, loaded=False): deals for h, deals in held.items() if h.loaded}
        elif event.kind == SHOT and seat == event.other:
            held = _merged(_after_being_shot(deck, edition, event, held))
    return held


@cache
def roles_with(edition: Edition, trait: str, side: Side | None = None) -> frozenset[RoleKey]:
    """Of one side, if it is given."""
    return _roles(
        edition, lambda role: edition.has(role, trait) and side in (None, edition.cast[role].side)
    )


@cache
def roles_known_as(edition: Edition, identity: str, holding: Holding) -> frozenset[RoleKey]:
    """The roles whose true answer, with this holding, is `identity`."""
    return _roles(edition, lambda role: edition.identity(holding.as_player(role)) == identity)


@cache
def receivers(edition: Edition, side: Side, holding: Holding) -> frozenset[RoleKey]:
    """The roles that, with this holding, can be armed by a principal of this side."""
    givers = [Holding(side, True).as_player(r) for r in roles_with(edition, Trait.PRINCIPAL, side)]
    allowed = _roles(
        edition, lambda role: any(edition.may_arm(g, holding.as_player(role)) for g in givers)
    )
    return frozenset(role for role in allowed if edition.gun_moves(holding.as_player(role)))


def _after_talk(
    deck: Deck, edition: Edition, seat: int, talk: Event, held: Holdings
) -> Iterator[tuple[Holding, Deals]]:
    partner = talk.other if seat == talk.seat else talk.seat
    sides = () if talk.gun is False else Side
    givers = {s: deck.where(partner, roles_with(edition, Trait.PRINCIPAL, s)) for s in sides}
    for holding, deals in held.items():
        if talk.claim and seat == talk.other:
            truthful = roles_known_as(edition, talk.claim, holding)
            deals &= deck.where(seat, truthful | roles_with(edition, Trait.LIES))
        if talk.gun:  # only the giver comes out of it as he went in
            gave = deck.where(seat, roles_with(edition, Trait.PRINCIPAL, holding.side))
            yield holding, deals & gave if holding.side and not holding.gifts else NONE
        else:
            yield holding, deals
        for side, giver in givers.items():
            if holding.side in (None, side) and (roles := receivers(edition, side, holding)):
                yield (
                    Holding(side, True, holding.gifts + 1),
                    deals & giver & deck.where(seat, roles),
                )


def _after_being_shot(
    deck: Deck, edition: Edition, shot: Event, held: Holdings
) -> Iterator[tuple[Holding, Deals]]:
    """The hunted player, and nobody else, is expelled for shooting at his own side."""
    for holding, deals in held.items():
        own = roles_with(edition, Trait.HUNTED, holding.side) if holding.side else ()
        expels = deck.where(shot.seat, own)
        yield holding, deals & (expels if shot.seat in shot.left else ~expels)


@cache
def _starts(edition: Edition) -> dict[Holding, list[RoleKey]]:
    starts: dict[Holding, list[RoleKey]] = {}
    for role, part in edition.cast.items():
        starts.setdefault(Holding(part.side, Trait.PRINCIPAL in part.traits), []).append(role)
    return starts


def _roles(edition: Edition, test: Callable[[RoleKey], bool]) -> frozenset[RoleKey]:
    return frozenset(filter(test, edition.cast))


def _merged(ways: Iterable[tuple[Holding, Deals]]) -> Holdings:
    held: Holdings = {}
    for holding, deals in ways:
        if deals is not NONE:
            held[holding] = held.get(holding, NONE) | deals
    return held
