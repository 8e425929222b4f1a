"""What the box's own parts may know of the evening. It holds no secret of a game in play."""

from collections.abc import Sequence

from msgspec import Struct

from companion.rules import Edition, HouseRules, Sheet
from companion.table.connections import cards_stale
from companion.table.core import Conditions, Evening, Occupant, Settings, edition_of
from companion.table.seating import Pairing
from companion.table.steps import Story


class StepInHand(Struct, frozen=True):
    id: int
    kind: str
    seat: int | None
    began: float


class Overview:
    __slots__ = ("_evening",)

    def __init__(self, evening: Evening) -> None:
        self._evening = evening

    @property
    def number(self) -> int:
        return self._evening.number

    @property
    def settings(self) -> Settings:
        return self._evening.settings

    @property
    def configured(self) -> Settings:
        return self._evening.configured

    @property
    def edition(self) -> Edition:
        return edition_of(self._evening).rules

    @property
    def house_rules(self) -> HouseRules:
        """Those of the game in play, or else of the next."""
        if self.in_game:
            return self._evening.game.rules
        return self.edition.house_rules(self.settings.rules)

    @property
    def in_game(self) -> bool:
        return self._evening.in_game

    @property
    def moderated(self) -> bool:
        return self._evening.moderated

    @property
    def console_trusted(self) -> bool:
        return self._evening.console_trusted

    @property
    def paused(self) -> str | None:
        return self._evening.paused

    @property
    def step(self) -> StepInHand:
        step = self._evening.step
        return StepInHand(step.id, step.kind, step.seat, self._evening.live.step_began)

    @property
    def speech_ends(self) -> float:
        return self._evening.live.speech.ends

    @property
    def chairs(self) -> range:
        return self._evening.chairs

    @property
    def numbers(self) -> Sequence[int]:
        return self._evening.numbers

    @property
    def seats(self) -> tuple[Occupant, ...]:
        return self._evening.seats

    def occupant(self, seat: int) -> Occupant:
        return self._evening.occupant(seat)

    @property
    def phones(self) -> frozenset[int]:
        """The seats whose phones the table takes to be connected."""
        links = enumerate(self._evening.live.links, 1)
        return frozenset(seat for seat, link in links if link.connected)

    @property
    def pads(self) -> tuple[tuple[str, int], ...]:
        return self._evening.pads

    @property
    def plugged_pads(self) -> frozenset[str]:
        return self._evening.live.pads

    @property
    def buttons(self) -> tuple[int, ...]:
        return self._evening.buttons

    @property
    def conditions(self) -> Conditions:
        return self._evening.live.conditions

    @property
    def cards_stale(self) -> bool:
        return cards_stale(self._evening)

    @property
    def pairing_open(self) -> bool:
        return self._evening.part(Pairing).until is not None

    @property
    def revealed_sheet(self) -> Sheet | None:
        """The whole truth of a game, only while its story is told."""
        play = self._evening.play
        return play.sheet if play and isinstance(self._evening.step, Story) else None
