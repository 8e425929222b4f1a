"""What a step says that it asks of a seat, and of the console."""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import TypedDict

from msgspec import Struct

from companion.rules import RoleKey


class Asked(Enum):
    """What a seat must be able to do with eyes closed, or in secret."""

    PRESS = auto()
    NAME = auto()  # a player
    TICK = auto()  # several players, with eyes open


class Need(StrEnum):
    """What a borrowed phone is wanted for."""

    ROLE = "role"  # to see it at the deal
    MOVE = "move"  # a turn, a draw or a talk
    ANSWER = "answer"  # a shot or a vote


class Retreat(Struct, frozen=True):
    """What Back would do."""

    drops_move: bool = False
    heard: str | None = None  # the kind of move whose result somebody has heard


class Expulsion(Enum):
    """When an expulsion takes effect."""

    NOW = auto()  # and the step is broken off
    BESIDE = auto()  # and the step goes on
    AFTER = auto()  # the move in hand


class ChoiceView(TypedDict):
    seats: list[int]
    why_not: str | None  # the rule that leaves no seat to choose


class GuessView(TypedDict):
    target: int | None
    role: RoleKey | None


class Task(TypedDict, total=False):
    """What a step asks of a seat. It has the keys of one of these groups."""

    ready: bool
    # A turn:
    speaking: bool
    invite: ChoiceView
    shoot: ChoiceView
    partners: list[int]
    # A draw:
    targets: list[int]
    # A talk:
    inviter: bool
    asked: bool
    answered: bool
    claim: str | None
    proposer: int | None
    giver: int | None
    gun: bool | None
    returned: list[int]
    # A target who names the doctor:
    seats: list[int]
    named: bool
    doctor: int | None
    # A guess at a player's role:
    suspects: list[int]
    roles: Sequence[RoleKey]
    guess: GuessView | None
    # A ballot, or the question of a save:
    press: bool | None
    # A vote at once:
    candidates: list[int]
    ticked: list[int] | None


class ConsoleTask(TypedDict, total=False):
    """What a step asks of a moderator who may see the secrets."""

    entered: list[int]  # the seats whose answers he has entered
    yet_to_press: list[int]
    task: Task | None  # what he may enter in nobody's name
