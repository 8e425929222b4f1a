"""What one player knows beyond what the whole table has heard."""

from msgspec import Struct

from .game import Game
from .roles import RoleKey, Side, Trait


class TalkMemory(Struct, frozen=True):
    round: int
    other: int
    invited: bool  # whether this player was the inviter
    claim: str | None  # known to the inviter alone
    gun: bool


class Seen(Struct, frozen=True):
    key: str  # of the edition's Sight
    seats: tuple[int, ...]  # in seat order
    allies: bool  # whether they are all known to be on this player's side


class Knowledge(Struct, frozen=True):
    role: RoleKey
    traits: tuple[str, ...]
    side: Side | None
    armed: bool
    self_saved: bool | None  # the doctor's alone
    seen: tuple[Seen, ...]
    own: Struct | None  # the edition's `own_knowledge`
    talks: tuple[TalkMemory, ...]


def knowledge(game: Game, seat: int) -> Knowledge:
    me = game.player(seat)
    return Knowledge(
        role=me.role,
        traits=game.edition.cast[me.role].traits,
        side=me.side,
        armed=me.armed,
        self_saved=game.saves_spent > 0
        if game.edition.tells_saves and game.has(seat, Trait.SAVES)
        else None,
        seen=sights(game, seat),
        own=game.edition.own_knowledge(game, seat),
        talks=tuple(
            TalkMemory(held_in, talk.guest, True, talk.claim, talk.arm)
            if talk.seat == seat
            else TalkMemory(held_in, talk.seat, False, None, talk.arm)
            for held_in, talk in game.talks
            if seat in (talk.seat, talk.guest)
        ),
    )


def sights(game: Game, seat: int) -> tuple[Seen, ...]:
    """What the recognition showed this player."""
    me, cast = game.player(seat), game.edition.cast
    return tuple(
        Seen(
            sight.key,
            tuple(p.seat for p in game.players if p.role in sight.of and p is not me),
            all(cast[role].side is me.side for role in sight.of),
        )
        for sight in game.edition.recognition
        if seat in game.recognised and me.role == sight.by
    )
