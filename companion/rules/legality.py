"""Which moves may be made."""

from collections.abc import Iterator
from typing import assert_never

from msgspec import Struct

from .facts import Phase
from .game import SHOTS_A_ROUND, TALKS_A_ROUND, Game, Move, OwnMove
from .moves import Call, Expel, IllegalMove, Shoot, Speak, Talk, Vote
from .roles import Trait


class Gift(Struct, frozen=True):
    giver: int
    receiver: int


def gun_can_pass(game: Game, giver: int, receiver: int) -> bool:
    return game.owner_guns > 0 and game.edition.may_arm(game.player(giver), game.player(receiver))


def gift(game: Game, talk: Talk) -> Gift | None:
    """Who gives the gun to whom, in a talk that is about to be played. None if no gun passes."""
    ways = (Gift(talk.seat, talk.guest), Gift(talk.guest, talk.seat)) if talk.arm else ()
    return next((way for way in ways if gun_can_pass(game, way.giver, way.receiver)), None)


def answer_given(game: Game, guest: int, picked: str) -> str:
    """What the inviter hears: the guest's pick if he may lie, and otherwise the truth."""
    return picked if game.has(guest, Trait.LIES) else game.edition.identity(game.player(guest))


def has_invitation(game: Game, seat: int, guest: int) -> bool:
    """Whether `seat` may still invite `guest`, in this round or a later one."""
    guests = [talk.guest for _, talk in game.talks if talk.seat == seat]
    return guest not in guests if game.rules.talks == "once_per_guest" else not guests


def check(game: Game, move: Move) -> None:
    """Raise IllegalMove, naming the rule, unless the move may be made now."""
    if game.outcome:
        raise IllegalMove("game_over")
    match move:
        case Speak():
            _check_turn(game, move.seat)
        case Talk():
            _check_talk(game, move)
        case Shoot():
            _check_shot(game, move)
        case Vote():
            _check_vote(game, move)
        case Expel():
            _check_in_game(game, move.seat)
        case OwnMove():
            move.check(game)
        case Call():
            for seat in (move.seat, move.target):
                if seat is not None:
                    _check_seat(game, seat)
        case _:
            assert_never(move)


def legal_moves(game: Game) -> Iterator[Move]:
    """Every legal move. One empty Vote stands for all ballots, and talks carry no claim."""
    return (move for move in _conceivable_moves(game) if _is_legal(game, move))


def _conceivable_moves(game: Game) -> Iterator[Move]:
    seats = game.seats_in
    if seat := game.turn:
        yield Speak(seat)
        for other in seats:
            yield from (Talk(seat, other, arm) for arm in (False, True))
            for guess in (None, *seats):
                yield from (Shoot(seat, other, guess, save) for save in (False, True))
    for kind in game.edition.moves:
        if issubclass(kind, OwnMove):
            yield from kind.conceivable(game)
    yield Vote()
    yield from map(Expel, seats)
    yield Call()


def _is_legal(game: Game, move: Move) -> bool:
    try:
        check(game, move)
    except IllegalMove:
        return False
    return True


def broken(game: Game, rule: str) -> IllegalMove:
    """A rule in the words of this game's edition."""
    return IllegalMove(rule, book=game.edition.rulebook)


def _check_seat(game: Game, seat: int) -> None:
    if seat not in game.seats:
        raise IllegalMove("no_such_seat", f"seat {seat}")


def check_phase(game: Game, phase: str, rule: str) -> None:
    if game.phase != phase:
        raise broken(game, rule if game.phase is Phase.TURNS else f"{game.phase}_due")


def _check_in_game(game: Game, seat: int) -> None:
    _check_seat(game, seat)
    if not game.player(seat).in_game:
        raise IllegalMove("player_out", f"seat {seat}")


def check_other(game: Game, seat: int, other: int) -> None:
    _check_in_game(game, other)
    if other == seat:
        raise IllegalMove("oneself", f"seat {seat}")


def _check_turn(game: Game, seat: int) -> None:
    _check_in_game(game, seat)
    if game.phase is not Phase.TURNS:
        raise broken(game, f"{game.phase}_due")
    if seat != game.waiting[0]:
        raise IllegalMove("not_your_turn", f"seat {game.waiting[0]} is next, not seat {seat}")


def _check_talk(game: Game, talk: Talk) -> None:
    _check_turn(game, talk.seat)
    if game.round == 1:
        raise IllegalMove("first_round")
    check_other(game, talk.seat, talk.guest)
    if len(game.round_talks) >= TALKS_A_ROUND:
        raise IllegalMove("talk_limit")
    if not has_invitation(game, talk.seat, talk.guest):
        raise IllegalMove("guest_spent" if game.rules.talks == "once_per_guest" else "invite_spent")
    if talk.claim and talk.claim != answer_given(game, talk.guest, talk.claim):
        raise broken(game, "false_claim")
    if talk.arm and not gift(game, talk):
        raise broken(game, "cannot_arm" if game.owner_guns else "owner_empty")


def _check_shot(game: Game, shot: Shoot) -> None:
    _check_turn(game, shot.seat)
    if game.round == 1:
        raise IllegalMove("first_round")
    check_other(game, shot.seat, shot.target)
    if game.shots >= SHOTS_A_ROUND:
        raise IllegalMove("shot_limit")
    if shot.target in game.partners(shot.seat):
        raise IllegalMove("talk_partner", f"seats {shot.seat} and {shot.target}")
    if shot.guess is not None:
        check_other(game, shot.target, shot.guess)
    # Last, so that every refusal above rests on public facts alone.
    if not game.player(shot.seat).armed:
        raise IllegalMove("no_gun", f"seat {shot.seat}")


def _check_vote(game: Game, vote: Vote) -> None:
    check_phase(game, Phase.VOTE, "first_round" if game.round == 1 else "vote_early")
    if len(dict(vote.yes)) < len(vote.yes):
        raise IllegalMove("double_vote", "a candidate is listed twice")
    for candidate, voters in vote.yes:
        _check_in_game(game, candidate)
        for voter in voters:
            check_other(game, candidate, voter)
        if len(set(voters)) < len(voters):
            raise IllegalMove("double_vote", f"on seat {candidate}")
