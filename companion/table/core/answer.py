"""What players answer in secret."""

from msgspec import Struct

from companion.rules import RoleKey


class Hidden(Struct, frozen=True, omit_defaults=True):
    """The secret fields of a step. No public view may read them, and no log can print them."""

    def __repr__(self) -> str:
        return f"<secret {type(self).__name__}>"


class Answer(Hidden, frozen=True):
    """One seat's answer to one question."""

    seat: int  # MODERATOR for what the moderator entered in nobody's name
    asked: str  # the kind of the step
    about: int | None = None  # the candidate
    missed: bool = False  # a press was due, and none came
    by_hand: bool = False  # the moderator entered it
    yes: bool | None = None
    seats: tuple[int, ...] = ()  # whom it named or ticked
    role: RoleKey | None = None
    unanswered: bool = False  # the window closed on it

    @property
    def says_something(self) -> bool:
        return bool(self.yes or self.seats or self.role)

    @property
    def named(self) -> int | None:
        return self.seats[0] if self.seats else None
