"""The ways in which a game can end. An edition lists those that it has, in order.

Each test is given the game that `move` has just made, and returns the winner or None.
"""

from .facts import Outcome, Player
from .game import Game, Move
from .legality import gun_can_pass, has_invitation
from .moves import Call, Shoot, Vote
from .roles import Side, Trait


def outcome_after(game: Game, move: Move) -> Outcome | None:
    for ending, test in game.edition.endings.items():
        if winner := test(game, move):
            return Outcome(winner, ending)
    return None


def members(game: Game, side: Side) -> list[Player]:
    return [player for player in game.players if player.in_game and player.side is side]


def strength(game: Game, side: Side) -> int:
    return len(members(game, side)) if game.rules.doctor_counts else _fighters(game, side)


def head_count(game: Game) -> Side:
    stronger = strength(game, Side.RESCUE) > strength(game, Side.GESTAPO)
    return Side.RESCUE if stronger else Side.GESTAPO


def last_stand(game: Game, move: Move) -> Side | None:
    if not (side := _side_that_killed_the_hunted(game, move)):
        return None
    counted = list(Side) if game.rules.last_stand == "both_sides" else [side]
    return side if all(_fighters(game, each) == 1 for each in counted) else None


def pilot_killed(game: Game, move: Move) -> Side | None:
    side = _side_that_killed_the_hunted(game, move)
    return side.other if side else None


def pilot_expelled(game: Game, move: Move) -> Side | None:
    decides = game.rules.pilot_expelled == "gestapo_wins"
    return Side.GESTAPO if decides and not game.holder(Trait.HUNTED).in_game else None


def gestapo_out(game: Game, move: Move) -> Side | None:
    return None if members(game, Side.GESTAPO) else Side.RESCUE


def rescue_out(game: Game, move: Move) -> Side | None:
    return None if members(game, Side.RESCUE) else Side.GESTAPO


def parity(game: Game, move: Move) -> Side | None:
    return Side.GESTAPO if head_count(game) is Side.GESTAPO else None


def parity_by_house_rule(game: Game, move: Move) -> Side | None:
    return parity(game, move) if game.rules.parity == "instant" else None


def bullets_out(game: Game, move: Move) -> Side | None:
    return None if _shot_possible(game) else head_count(game)


def stalemate(game: Game, move: Move) -> Side | None:
    too_quiet = isinstance(move, Vote) and 0 < game.rules.quiet_rounds <= game.quiet_rounds
    return head_count(game) if too_quiet else None


def called(game: Game, move: Move) -> Side | None:
    return head_count(game) if isinstance(move, Call) else None


def _fighters(game: Game, side: Side) -> int:
    return sum(not game.has(player.seat, Trait.SAVES) for player in members(game, side))


def _side_that_killed_the_hunted(game: Game, move: Move) -> Side | None:
    if not isinstance(move, Shoot) or game.player(move.target).in_game:
        return None
    return game.player(move.seat).side if game.has(move.target, Trait.HUNTED) else None


def _shot_possible(game: Game) -> bool:
    if any(player.armed for player in game.players):
        return True
    seats = game.seats_in
    return any(
        gun_can_pass(game, giver, receiver)
        and (has_invitation(game, giver, receiver) or has_invitation(game, receiver, giver))
        for giver in seats
        for receiver in seats
    )
