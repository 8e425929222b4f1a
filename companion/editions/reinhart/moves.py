"""The edition's own two moves: Reinhart's guess, and the pilot's choice in chaos."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from typing import Self

from msgspec.structs import replace

from companion.rules import (
    Edition,
    Game,
    Keys,
    OwnMove,
    RoleKey,
    Trait,
    broken,
    check_other,
    check_phase,
)

MISSES = 2


class OwnPhase(StrEnum):
    GUESS = auto()
    CHOOSE = auto()


class OwnTrait(StrEnum):
    GUESSES = auto()  # may put a player out by naming his role
    BLUFFS = auto()  # a gun that he is told he has been given never leaves the owner


class Guess(OwnMove, frozen=True):
    """A player and his role, or neither, which is a pass."""

    takes = ("at", "role")

    target: int | None = None
    role: RoleKey | None = None

    @classmethod
    def conceivable(cls, game: Game) -> Iterable[Self]:
        if game.phase is OwnPhase.GUESS:
            yield cls()
            yield from (cls(seat, role) for seat in game.seats_in for role in game.edition.cast)

    @classmethod
    def read(cls, keys: Keys, edition: Edition) -> Self:
        target = keys["at"].integer() if "at" in keys else None
        return cls(target, keys["role"].choice(edition.cast) if "role" in keys else None)

    def written(self) -> dict[str, object]:
        return {"at": self.target, "role": self.role}

    def renumbered(self, new: Callable[[int], int]) -> Self:
        return replace(self, target=self.target and new(self.target))

    def check(self, game: Game) -> None:
        check_phase(game, OwnPhase.GUESS, "no_guess_due")
        if (self.target is None) != (self.role is None):
            raise broken(game, "half_a_guess")
        if self.target is not None:
            guesser = game.holder(OwnTrait.GUESSES).seat
            if not may_guess(game, guesser):
                raise broken(game, "guess_spent")
            check_other(game, guesser, self.target)

    def made(self, game: Game) -> Game:
        return game.without(self.target) if self.target and hits(game, self) else game


class Choose(OwnMove, frozen=True):
    """The last shot of chaos."""

    needs = ("at",)

    target: int

    @classmethod
    def conceivable(cls, game: Game) -> Iterable[Self]:
        return map(cls, game.seats_in if game.phase is OwnPhase.CHOOSE else ())

    @classmethod
    def read(cls, keys: Keys, edition: Edition) -> Self:
        return cls(keys["at"].integer())

    def written(self) -> dict[str, object]:
        return {"at": self.target}

    def renumbered(self, new: Callable[[int], int]) -> Self:
        return replace(self, target=new(self.target))

    def check(self, game: Game) -> None:
        check_phase(game, OwnPhase.CHOOSE, "no_choice_due")
        check_other(game, game.holder(Trait.HUNTED).seat, self.target)

    def made(self, game: Game) -> Game:
        return game.without(self.target)


def guesses(game: Game) -> list[tuple[int, Guess]]:
    """Each guess so far, with its round. Passes are left out."""
    return [(when, move) for when, move in game.own_moves if isinstance(move, Guess) and move.role]


def hits(game: Game, guess: Guess) -> bool:
    if guess.target is None:
        return False
    return game.player(guess.target).role == guess.role and not game.has(guess.target, Trait.HUNTED)


def guesses_left(game: Game) -> int:
    """The power ends with its first hit or its last miss."""
    made = guesses(game)
    return 0 if any(hits(game, guess) for _, guess in made) else MISSES - len(made)


def may_guess(game: Game, seat: int) -> bool:
    return game.has(seat, OwnTrait.GUESSES) and game.player(seat).in_game and guesses_left(game) > 0


def nameable_roles(edition: Edition) -> tuple[RoleKey, ...]:
    """The roles that a guess can hit, the guesser's own side last. Their numbers count from 1."""
    futile = {OwnTrait.GUESSES, Trait.HUNTED}
    own = {part.side for part in edition.cast.values() if OwnTrait.GUESSES in part.traits}
    roles = (role for role, part in edition.cast.items() if own and futile.isdisjoint(part.traits))
    return tuple(sorted(roles, key=lambda role: edition.cast[role].side in own))
