"""How a bot makes Reinhart's guess, and the pilot's choice in chaos."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from companion.editions.playing import Plan, Tactics
from companion.rules import Side
from companion.rules.odds import Odds
from companion.table import Task

from .chaos import Choice
from .guess import GuessStep
from .moves import Guess, nameable_roles
from .rules import OwnKnowledge

WORTH_A_GUESS = 0.3  # he has two, and a later night may offer a better one


def best_guess(odds: Odds, suspects: Sequence[int]) -> Guess:
    edition = odds.evidence.edition
    roles = [role for role in nameable_roles(edition) if edition.cast[role].side is Side.RESCUE]
    chance, seat, role = max((odds.of_roles(s, [r]), s, r) for s in suspects for r in roles)
    return Guess(seat, role) if chance >= WORTH_A_GUESS else Guess()


def _guess(task: Task, odds: Odds | None, chance: Random) -> Plan | None:
    """Every bot answers, as every player is asked to."""
    if task["guess"]:
        return None
    dummy = Guess(chance.choice(task["suspects"]), chance.choice(task["roles"]))
    made = best_guess(odds, task["suspects"]) if odds else dummy
    return "guess", {"target": made.target, "role": made.role} if made.target else {}


def _choose(task: Task, odds: Odds | None, chance: Random) -> Plan:
    assert odds
    # A view's history does not say that the last move began chaos.
    *earlier, last = odds.evidence.events
    events = *earlier, replace(last, named=odds.evidence.seat)
    in_chaos = odds.after(replace(odds.evidence, events=events))
    targets = chance.sample(task["targets"], len(task["targets"]))
    return "shoot", {"target": max(targets, key=lambda seat: in_chaos.of_side(seat, Side.GESTAPO))}


TACTICS = Tactics(OwnKnowledge, {GuessStep.kind: _guess, Choice.kind: _choose})
