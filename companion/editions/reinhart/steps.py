"""The Reinhart edition at the table."""

from collections.abc import Mapping
from typing import ClassVar

from companion.editions.classic.steps import ClassicSteps
from companion.reading.declaring import Words
from companion.rules import Game, OwnMove, Trait
from companion.table import Drill, Entry, Evening, Slide, Step, Terms, first_step_of

from .chaos import Chaos, Choice
from .guess import Guessing, GuessStep
from .lines import PLAIN_LINES, SEAT_LINES
from .moves import Choose, Guess, OwnPhase
from .rules import REINHART
from .slides import reinhart_slides

_SHOT, _VOTE = ClassicSteps.drills


class ReinhartSteps(ClassicSteps):
    rules = REINHART
    name = Words("راینهارت", "Reinhart")
    seat_lines = SEAT_LINES
    plain_lines = PLAIN_LINES
    wordings: ClassVar[Mapping[str, str]] = {
        "agents": "agents_reinhart",
        "agents_again": "agents_reinhart_again",
        "announce": "status",
        "house_reveal": "house_reveal_sides",
    }
    at_the_deal = ("edition_reinhart",)
    page_rules: ClassVar[Mapping[str, str]] = {
        "arm_pilot": "bluff",
        "last_of_side": "chaos",
        "called": "chaos_speeches",
    }
    drills = (_SHOT, Drill("practice_night", OwnPhase.GUESS, Guessing(), Guess()), _VOTE)

    def first_step(self, evening: Evening, phase: str) -> Step:
        if phase == OwnPhase.GUESS:
            return first_step_of(evening, Guessing())
        if phase == OwnPhase.CHOOSE:
            return Chaos(seat=evening.game.holder(Trait.HUNTED).seat)
        return super().first_step(evening, phase)

    def slides(self, terms: Terms) -> tuple[Slide, ...]:
        return reinhart_slides(terms)

    def entry(self, game: Game, move: OwnMove) -> Entry:
        if isinstance(move, Choose):
            pilot = game.holder(Trait.HUNTED).seat
            return Entry(Choice.kind, "shoot", {"seat": pilot, "target": move.target})
        assert isinstance(move, Guess)
        return Entry(GuessStep.kind, "enter_guess", {"target": move.target, "role": move.role})
