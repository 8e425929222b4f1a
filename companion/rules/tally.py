"""How a vote is settled."""

from typing import Literal

from msgspec import Struct

from .game import Game
from .moves import Vote


class Tally(Struct, frozen=True):
    expelled: int | None
    reason: Literal["expelled", "too_few", "tie", "spared"]


def tally(game: Game, vote: Vote) -> Tally:
    most = max((len(voters) for _, voters in vote.yes), default=0)
    if 2 * most < len(game.seats_in):
        return Tally(None, "too_few")
    top, *tied = (candidate for candidate, voters in vote.yes if len(voters) == most)
    if tied:
        return Tally(None, "tie")
    if game.edition.vote_spares(game, game.player(top)):
        return Tally(None, "spared")
    return Tally(top, "expelled")
