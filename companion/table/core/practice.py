"""How far the practice has come, and what each answer in it registered as."""

from typing import NamedTuple

from msgspec import Struct

from companion.rules import RoleKey

from .step import Kind


class Registered(NamedTuple):
    """One seat's answer to one question."""

    seat: int  # MODERATOR_PAD for a guess that the moderator entered
    asked: Kind
    about: int | None = None  # the candidate
    missed: bool = False  # a press was due, and none came
    by_hand: bool = False
    yes: bool | None = None
    seats: tuple[int, ...] = ()  # whom it named or ticked
    role: RoleKey | None = None


class Practice(Struct, frozen=True):
    drill: int = 0
    answers: tuple[Registered, ...] = ()
    shown: bool = False  # the drill is over, and its answers are on every screen
