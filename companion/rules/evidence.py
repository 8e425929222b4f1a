"""All that one seat has seen of a game. The odds are worked out from this and nothing else."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from .codec import move_name
from .facts import Announcement, Outcome
from .game import Edition, Game, Move
from .house import HouseRules
from .knowledge import Knowledge, knowledge
from .moves import Shoot, Speak, Talk
from .roles import Trait

TALK, SHOT, VOTE, ANNOUNCEMENT = "talk", "shoot", "vote", "announce"


class Event(Struct, frozen=True):
    """A move other than a speech, or an announcement, as one seat saw it."""

    kind: str  # the move's name, or ANNOUNCEMENT
    round: int
    seat: int = 0  # who invited or fired
    other: int = 0  # the guest or the target
    left: tuple[int, ...] = ()
    claim: str | None = None  # known to the inviter alone
    gun: bool | None = None  # known to the two in a talk alone
    told: Announcement | None = None
    named: int | None = None  # the hunted player, if the round stopped here and he was named aloud
    outcome: Outcome | None = None


class Evidence(Struct, frozen=True):
    edition: Edition
    rules: HouseRules
    seats: tuple[int, ...]
    seat: int
    mine: Knowledge
    events: tuple[Event, ...] = ()


def evidence_by_move(games: Sequence[Game], moves: Sequence[Move], seat: int) -> Iterator[Evidence]:
    """What this seat had seen of each of `games`: the deal, and the game after each move."""
    events: tuple[Event, ...] = ()
    for done, game in enumerate(games):
        if done:
            events += tuple(seen_of(moves[done - 1], games[done - 1], game, seat))
        yield Evidence(game.edition, game.rules, game.seats, seat, knowledge(game, seat), events)


def seen_of(move: Move, before: Game, after: Game, viewer: int) -> Iterator[Event]:
    """What one seat saw of a move, and of any announcement that followed it."""
    if not isinstance(move, Speak):
        seat, other, claim, gun = 0, 0, None, None
        if isinstance(move, Shoot):
            seat, other = move.seat, move.target
        elif isinstance(move, Talk):
            seat, other = move.seat, move.guest
            claim = move.claim if viewer == seat else None
            gun = move.arm if viewer in (seat, other) else None
        stopped = not after.outcome and after.edition.interruption(after)
        yield Event(
            move_name(move),
            before.round,
            seat,
            other,
            left=tuple(each for each in before.seats_in if not after.player(each).in_game),
            claim=claim,
            gun=gun,
            named=after.holder(Trait.HUNTED).seat if stopped else None,
            outcome=after.outcome,
        )
    if len(before.announced) < len(after.announced):
        yield Event(ANNOUNCEMENT, before.round, told=after.announced[-1])
