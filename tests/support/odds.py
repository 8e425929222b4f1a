"""The odds of a sheet, and a slow and plain way to them to check the fast one against."""

from collections import Counter
from itertools import permutations

from msgspec.structs import replace

from companion.editions import CLASSIC, odds_from
from companion.editions.reinhart import Guess
from companion.rules import (
    Call,
    Expel,
    HouseRules,
    IllegalMove,
    Sheet,
    Shoot,
    Speak,
    Talk,
    Trait,
    Vote,
    evidence_by_move,
    knowledge,
    new_game,
    play,
    replay,
    seen_of,
)
from tests.support.rules import idle_move


def sheet_of(*wanted, edition=CLASSIC, players=10, **rules):
    """These moves, with speeches and empty votes between them."""
    game, moves = new_game(edition, edition.roles(players), HouseRules(**rules)), []

    def due(move):
        if isinstance(move, Talk | Shoot):
            return game.round > 1 and game.turn == move.seat
        return (
            game.round > 1
            if isinstance(move, Expel | Call)
            else type(move) is type(idle_move(game))
        )

    for move in wanted:
        while not due(move):
            moves.append(idle_move(game))
            game = play(game, moves[-1])
        moves.append(move)
        game = play(game, move)
    return Sheet(edition, edition.roles(players), tuple(moves), game.rules)


def odds_by_move(sheet, seat):
    dealt, *later = evidence_by_move(replay(sheet), sheet.moves, seat)
    odds = odds_from(dealt)
    for evidence in later:
        odds = odds.after(evidence)
        yield odds


def with_claims(sheet, chance):
    """Most guests are asked, and those who may lie say anything."""
    moves = []
    for move, game in zip(sheet.moves, replay(sheet), strict=False):
        if isinstance(move, Talk) and chance.random() < 0.8:
            truth = sheet.edition.identity(game.player(move.guest))
            lie = chance.choice(sheet.edition.identities)
            move = replace(move, claim=lie if game.has(move.guest, "lies") else truth)
        moves.append(move)
    return replace(sheet, moves=tuple(moves))


def fitting_deals(sheet, viewer):
    """After each move, the deals in which the rules can be made to show this seat the same.

    Every deal is played through the engine, with every choice that the seat did not see.
    """
    games = replay(sheet)
    deals = set(permutations(sheet.roles))
    mine = sheet.roles[viewer - 1]
    worlds = {new_game(sheet.edition, d, sheet.rules) for d in deals if d[viewer - 1] == mine}
    for move, before, after in zip(sheet.moves, games, games[1:], strict=False):
        shown = _shown(move, before, after, viewer)
        worlds = {
            world
            for was in worlds
            for other in _lookalikes(move, was, viewer, set(before.seats_in) - set(after.seats_in))
            if (world := _played(was, other))
            and (_plain(move, before) or _shown(other, was, world, viewer) == shown)
        }
        yield {tuple(player.role for player in world.players) for world in worlds}


def shares(deals):
    return [
        {role: count / len(deals) for role, count in Counter(roles).items()}
        for roles in zip(*deals, strict=True)
    ]


def _plain(move, before):
    return isinstance(move, Speak) and len(before.waiting) > 1


def _shown(move, before, after, viewer):
    # The doctor's own press is not in his view, though what it spent is.
    mine = replace(knowledge(after, viewer), self_saved=None)
    return tuple(seen_of(move, before, after, viewer)), mine, after.phase, after.waiting


def _played(game, move):
    try:
        return play(game, move)
    except IllegalMove:
        return None


def _lookalikes(move, game, viewer, left):
    match move:
        case Talk(seat, guest, arm, claim):
            arms = [arm] if viewer in (seat, guest) else [False, True]
            return [Talk(seat, guest, each, claim if viewer == seat else None) for each in arms]
        case Shoot(seat, target):
            guesses = None, game.holder(Trait.SAVES).seat
            return [Shoot(seat, target, guess, save) for guess in guesses for save in (False, True)]
        case Vote():
            tops = left or {game.holder(Trait.HUNTED).seat}
            others = {top: tuple(seat for seat in game.seats_in if seat != top) for top in tops}
            return [Vote(), Vote(tuple(others.items()))]
        case Guess() if game.player(viewer).role != "reinhart":
            return [Guess(), *(Guess(seat, game.player(seat).role) for seat in left)]
    return [move]
