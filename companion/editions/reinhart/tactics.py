"""How a bot makes the edition's own moves."""

from collections.abc import Sequence

from companion.rules import Side
from companion.rules.odds import Odds

from .moves import Guess, nameable_roles

WORTH_A_GUESS = 0.3  # he has two, and a later night may offer a better one


def best_guess(odds: Odds, suspects: Sequence[int]) -> Guess:
    cast = odds.evidence.edition.cast
    roles = [
        role for role in nameable_roles(odds.evidence.edition) if cast[role].side is Side.RESCUE
    ]
    chance, seat, role = max((odds.of_roles(s, [r]), s, r) for s in suspects for r in roles)
    return Guess(seat, role) if chance >= WORTH_A_GUESS else Guess()
