"""What a bot chooses, from its own odds. It names no role, so it plays any edition."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from random import Random

from companion.rules import NO_SIDE, SHOT, TALK, VOTE, Event, Side, Trait
from companion.rules.odds import Odds

# How far the chance of hitting an enemy must outweigh that of hitting a friend. The rescue group
# wins a quiet game, so it can wait until it is surer.
WORTH_A_SHOT = {Side.RESCUE: 0.2, Side.GESTAPO: 0.1}
WORTH_A_VOTE = {Side.RESCUE: -0.15, Side.GESTAPO: 0.2}
LOST_GAME = 12  # what killing the hunted player too soon costs, where a friend's life costs 1
EASY_SLIPS = 0.5  # the share of its choices that an easy bot makes on a whim
PATIENCE = 3  # quiet rounds, after which a bot acts on a whim rather than let a game last for ever

Score = Callable[[int], float]


class Choices:
    def __init__(self, odds: Odds, chance: Random, easy: bool = False) -> None:
        self.odds, self._chance = odds, chance
        self._evidence = evidence = odds.evidence
        self._me, self._side = evidence.mine, evidence.mine.side
        gone = {evidence.seat, *(seat for event in evidence.events for seat in event.left)}
        self.others = [seat for seat in evidence.seats if seat not in gone]
        self._restless = _quiet_rounds(evidence.events) >= PATIENCE
        self._slips = self._restless or (easy and chance.random() < EASY_SLIPS)

    def shot(self, targets: Sequence[int]) -> int | None:
        """Whom to fire at in this turn, if anyone."""
        if not targets or not self._me.armed or not self._side:
            return None
        target = self.target(targets)
        if self._slips:
            return target if self._chance.random() < 0.5 else None
        return target if self._shot_worth(target) > WORTH_A_SHOT[self._side] else None

    def target(self, targets: Sequence[int]) -> int:
        """With the gun already out."""
        return self._best(targets, self._shot_worth)

    def guest(self, guests: Sequence[int]) -> int | None:
        """Whom to invite in this turn, if anyone."""
        if not guests:
            return None
        guest = self._best(guests, self._talk_worth)
        return guest if self._talk_worth(guest) > 0 else None

    def suspect(self, seats: Sequence[int]) -> int:
        """Whom to accuse aloud. A Gestapo bot accuses one that it wants out, as a player does."""
        return self._best(seats, self._enmity)

    def claim(self) -> str:
        """Its answer in a talk. One who may lie passes for someone harmless."""
        edition, me = self._evidence.edition, self._me
        role, side = me.role, me.side
        if Trait.LIES in me.traits and not self._slips:
            dealt = edition.roles(len(self._evidence.seats))
            honest = [each for each in dealt if not edition.has(each, Trait.LIES)]
            role = self._chance.choice(
                [r for r in honest if edition.cast[r].side is not Side.GESTAPO]
            )
            side = edition.cast[role].side
        return role if edition.identity_kind == "role" else side or NO_SIDE

    def gives(self, partner: int) -> bool:
        """Whether it would have the owner's gun given to this partner, who might then join it."""
        return Trait.PRINCIPAL in self._me.traits and self.odds.of_deal_to(partner, None) > 0

    def takes(self) -> bool:
        """Whether it would be given the owner's gun. Saying yes costs nothing."""
        return not self._me.armed or Trait.LIES in self._me.traits

    def doctor(self, seats: Sequence[int]) -> int:
        """Whom to name when it is shot at."""
        return self._best(seats, lambda seat: self.odds.of_trait(seat, Trait.SAVES))

    def saves(self, shooter: int, target: int) -> bool:
        """Every bot answers, as every player is asked to."""
        if target == self._evidence.seat:
            return True
        if self._slips:
            return self._chance.random() < 0.5
        return self._enmity(target) < min(self._enmity(shooter), 0) or self._enmity(target) < -0.3

    def against(self, candidate: int) -> bool:
        if candidate == self._evidence.seat:
            return False
        if self._restless:
            return self._chance.random() < (0.7 if self._enmity(candidate) > -1 else 0.2)
        if not self._side:
            return False
        if self._slips:
            return self._enmity(candidate) > -1 and self._chance.random() < 0.3
        return self._vote_worth(candidate) > WORTH_A_VOTE[self._side]

    def _enmity(self, seat: int) -> float:
        """From -1 for a sure friend to 1 for a sure enemy. A customer talks like a rescuer."""
        side = self._side or Side.RESCUE
        return self.odds.of_side(seat, side.other) - self.odds.of_side(seat, side)

    def _vote_worth(self, seat: int) -> float:
        # Votes for the hunted player are wasted, and keep anyone else from topping the count.
        return self._enmity(seat) - self.odds.of_trait(seat, Trait.HUNTED)

    def _shot_worth(self, seat: int) -> float:
        hunted = self.odds.of_trait(seat, Trait.HUNTED)
        shot_before = any(e.kind == SHOT and e.other == seat for e in self._evidence.events)
        if self._side is Side.GESTAPO and self._alone():
            return self._enmity(seat) + LOST_GAME * hunted * shot_before
        if shot_before:  # so any vest may be gone
            return self._enmity(seat) - LOST_GAME * hunted
        return self._enmity(seat) - hunted * (self._side is Side.GESTAPO)

    def _alone(self) -> bool:
        """Whether killing the hunted player would most likely win the game, as a last stand."""
        counted = {self._side: 0.3}
        if self._evidence.rules.last_stand == "both_sides":
            counted[Side.RESCUE] = 2.3  # the hunted player, and one more
        return all(
            sum(self.odds.of_side(seat, side) for seat in self.others) < most
            for side, most in counted.items()
            if side
        )

    def _talk_worth(self, seat: int) -> float:
        if not self._side:
            return self.odds.of_trait(seat, Trait.PRINCIPAL)
        events = self._evidence.events
        if any(e.kind == TALK and e.other == seat and e.claim for e in events):
            return 0  # he has answered already
        recruit = self.odds.of_deal_to(seat, None) if Trait.PRINCIPAL in self._me.traits else 0
        return recruit + 1 - max(self.odds.of_deal_to(seat, side) for side in (*Side, None))

    def _best(self, seats: Sequence[int], score: Score) -> int:
        if self._slips:  # even then it spares those that it knows for friends
            return self._chance.choice([s for s in seats if self._enmity(s) > -1] or seats)
        best = max(map(score, seats))
        return self._chance.choice([seat for seat in seats if score(seat) > best - 1e-9])


def _quiet_rounds(events: Sequence[Event]) -> int:
    """Whole rounds since the last talk, shot or exit."""
    quiet = list(takewhile(lambda e: e.kind not in (TALK, SHOT) and not e.left, reversed(events)))
    last_round = events[-len(quiet) - 1].round if len(quiet) < len(events) else 1
    return sum(event.kind == VOTE and event.round > last_round for event in quiet)
