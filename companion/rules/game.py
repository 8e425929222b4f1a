"""A game between two moves, and the edition that it is played by. Each is made of the other."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from .facts import Announcement, Counts, Fate, Outcome, Phase, Player
from .house import HouseRules
from .moves import Call, Expel, Interrupted, Shoot, Speak, Talk, Vote
from .roles import FEWEST_PLAYERS, MOST_PLAYERS, ImpossibleCast, Part, RoleKey, Side, Sight
from .written import Keys

TALKS_A_ROUND = 2
SHOTS_A_ROUND = 2


class Game(Struct, frozen=True):
    edition: "Edition"
    rules: HouseRules
    players: tuple[Player, ...]
    seats: tuple[int, ...]  # the players' numbers, which skip any empty chair
    waiting: tuple[int, ...]  # seats yet to take this round's turn
    phase: str = Phase.TURNS
    round: int = 1
    owner_guns: int = 1
    talks: tuple[tuple[int, Talk], ...] = ()  # every talk so far, with its round
    shots: int = 0  # this round
    exits: tuple[int, ...] = ()  # this round
    quiet_rounds: int = 0
    all_shots: int = 0
    saves_spent: int = 0
    spared_by_vote: bool = False
    own_moves: tuple[tuple[int, "OwnMove"], ...] = ()  # each with its round
    recognised: tuple[int, ...] = ()  # who was still in the game for the recognition
    announced: tuple[Announcement, ...] = ()
    outcome: Outcome | None = None

    def player(self, seat: int) -> Player:
        return self.players[self.seats.index(seat)]

    def place(self, seat: int) -> int:
        """Where this seat is in `players`. Raises ValueError if nobody was dealt in there."""
        return self.seats.index(seat)

    def seat_of(self, role: RoleKey) -> int:
        return next(player.seat for player in self.players if player.role == role)

    def holder(self, trait: str) -> Player:
        """The one player whose role has this trait, in the game or out."""
        return next(player for player in self.players if self.edition.has(player.role, trait))

    def has(self, seat: int, trait: str) -> bool:
        return self.edition.has(self.player(seat).role, trait)

    @property
    def seats_in(self) -> tuple[int, ...]:
        return tuple(player.seat for player in self.players if player.in_game)

    @property
    def turn(self) -> int | None:
        """Whose turn it is; nobody's in other phases or after the ending."""
        return self.waiting[0] if self.waiting and not self.outcome else None

    @property
    def round_talks(self) -> list[Talk]:
        return [talk for held_in, talk in self.talks if held_in == self.round]

    def partners(self, seat: int) -> set[int]:
        """Those whom this seat may not shoot or speak about for the rest of the round."""
        pairs = [{talk.seat, talk.guest} for talk in self.round_talks]
        return {other for pair in pairs if seat in pair for other in pair - {seat}}

    def announcement_of(self, seats: Iterable[int], counts: Counts | None = None) -> Announcement:
        ordered = tuple(sorted(seats))
        told = [self.edition.identity(self.player(seat)) for seat in ordered]
        by_name = self.rules.reveal == "by_name"
        return Announcement(ordered, tuple(told if by_name else sorted(told)), by_name, counts)

    def with_player(self, player: Player) -> "Game":
        players = (player if old.seat == player.seat else old for old in self.players)
        return replace(self, players=tuple(players))

    def without(self, seat: int) -> "Game":
        """After this player has left, for any reason."""
        player = self.player(seat)
        return replace(
            self.with_player(replace(player, in_game=False, armed=False)),
            owner_guns=self.owner_guns + player.armed,
            waiting=tuple(other for other in self.waiting if other != seat),
            exits=(*self.exits, seat),
        )


class OwnMove(Struct, frozen=True):
    """A move of one edition, which carries its own rules."""

    needs: ClassVar[tuple[str, ...]] = ()  # its keys in a sheet
    takes: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def conceivable(cls, game: Game) -> Iterable[Self]:
        """At least every legal one."""
        raise NotImplementedError

    @classmethod
    def read(cls, keys: Keys, edition: "Edition") -> Self:
        raise NotImplementedError

    def written(self) -> dict[str, object]:
        raise NotImplementedError

    def renumbered(self, new: Callable[[int], int]) -> Self:
        raise NotImplementedError

    def check(self, game: Game) -> None:
        """Raise IllegalMove unless it may be made now."""
        raise NotImplementedError

    def made(self, game: Game) -> Game:
        raise NotImplementedError


