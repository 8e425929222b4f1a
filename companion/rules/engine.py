"""What each move does, and how a round goes on from it."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from .endings import outcome_after
from .facts import Fate, Phase, Player
from .game import Edition, Game, Move, OwnMove
from .house import HouseRules
from .legality import check, gift
from .moves import Call, Expel, Shoot, Speak, Talk, Vote
from .roles import RoleKey, Trait
from .tally import tally


def new_game(
    edition: Edition,
    roles: Sequence[RoleKey],
    rules: HouseRules | None = None,
    chairs: Sequence[int] = (),
) -> Game:
    edition.check_roles(roles)
    seats = tuple(chairs or range(1, len(roles) + 1))
    declared = {role: role for role in edition.cast}  # a stored role is a plain string
    players = tuple(
        Player(
            seat,
            declared[role],
            edition.cast[role].side,
            armed=edition.has(role, Trait.PRINCIPAL),
            vest=edition.has(role, Trait.VEST),
        )
        for seat, role in zip(seats, roles, strict=True)
    )
    return Game(edition, rules or HouseRules(), players, seats, waiting=seats)


def play(game: Game, move: Move) -> Game:
    """The game after the move. Raises IllegalMove."""
    check(game, move)
    if isinstance(move, Speak) and len(game.waiting) > 1:  # most moves, and nothing else changes
        return _turn_taken(game)
    after = _made(game, move)
    if not isinstance(move, Speak):  # which changes nothing that these look at
        if outcome := outcome_after(after, move):
            return replace(after, outcome=outcome)
        if phase := after.edition.interruption(after):
            return replace(after, phase=phase, waiting=())
    goes_on = after.waiting if game.phase is Phase.TURNS else isinstance(move, Expel)
    return after if goes_on else _next_phase(after)


def _made(game: Game, move: Move) -> Game:
    match move:
        case Speak():
            return _turn_taken(game)
        case Talk():
            return _talk(_turn_taken(game), move)
        case Shoot():
            return _shoot(_turn_taken(game), move)
        case Vote():
            return _vote(game, move)
        case OwnMove():
            return move.made(replace(game, own_moves=(*game.own_moves, (game.round, move))))
        case Expel():
            return game.without(move.seat)
        case Call():
            return game
        case _:
            assert_never(move)


def _next_phase(game: Game) -> Game:
    order = game.edition.round_order(game)
    for phase in order[order.index(game.phase) + 1 :]:
        if phase is Phase.RECOGNITION:
            game = replace(game, recognised=game.seats_in)
        elif phase is not Phase.ANNOUNCEMENT:
            return replace(game, phase=phase)
        elif told := game.edition.announcement(game):
            game = replace(game, announced=(*game.announced, told))
    return _next_round(game)


def _next_round(game: Game) -> Game:
    opener = game.seats[0 if game.rules.opener == "fixed" else game.round % len(game.seats)]
    order = tuple(sorted(game.seats_in, key=lambda seat: seat < opener))
    return replace(game, round=game.round + 1, phase=Phase.TURNS, waiting=order, shots=0, exits=())


def _turn_taken(game: Game) -> Game:
    return replace(game, waiting=game.waiting[1:])


def _talk(game: Game, talk: Talk) -> Game:
    if given := gift(game, talk):
        receiver = replace(game.player(given.receiver), given_gun=True)
        if game.edition.gun_moves(receiver):
            receiver = replace(receiver, armed=True, side=game.player(given.giver).side)
            game = replace(game, owner_guns=game.owner_guns - 1)
        game = game.with_player(receiver)
    return replace(game, talks=(*game.talks, (game.round, talk)))


def _shoot(game: Game, shot: Shoot) -> Game:
    fate = game.edition.settle(game, shot)
    shooter, target = game.player(shot.seat), game.player(shot.target)
    target = replace(target, shot_at=True, vest=target.vest and fate is not Fate.VEST)
    game = replace(
        game.with_player(replace(shooter, armed=False)).with_player(target),
        shots=game.shots + 1,
        all_shots=game.all_shots + 1,
        quiet_rounds=0,
        saves_spent=game.saves_spent + game.edition.spends_save(fate),
    )
    if fate.fatal:
        game = game.without(shot.target)
    friendly = shooter.side is target.side
    return game.without(shot.seat) if friendly and game.has(shot.seat, Trait.HUNTED) else game


def _vote(game: Game, vote: Vote) -> Game:
    counted = tally(game, vote)
    if counted.expelled:
        game = game.without(counted.expelled)
    elif counted.reason == "spared":
        game = replace(game, spared_by_vote=True)
    eventful = game.round_talks or game.shots or game.exits
    return replace(game, quiet_rounds=0 if eventful else game.quiet_rounds + 1)
