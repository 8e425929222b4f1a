"""What a dealt game follows: its edition's steps, or the practice's."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec import Struct, field

from companion.reading.declaring import Words
from companion.rules import Edition, Game, OwnMove

from .cues import Cue
from .evening import Draft, Evening, Step
from .lesson import Slide, Terms
from .occasion import Occasion, OccasionStep
from .settings import EDITION_NAMES


class Course(ABC):
    @abstractmethod
    def go_on(self, draft: Draft) -> None:
        """Between moves: begin whatever the game calls for next."""

    def settle(self, draft: Draft, occasion: Occasion) -> None:
        if occasion.answers:
            draft.evening.play = draft.evening.dealt.with_answers(occasion.answers)
        occasion.settle(draft)

    def candidates(self, game: Game) -> Sequence[int]:
        """Those whom a blind vote puts up."""
        return game.seats_in


class Drill(Struct, frozen=True):
    """One dummy shot or vote of the practice."""

    line: str
    phase: str  # of the dummy game
    occasion: Occasion | None = None  # None for a shot between the round's first two seats
    passed_by: OwnMove | None = None  # the move that takes the dummy game past this phase


class Entry(Struct, frozen=True):
    """How a moderator enters a move of an edition's own."""

    kind: str  # the step that takes it
    intent: str
    args: dict[str, object]


class EditionSteps(Course):
    """What an edition declares for the table."""

    rules: ClassVar[Edition]
    name: ClassVar[Words]
    seat_lines: ClassVar[Mapping[str, str]] = {}  # its own lines, as in lines.py
    plain_lines: ClassVar[Mapping[str, str]] = {}
    wordings: ClassVar[Mapping[str, str]] = {}  # the lines that it says in place of others
    at_the_deal: ClassVar[tuple[str, ...]] = ()  # the lines that name the edition
    page_rules: ClassVar[Mapping[str, str]] = {}  # its own on the rules page, by the rule before
    first_look: ClassVar[type[OccasionStep]]  # of the recognition
    drills: ClassVar[tuple[Drill, ...]]  # in the order of a round

    def __init_subclass__(cls) -> None:
        if "rules" in vars(cls):
            EDITION_NAMES[cls.rules.key] = cls.name

    @abstractmethod
    def first_step(self, evening: Evening, phase: str) -> Step:
        """The step with which this phase goes on."""

    @abstractmethod
    def slides(self, terms: Terms) -> tuple[Slide, ...]: ...

    def entry(self, game: Game, move: OwnMove) -> Entry:
        raise NotImplementedError

    def cue(self, key: str) -> Cue:
        return Cue(self.wordings.get(key, key))


class Courses(Struct, frozen=True):
    editions: Mapping[str, EditionSteps] = field(default_factory=dict)
    practice: Course | None = None


def edition_of(evening: Evening) -> EditionSteps:
    """Of the game in play, or else of the next."""
    key = evening.game.edition.key if evening.in_game else evening.settings.edition
    return evening.part(Courses).editions[key]


def course_of(evening: Evening) -> Course:
    practice = evening.part(Courses).practice
    return practice if practice and evening.practising else edition_of(evening)


def go_on(draft: Draft) -> None:
    course_of(draft.evening).go_on(draft)
