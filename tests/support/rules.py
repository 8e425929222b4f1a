"""Games to test the rules with. The seats are those of tests.support.table.ROLES."""

from companion.editions import CLASSIC
from companion.editions.reinhart import Choose, Guess
from companion.rules import (
    Call,
    Expel,
    HouseRules,
    Sheet,
    Shoot,
    Speak,
    Talk,
    Vote,
    legal_moves,
    move_name,
    new_game,
    play,
)

KESSLER, AGENT, AGENT_2, CURTIS, RESCUER, RESCUER_2, DOCTOR, PILOT, CUSTOMER, CUSTOMER_2 = range(
    1, 11
)


def round_two(players=10, edition=CLASSIC, **rules):
    game = new_game(edition, edition.roles(players), HouseRules(**rules))
    while game.round == 1:
        game = play(game, Speak(game.turn))
    return game


def to_vote(game):
    """To the end of this round's turns."""
    number = game.round
    while game.turn and game.round == number:
        game = play(game, Speak(game.turn))
    return game


def to_turn(game, seat):
    """Everyone speaks, and votes expel nobody, until it is this seat's turn."""
    while game.turn != seat:
        game = play(game, idle_move(game))
    return game


def idle_move(game):
    return Speak(game.turn) if game.turn else Guess() if game.phase == "guess" else Vote()


def after(game, *moves):
    """Play these, with speeches in between."""
    for move in moves:
        if isinstance(move, Vote | Guess):
            while game.phase != move_name(move) and not game.outcome:
                game = play(game, idle_move(game))
        elif isinstance(move, Talk | Shoot):
            game = to_turn(game, move.seat)
        game = play(game, move)
    return game


def without(game, *seats):
    return after(game, *map(Expel, seats))


def random_move(game, chance):
    """A legal move, picked so that games are long enough to be worth testing."""
    kinds = {}
    for move in legal_moves(game):
        kinds.setdefault(type(move), []).append(move)
    weights = {
        Speak: 60,
        Talk: 20,
        Shoot: 12,
        Vote: 90,
        Guess: 90,
        Choose: 30,
        Expel: 1.5,
        Call: 0.2,
    }
    kind = chance.choices(list(kinds), [weights[kind] for kind in kinds])[0]
    if kind is Vote:
        seats = game.seats_in
        return Vote(
            tuple(
                (candidate, voters)
                for candidate in sorted(chance.sample(seats, 2))
                if (voters := tuple(s for s in seats if s != candidate and chance.random() < 0.5))
            )
        )
    if kind is Guess and chance.random() < 0.4:
        return Guess()
    arming = [move for move in kinds[kind] if kind is Talk and move.arm]
    return chance.choice(arming if arming and chance.random() < 0.6 else kinds[kind])


def random_sheet(chance, rules=None, players=None, edition=CLASSIC):
    roles = list(edition.roles(players or chance.randint(8, 12)))
    chance.shuffle(roles)
    game, moves = new_game(edition, roles, rules), []
    while not game.outcome:
        moves.append(random_move(game, chance))
        game = play(game, moves[-1])
    return Sheet(edition, tuple(roles), tuple(moves), game.rules)
