"""What the Reinhart edition's shots, nights, bluff and chaos tell about the deal."""

from collections.abc import Mapping
from typing import ClassVar

from companion.rules import SHOT, VOTE, Ending, Event, Side, Trait, move_name
from companion.rules.odds import (
    EVERY,
    Deals,
    EndingFact,
    Facts,
    Past,
    all_of,
    any_of,
    at_most,
    endings,
)

from .moves import Guess, OwnTrait
from .rules import OwnKnowledge


def _chaos(past: Past, winner: Side | None) -> Deals:
    if not winner:
        return EVERY
    return all_of(past.may_be_on(s, winner) | past.has(s, Trait.HUNTED) for s in past.seats_in)


class ReinhartFacts(Facts):
    endings: ClassVar[Mapping[str, EndingFact]] = {
        **endings.COMMON,
        Ending.PARITY: endings.parity,
        "chaos": _chaos,
    }

    def verdict(self, target: int, stays: bool) -> Deals:
        # Nobody lives through a second shot, so each of these spent a vest or a save.
        survivors = [e.other for e in self.earlier if e.kind == SHOT and e.other not in e.left]
        vest = self.has(target, Trait.VEST)
        if not stays:
            return EVERY if target in survivors else ~vest
        doctor_in = ~self.among(self.gone_before(len(self.earlier)), Trait.SAVES)
        saved = (~self.has(seat, Trait.VEST) for seat in survivors)
        return vest | doctor_in & at_most(self.edition.saves - 1, saved)

    def exit(self, kind: str, seat: int) -> Deals:
        if kind == move_name(Guess):
            return self.among(self.seats_in, OwnTrait.GUESSES) & ~self.has(seat, Trait.HUNTED)
        spared_once = any(event.kind == VOTE and not event.left for event in self.earlier)
        return ~self.has(seat, Trait.HUNTED) if kind == VOTE and not spared_once else EVERY

    def gun_passed(self, talk: Event) -> Deals:
        return super().gun_passed(talk) | self._bluff(talk)

    def round_goes_on(self, named: int | None) -> Deals:
        if len(self.seats_in) != 3:
            return EVERY
        side = self.may_be_on if named else self.must_be_on
        chaos = any_of(
            self.has(pilot, Trait.HUNTED) & side(friend, Side.RESCUE) & side(enemy, Side.GESTAPO)
            for pilot in ([named] if named else self.seats_in)
            for friend in set(self.seats_in) - {pilot}
            for enemy in set(self.seats_in) - {pilot, friend}
        )
        return chaos if named else ~chaos

    def own_knowledge(self) -> Deals:
        own, fits = self.evidence.mine.own, super().own_knowledge()
        assert isinstance(own, OwnKnowledge)
        for guess in own.guesses:
            assert guess.target
            assert guess.role
            named = self.deck.where(guess.target, [guess.role])
            fits &= named if guess.hit else ~named | self.has(guess.target, Trait.HUNTED)
        if OwnTrait.BLUFFS in self.evidence.mine.traits:
            bluffs = [self._bluff(talk) for talk in self.talks if talk.gun]
            fits &= any_of(bluffs) & at_most(1, bluffs) if own.bluffed else ~any_of(bluffs)
        return fits

    def _bluff(self, talk: Event) -> Deals:
        return any_of(
            self.has(giver, Trait.PRINCIPAL, Side.RESCUE) & self.has(receiver, OwnTrait.BLUFFS)
            for giver, receiver in ((talk.seat, talk.other), (talk.other, talk.seat))
        )


FACTS = ReinhartFacts