Move = Speak | Talk | Shoot | Vote | Expel | Call | OwnMove
IdentityKind = Literal["role", "side"]
EndingTest = Callable[[Game, Move], Side | None]  # the winner, if the move has ended it so


class Edition(ABC):
    """What an edition declares. The rest of the box asks it, and names no role."""

    key: ClassVar[str]  # stored in sheets and settings
    sheet_format: ClassVar[int]
    cast: ClassVar[Mapping[RoleKey, Part]]
    recognition: ClassVar[tuple[Sight, ...]]
    identity_kind: ClassVar[IdentityKind]  # what a talk asks and an announcement tells
    saves: ClassVar[int]  # how many the doctor has of those that `spends_save` counts
    tells_saves: ClassVar[bool]  # whether the doctor learns that a save is spent
    lacks_house_rules: ClassVar[tuple[str, ...]] = ()
    moves: ClassVar[tuple[type[Move], ...]]
    rulebook: ClassVar[Mapping[str, str]]  # every rule that a move can break, in words
    interruptions: ClassVar[tuple[str, ...]] = tuple(Interrupted)  # what a Call may break off
    fates: ClassVar[tuple[Fate, ...]]  # in the order that `settle` tries them
    endings: ClassVar[Mapping[str, EndingTest]]  # the first that fits decides

    @abstractmethod
    def round_order(self, game: Game) -> tuple[str, ...]:
        """The phases of the present round. Asked again as each one ends."""

    def interruption(self, game: Game) -> str | None:
        """A phase that stops the round where it is. Asked after each move that ends no game."""
        return None

    @property
    @abstractmethod
    def identities(self) -> tuple[str, ...]:
        """The answers that a guest chooses from."""

    @abstractmethod
    def identity(self, player: Player) -> str:
        """The true one of `identities`."""

    @abstractmethod
    def side_of(self, identity: str) -> Side | None:
        """The side that one of `identities` stands for."""

    @abstractmethod
    def may_arm(self, giver: Player, receiver: Player) -> bool:
        """Whether `giver` may have the owner's gun, if there is one, given to `receiver`."""

    def gun_moves(self, receiver: Player) -> bool:
        """Whether a gun that this player is told he has been given does leave the owner."""
        return True

    def own_knowledge(self, game: Game, seat: int) -> Struct | None:
        """What this player knows of the edition's own moves."""
        return None

    @abstractmethod
    def settle(self, game: Game, shot: Shoot) -> Fate:
        """What becomes of the target, in the game as it stands before the shot."""

    @abstractmethod
    def spends_save(self, fate: Fate) -> bool:
        """Whether a shot that ends so uses up one of the doctor's saves."""

    @abstractmethod
    def vote_spares(self, game: Game, player: Player) -> bool:
        """Whether this player stays although the vote goes against him."""

    @abstractmethod
    def announcement(self, game: Game) -> Announcement | None:
        """What Phase.ANNOUNCEMENT tells the table now, if anything."""

    def has(self, role: RoleKey, trait: str) -> bool:
        return trait in self.cast[role].traits

    def house_rules(self, chosen: HouseRules) -> HouseRules:
        """A café's choices, without those that this edition does not have."""
        return replace(
            chosen, **{key: getattr(HouseRules(), key) for key in self.lacks_house_rules}
        )

    def roles(self, players: int) -> tuple[RoleKey, ...]:
        """The roles for a table of this size, not yet shuffled."""
        if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
            raise ImpossibleCast(
                f"a game has {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {players}"
            )
        left = players - sum(part.copies or 0 for part in self.cast.values())
        return tuple(role for role, part in self.cast.items() for _ in range(part.copies or left))

    def check_roles(self, roles: Sequence[RoleKey]) -> None:
        needed, given = Counter(self.roles(len(roles))), Counter(roles)
        differing = (role for role in needed | given if needed[role] != given[role])
        wrong = [f"{needed[role]} {role} (not {given[role]})" for role in differing]
        if wrong:
            raise ImpossibleCast(f"a table of {len(roles)} needs {', '.join(wrong)}")

    def __repr__(self) -> str:
        return f"<{self.key} edition>"
