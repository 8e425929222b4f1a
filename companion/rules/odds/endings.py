"""What it tells that a game has gone on, or has ended as it did.

Each test mirrors one in rules/endings.py. It gives the deals in which that one may have returned
`winner`, where None means that it did not end the game.
"""

from collections.abc import Callable
from itertools import permutations

from companion.rules.evidence import SHOT, TALK
from companion.rules.facts import Ending
from companion.rules.roles import Side, Trait

from .deals import EVERY, NONE, Deals, all_of, any_of, at_least, at_most
from .holdings import receivers, roles_with
from .past import Past

EndingFact = Callable[[Past, Side | None], Deals]


def last_stand(past: Past, winner: Side | None) -> Deals:
    if not winner:
        return EVERY
    counted = list(Side) if past.rules.last_stand == "both_sides" else [winner]
    return _killed_the_hunted(past, winner) & all_of(_one_fighter(past, side) for side in counted)


def pilot_killed(past: Past, winner: Side | None) -> Deals:
    if winner:
        return _killed_the_hunted(past, winner.other)
    last = past.events[-1]
    killed = last.kind == SHOT and last.other in last.left
    return ~past.has(last.other, Trait.HUNTED) if killed else EVERY


def pilot_expelled(past: Past, winner: Side | None) -> Deals:
    if past.rules.pilot_expelled != "gestapo_wins":
        return EVERY
    out = past.among(past.seats_out, Trait.HUNTED)
    return out if winner else ~out


def gestapo_out(past: Past, winner: Side | None) -> Deals:
    return _side_out(past, Side.GESTAPO, bool(winner))


def rescue_out(past: Past, winner: Side | None) -> Deals:
    return _side_out(past, Side.RESCUE, bool(winner))


def parity(past: Past, winner: Side | None) -> Deals:
    if not winner and past.events[-1].kind == TALK and past.events[-1].gun is None:
        return EVERY  # it may have changed nothing
    return _may_lead(past, winner or Side.RESCUE)


def parity_by_house_rule(past: Past, winner: Side | None) -> Deals:
    return parity(past, winner) if past.rules.parity == "instant" else EVERY


def bullets_out(past: Past, winner: Side | None) -> Deals:
    roles = past.edition.roles(len(past.evidence.seats))
    principals = sum(past.edition.has(role, Trait.PRINCIPAL) for role in roles)
    if past.shots + len(past.seats_out) < principals:  # one of them is still in, and loaded
        return NONE if winner else EVERY
    if winner:
        unarmed = (past.may(seat, lambda holding: not holding.loaded) for seat in past.seats_in)
        return all_of(unarmed) & _may_lead(past, winner)
    armed = any_of(past.may(seat, lambda holding: holding.loaded) for seat in past.seats_in)
    # With nobody armed, the owner has every gun that has not been fired.
    return armed | _gun_may_pass(past) if past.shots <= principals else armed


def head_count(past: Past, winner: Side | None) -> Deals:
    return _may_lead(past, winner) if winner else EVERY


COMMON: dict[str, EndingFact] = {
    Ending.LAST_STAND: last_stand,
    Ending.PILOT_KILLED: pilot_killed,
    Ending.PILOT_EXPELLED: pilot_expelled,
    Ending.GESTAPO_OUT: gestapo_out,
    Ending.RESCUE_OUT: rescue_out,
    Ending.STALEMATE: head_count,
    Ending.CALLED: head_count,
}


def _killed_the_hunted(past: Past, side: Side) -> Deals:
    shot = past.events[-1]
    return past.has(shot.other, Trait.HUNTED) & past.may_be_on(shot.seat, side)


def _one_fighter(past: Past, side: Side) -> Deals:
    fights = {seat: ~past.has(seat, Trait.SAVES) for seat in past.seats_in}
    possible = (past.may_be_on(seat, side) & fights[seat] for seat in fights)
    certain = (past.must_be_on(seat, side) & fights[seat] for seat in fights)
    return at_least(1, possible) & at_most(1, certain)


def _side_out(past: Past, side: Side, out: bool) -> Deals:
    if out:
        return ~any_of(past.must_be_on(seat, side) for seat in past.seats_in)
    if len(past.seats_out) < _dealt_to(past, side):
        return EVERY
    return any_of(past.may_be_on(seat, side) for seat in past.seats_in)


def _dealt_to(past: Past, side: Side) -> int:
    roles = past.edition.roles(len(past.evidence.seats))
    return sum(past.edition.cast[role].side is side for role in roles)


def _may_lead(past: Past, side: Side) -> Deals:
    """The deals in which the head count may go to this side. A tie goes to the Gestapo."""
    points = []
    for seat in past.seats_in:
        counts = EVERY if past.rules.doctor_counts else ~past.has(seat, Trait.SAVES)
        # Two for a friend, none for an enemy, and one for anybody else.
        points += [
            past.may_be_on(seat, side) & counts,
            ~(past.must_be_on(seat, side.other) & counts),
        ]
    return at_least(len(past.seats_in) + (side is Side.RESCUE), points)


def _gun_may_pass(past: Past) -> Deals:
    invited = {(talk.seat, talk.other) for talk in past.talks}
    inviters = {seat for seat, _ in invited}

    def may_invite(seat: int, guest: int) -> bool:
        per_guest = past.rules.talks == "once_per_guest"
        return (seat, guest) not in invited if per_guest else seat not in inviters

    meeting: dict[int, list[int]] = {}
    for receiver, giver in permutations(past.seats_in, 2):
        if may_invite(receiver, giver) or may_invite(giver, receiver):
            meeting.setdefault(receiver, []).append(giver)
    passes = NONE
    for side in Side:
        principals = roles_with(past.edition, Trait.PRINCIPAL, side)
        for seat, givers in meeting.items():
            receives = any_of(
                deals & past.deck.where(seat, receivers(past.edition, side, holding))
                for holding, deals in past.holdings(seat).items()
            )
            passes |= receives & any_of(past.deck.where(giver, principals) for giver in givers)
    return passes
