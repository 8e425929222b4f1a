"""What an edition's `story.py` says of its own moves. The story puts it into words and marks."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from companion.rules import Game, OwnMove, RoleKey


class Sentence(Struct, frozen=True):
    """A phrase of the edition's story words, with the seats and roles that fill its places."""

    key: str
    seats: Mapping[str, int] = {}
    roles: Mapping[str, RoleKey] = {}


class Account(Struct, frozen=True):
    headline: Sentence
    lines: tuple[Sentence, ...] = ()
    upshot: tuple[Sentence, ...] = ()  # shown beside the target's mark
    marks: Mapping[int, str] = {}  # of whoever made the move, and then of its target


class OwnStory:
    # Each mark that the edition draws itself, and the shared one whose colour it takes.
    marks: ClassVar[Mapping[str, str]] = {}

    def account(self, move: OwnMove, before: Game, after: Game) -> Account:
        raise NotImplementedError

    def gift_mark(self, game: Game, receiver: int) -> str:
        """For one who is told that he has been given a gun. Its words are `line_MARK`."""
        return "gun"
