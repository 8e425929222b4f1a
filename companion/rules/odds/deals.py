"""Sets of deals, at one bit a deal.

Twelve players have millions of deals, so they are never listed. A deal is a choice of seats for the
role that fills the table (a row) and an order for the other roles (a column). Only the columns are
stored, and "seat 3 is a principal" is made by looking up, for each row, which of them seat 3 takes.
"""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import combinations
from operator import and_, or_

import numpy as np
from numpy.typing import NDArray

from companion.rules.game import Edition
from companion.rules.roles import RoleKey

Bits = NDArray[np.uint64]


class Deals:
    """A set of deals. Most facts leave most seats alone, so EVERY and NONE cost no work."""

    __slots__ = ("bits",)

    def __init__(self, bits: Bits) -> None:
        self.bits = bits

    def __and__(self, other: "Deals") -> "Deals":
        if self is NONE or other is EVERY:
            return self
        return other if self is EVERY or other is NONE else Deals(self.bits & other.bits)

    def __or__(self, other: "Deals") -> "Deals":
        if self is EVERY or other is NONE:
            return self
        return other if self is NONE or other is EVERY else Deals(self.bits | other.bits)

    def __xor__(self, other: "Deals") -> "Deals":
        if other is NONE:
            return self
        if self is NONE:
            return other
        return ~other if self is EVERY else Deals(self.bits ^ other.bits)

    def __invert__(self) -> "Deals":
        return NONE if self is EVERY else EVERY if self is NONE else Deals(~self.bits)


NONE = Deals(np.zeros(1, np.uint64))
EVERY = Deals(~NONE.bits)


def any_of(sets: Iterable[Deals]) -> Deals:
    return reduce(or_, sets, NONE)


def all_of(sets: Iterable[Deals]) -> Deals:
    return reduce(and_, sets, EVERY)


def at_least(count: int, sets: Iterable[Deals]) -> Deals:
    """The deals that are in `count` or more of the sets."""
    if count <= 0:
        return EVERY
    # A binary counter for each deal, which starts `count` short of overflowing.
    digits = [EVERY if -count >> place & 1 else NONE for place in range((count - 1).bit_length())]
    reached = NONE
    for carry in sets:
        for place, digit in enumerate(digits):
            digits[place], carry = digit ^ carry, digit & carry
        reached |= carry
    return reached


def at_most(count: int, sets: Iterable[Deals]) -> Deals:
    return ~at_least(count + 1, sets)


class Deck:
    """Every deal in which one seat has the role that it knows it has."""

    def __init__(self, edition: Edition, seats: Sequence[int], seat: int, role: RoleKey) -> None:
        roles = list(edition.roles(len(seats)))
        roles.remove(role)
        self._seat, self._role = seat, role
        self._filler = next(each for each, part in edition.cast.items() if part.copies is None)
        self._ordered = tuple(each for each in roles if each != self._filler)
        others = [other for other in seats if other != seat]
        self._places = dict(zip(others, _places(len(others), len(self._ordered)), strict=True))
        self._dealt = frozenset(roles)
        # A row's last word has spare bits, which this leaves out.
        self.whole = self._looked_up(others[0], self._dealt)

    def where(self, seat: int, roles: Iterable[RoleKey]) -> Deals:
        """The deals that give this seat one of these roles."""
        if seat == self._seat:
            return EVERY if self._role in roles else NONE
        dealt = self._dealt.intersection(roles)
        return (
            NONE if not dealt else EVERY if dealt == self._dealt else self._looked_up(seat, dealt)
        )

    def _looked_up(self, seat: int, roles: frozenset[RoleKey]) -> Deals:
        return Deals(_columns(self._ordered, roles, self._filler in roles)[self._places[seat]])


def size(deals: Deals) -> int:
    """Of a set that lies within `Deck.whole`."""
    return int(np.bitwise_count(deals.bits).sum(dtype=np.uint32))


@cache
def _places(seats: int, ordered: int) -> NDArray[np.intp]:
    """For each seat and row, its place in the order of roles, or `ordered` if it is a filler."""
    rows = list(combinations(range(seats), ordered))
    return np.array(
        [[row.index(seat) if seat in row else ordered for row in rows] for seat in range(seats)]
    )


@cache
def _columns(ordered: tuple[RoleKey, ...], roles: frozenset[RoleKey], filler: bool) -> Bits:
    """For each place, and then for a filler, the orders that put one of `roles` there."""
    codes = tuple(ordered.index(role) for role in ordered)
    holds = np.array([role in roles for role in ordered])[_orders(codes)]
    holds = np.vstack([holds, np.full(holds.shape[1], filler)])
    whole_words = np.pad(holds, [(0, 0), (0, -holds.shape[1] % 64)])
    return np.packbits(whole_words, axis=1).view(np.uint64)


@cache
def _orders(roles: tuple[int, ...]) -> NDArray[np.int8]:
    """Every order of these roles, one in each column."""
    if not roles:
        return np.zeros((0, 1), np.int8)
    blocks = []
    for first in dict.fromkeys(roles):
        place = roles.index(first)
        rest = _orders(roles[:place] + roles[place + 1 :])
        blocks.append(np.vstack([np.full(rest.shape[1], first, np.int8), rest]))
    return np.hstack(blocks)
