"""The names of the sides, and what an edition may say of a role."""

from enum import StrEnum, auto

from msgspec import Struct


class Side(StrEnum):
    GESTAPO = "gestapo"
    RESCUE = "rescue"

    @property
    def other(self) -> "Side":
        return Side.RESCUE if self is Side.GESTAPO else Side.GESTAPO


NO_SIDE = "none"


RoleKey = str  # each edition's `cast` names its roles


class Trait(StrEnum):
    """What sets a role apart. Code outside the editions asks for a trait, never for a role."""

    PRINCIPAL = auto()  # starts with a gun, and may have the owner's given to another
    VEST = auto()
    LIES = auto()  # may answer falsely in a talk
    SAVES = auto()  # is asked after every shot
    HUNTED = auto()  # whose death ends the game


class Part(Struct, frozen=True):
    """A role's place in an edition."""

    side: Side | None
    traits: tuple[str, ...] = ()  # of Trait, or the edition's own
    copies: int | None = 1  # None fills the seats that are left


class Sight(Struct, frozen=True):
    """One thing that the recognition shows."""

    key: str  # names its words
    by: RoleKey
    of: tuple[RoleKey, ...]


FEWEST_PLAYERS = 8
MOST_PLAYERS = 12


class ImpossibleCast(ValueError):
    """These roles cannot be dealt to one table."""
