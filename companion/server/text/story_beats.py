"""A game cut into beats: what is worth a look, with plain speeches folded in."""

from collections.abc import Iterator

from msgspec import Struct

from companion.editions import Account, own_story
from companion.rules import (
    Announcement,
    Call,
    Expel,
    Game,
    Granted,
    Interrupted,
    OwnMove,
    Player,
    Sheet,
    Shoot,
    Speak,
    Talk,
    Undo,
    Vote,
    move_name,
    replay,
)


class Recognition(Struct, frozen=True):
    pass


class Close(Struct, frozen=True):
    """The end of a round, where no move marks it."""


class Substitute(Struct, frozen=True):
    seat: int
    newcomer: str


class Warned(Struct, frozen=True):
    seat: int


class Silenced(Struct, frozen=True):
    seat: int


class End(Struct, frozen=True):
    """Where the sheet stops, whether or not the game is over."""


Mark = Undo | Substitute | Warned | Silenced
Event = Talk | Shoot | Vote | OwnMove | Expel | Call | Recognition | Close | Mark | End


class Beat(Struct, frozen=True):
    event: Event
    round: int
    before: Game
    after: Game
    names: tuple[str, ...]  # of those who held the seats then
    spoke: tuple[int, ...] = ()  # since the beat before
    announced: Announcement | None = None  # since the beat before
    moves: int | None = None  # how many had been made once it was, if it is a move
    challenges: tuple[Granted, ...] = ()  # since the beat before

    @property
    def kind(self) -> str:
        return move_name(self.event)

    def was(self, seat: int) -> Player:
        return self.before.player(seat)

    def now(self, seat: int) -> Player:
        return self.after.player(seat)

    @property
    def left(self) -> list[int]:
        return [seat for seat in self.before.seats_in if not self.now(seat).in_game]

    @property
    def pair(self) -> tuple[int, ...]:
        """Who did something to whom, if the beat is of that kind."""
        match self.event:
            case Talk(seat, other) | Shoot(seat, other):
                return seat, other
            case Call(Interrupted.SHOT, int(seat), int(other)):
                return seat, other
            case _:
                return tuple(self.account.marks) if self.account else ()

    @property
    def account(self) -> Account | None:
        """The edition's, if the move is one of its own."""
        if not isinstance(self.event, OwnMove):
            return None
        return own_story(self.before.edition).account(self.event, self.before, self.after)

    @property
    def lookers(self) -> list[int]:
        """Who was shown something, at the recognition."""
        roles = {sight.by for sight in self.before.edition.recognition}
        return [seat for seat in self.before.recognised if self.was(seat).role in roles]

    @property
    def against(self) -> dict[int, tuple[int, ...]]:
        """Each candidate of a vote, and who voted against them."""
        if not isinstance(self.event, Vote):
            return {}
        return {seat: dict(self.event.yes).get(seat, ()) for seat in self.before.seats_in}


def beats(sheet: Sheet) -> list[Beat]:
    """Raises IllegalMove."""
    found: list[Beat] = []
    names = list(sheet.holders(after=-1))
    spoke: list[int] = []
    challenges: list[Granted] = []
    announced, made = None, 0
    for event, number, before, after in _happenings(sheet):
        is_move = isinstance(event, sheet.edition.moves)
        made += is_move
        challenges += (it for it in sheet.challenges if is_move and it.after == made - 1)
        if isinstance(event, Announcement):
            announced = event
        elif isinstance(event, Speak):
            spoke.append(event.seat)
        elif spoke or announced or not isinstance(event, Close):
            since = tuple(spoke), announced, made if is_move else None, tuple(challenges)
            found.append(Beat(event, number, before, after, tuple(names), *since))
            spoke, announced, challenges = [], None, []
        if isinstance(event, Substitute):
            names[event.seat - 1] = event.newcomer
    return found


def _happenings(sheet: Sheet) -> Iterator[tuple[Event | Speak | Announcement, int, Game, Game]]:
    """Each with its round, and the game before and after it."""
    games = replay(sheet)
    # The rules go straight on to these, but a game may be called before the table has.
    last = sheet.moves[-1] if sheet.moves else None
    cut = last.during if isinstance(last, Call) else None
    told = len(games[-1].announced) - (cut is Interrupted.ANNOUNCEMENT)
    last_round = 1 if cut is Interrupted.RECOGNITION else games[-1].round
    marks = _marks(sheet)
    for done, before in enumerate(games):
        number = min(before.round, last_round)
        yield from ((mark, number, before, before) for mark in marks.get(done, ()))
        if done == len(sheet.moves):
            yield End(), number, before, before
            return
        after = games[done + 1]
        yield sheet.moves[done], number, before, after
        if len(before.announced) < len(after.announced) <= told:
            yield after.announced[-1], number, after, after
        if number < min(after.round, last_round):
            yield (Close() if before.recognised else Recognition()), number, after, after


def _marks(sheet: Sheet) -> dict[int, list[Mark]]:
    """What the sheet notes between moves, by the number of moves made before it."""
    # Between the same two moves, a holder's sanctions come before that holder's leaving.
    noted: list[tuple[int, int, Mark]] = [(undo.after, 0, undo) for undo in sheet.undone]
    noted += ((given.after, given.holder, Warned(given.seat)) for given in sheet.warnings)
    noted += ((given.after, given.holder, Silenced(given.seat)) for given in sheet.lost_speeches)
    changes = sorted(sheet.substitutions, key=lambda change: change.after)
    for place, change in enumerate(changes, 1):
        later = (other.was for other in changes[place:] if other.seat == change.seat)
        newcomer = next(later, sheet.names[change.seat - 1] if sheet.names else "")
        holder = sum(other.seat == change.seat for other in changes[: place - 1])
        noted.append((change.after, holder, Substitute(change.seat, newcomer)))
    marks: dict[int, list[Mark]] = {}
    for after, _, mark in sorted(noted, key=lambda note: note[:2]):
        marks.setdefault(min(after, len(sheet.moves)), []).append(mark)
    return marks
