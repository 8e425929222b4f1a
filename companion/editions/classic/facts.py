"""What the classic edition's shots and votes tell about the deal."""

from collections.abc import Mapping
from typing import ClassVar

from companion.rules import SHOT, VOTE, Ending, Trait
from companion.rules.odds import EVERY, Deals, EndingFact, Facts, all_of, endings


class ClassicFacts(Facts):
    endings: ClassVar[Mapping[str, EndingFact]] = {
        **endings.COMMON,
        Ending.PARITY: endings.parity_by_house_rule,
        Ending.BULLETS_OUT: endings.bullets_out,
    }

    def verdict(self, target: int, stays: bool) -> Deals:
        survived = [
            place
            for place, event in enumerate(self.earlier)
            if event.kind == SHOT and event.other == target
        ]
        vest = self.has(target, Trait.VEST)
        if not stays:
            return EVERY if survived else ~vest
        # Naming the doctor keeps a vest, so it is surely spent only by a shot after he has left.
        vest &= all_of(self._doctor_in(place) for place in survived)
        # The doctor cannot name himself, and saves himself once.
        can_be_saved = ~self.has(target, Trait.SAVES) if survived else EVERY
        return vest | self._doctor_in(len(self.earlier)) & can_be_saved

    def exit(self, kind: str, seat: int) -> Deals:
        return ~self.has(seat, Trait.HUNTED) if kind == VOTE else EVERY

    def _doctor_in(self, place: int) -> Deals:
        return ~self.among(self.gone_before(place), Trait.SAVES)


FACTS = ClassicFacts
