"""One seat's game: how its odds moved, what it could be sure of, and what it did with that."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.editions import odds_from, own_story
from companion.rules import (
    ANNOUNCEMENT,
    Call,
    Event,
    Evidence,
    Game,
    Interrupted,
    Move,
    OwnMove,
    Phase,
    Shoot,
    Side,
    Vote,
    evidence_by_move,
    move_name,
)

# The chance that a seat was dealt a role of each side. None stands for the roles of no side.
Shares = Mapping[Side | None, float]


class Moment(Struct, frozen=True):
    """The odds once something new has been seen."""

    moves: int  # how many had been made
    cause: Event
    shares: Mapping[int, Shares]  # by seat
    unmasked: frozenset[int]  # the seats whose very role is certain


class Decision(Struct, frozen=True):
    """A shot, a vote against someone, or an edition's own move at someone."""

    kind: str  # the move's name
    moves: int  # how many had been made before it
    round: int
    seat: int
    side: Side | None  # the seat's own, then
    target: int
    target_side: Side | None  # the truth, then
    shares: Shares  # what the seat could tell of the target

    @property
    def enemy_chance(self) -> float:
        return self.shares[self.side.other] if self.side else 0

    @property
    def edge(self) -> float:
        """How much likelier the target was to be an enemy than a friend."""
        return self.enemy_chance - self.shares[self.side] if self.side else 0

    @property
    def result(self) -> int:
        """1 if it was at an enemy, -1 at a friend, and 0 if either had no side."""
        if not self.side or not self.target_side:
            return 0
        return -1 if self.target_side is self.side else 1


class OwnGame(Struct, frozen=True):
    seat: int
    moments: tuple[Moment, ...]  # from the deal
    decisions: tuple[Decision, ...]

    def sure_of_side(self, seat: int) -> Moment | None:
        """When the side that this seat was dealt first became certain."""
        return next((m for m in self.moments if 1 in m.shares[seat].values()), None)

    def sure_of_role(self, seat: int) -> Moment | None:
        return next((moment for moment in self.moments if seat in moment.unmasked), None)

    def at(self, moves: int) -> Moment:
        return next(moment for moment in reversed(self.moments) if moment.moves <= moves)

    @property
    def unaided(self) -> Moment:
        """All that was shown to this seat, before there was anything to work out."""
        return [moment for moment in self.moments if moment.cause.round == 1][-1]


def own_game(games: Sequence[Game], moves: Sequence[Move], seat: int) -> OwnGame:
    game = OwnGame(seat, tuple(_moments(games, moves, seat)), ())
    decisions = (
        Decision(
            move_name(move),
            done,
            before.round,
            seat,
            before.player(seat).side,
            target,
            before.player(target).side,
            game.at(done).shares[target],
        )
        for done, (move, before) in enumerate(zip(moves, games, strict=False))
        for target in _targets(move, before, games[done + 1], seat)
    )
    return replace(game, decisions=tuple(decisions))


def _moments(games: Sequence[Game], moves: Sequence[Move], seat: int) -> Iterator[Moment]:
    others = [player for player in games[0].players if player.seat != seat]
    odds = None
    for done, cause, evidence in _news(games, moves, seat):
        odds = odds.after(evidence) if odds else odds_from(evidence)
        shares = {
            other.seat: {side: odds.of_deal_to(other.seat, side) for side in (*Side, None)}
            for other in others
        }
        unmasked = frozenset(
            other.seat
            for other in others
            if 1 in shares[other.seat].values() and odds.of_roles(other.seat, [other.role]) == 1
        )
        yield Moment(done, cause, shares, unmasked)


def _news(
    games: Sequence[Game], moves: Sequence[Move], seat: int
) -> Iterator[tuple[int, Event, Evidence]]:
    """Each thing that the seat saw before the ending, when nothing was left to use it for."""
    # The rules go straight on to these two, but a game may be called before the table has.
    cut = moves[-1].during if moves and isinstance(moves[-1], Call) else None
    unheard = cut is not None and {
        Interrupted.RECOGNITION.value: Phase.RECOGNITION.value,
        Interrupted.ANNOUNCEMENT.value: ANNOUNCEMENT,
    }.get(cut)
    first, *later = evidence_by_move(games, moves, seat)
    yield 0, Event("deal", 1), first
    for done, (was, now) in enumerate(zip([first, *later], later, strict=False), 1):
        if games[done].outcome:
            return
        news = [
            (now.events[count - 1], replace(now, events=now.events[:count]))
            for count in range(len(was.events) + 1, len(now.events) + 1)
        ]
        if games[done].recognised != games[done - 1].recognised:
            news.append((Event(Phase.RECOGNITION, 1), now))
        for cause, evidence in news:
            if cause.kind != unheard or done < len(moves) - 1:
                yield done, cause, evidence


def _targets(move: Move, before: Game, after: Game, seat: int) -> list[int]:
    match move:
        case Shoot():
            return [move.target] if move.seat == seat else []
        case Vote():
            return [candidate for candidate, voters in move.yes if seat in voters]
        case OwnMove():
            pair = list(own_story(before.edition).account(move, before, after).marks)
            return pair[1:] if pair[:1] == [seat] else []
    return []
