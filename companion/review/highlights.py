"""The whole table's review: everyone's own game, three moments, and a best player."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from companion.rules import SHOT, VOTE, Expel, Game, Sheet, Side, endings, replay

from .own_game import Decision, OwnGame, own_game

SHOT_WEIGHT = 2  # where all of a player's choices in one vote weigh 1
LUCKY = 0.5  # a hit is luck if it was at most this likely


class TurningPoint(Struct, frozen=True):
    moves: int  # how many had been made once it was
    took_lead: bool  # or else the winners led all along, and this taught them most


class Review(Struct, frozen=True):
    own_games: Mapping[int, OwnGame]
    turning_point: TurningPoint | None
    best_deduction: Decision | None
    luckiest_shot: Decision | None
    best_player: int | None


def review(sheet: Sheet) -> Review:
    """Of a game that is over. Seats are counted as in the sheet."""
    games = replay(sheet)
    own = {seat: own_game(games, sheet.moves, seat) for seat in games[0].seats}
    # The odds are of roles as dealt, so they say nothing of the side that a customer has joined.
    hits = [
        decision
        for game in own.values()
        for decision in game.decisions
        if decision.result == 1 and games[0].player(decision.target).side
    ]

    def worked_out(hit: Decision) -> float:
        assert hit.target_side
        return hit.enemy_chance - own[hit.seat].unaided.shares[hit.target][hit.target_side]

    deduced = (hit for hit in hits if hit.enemy_chance > LUCKY and worked_out(hit) > 0)
    lucky = (hit for hit in hits if hit.kind == SHOT and hit.enemy_chance <= LUCKY)
    return Review(
        own,
        _turning_point(games, own),
        max(deduced, key=lambda hit: (worked_out(hit), -hit.moves), default=None),
        min(lucky, key=lambda hit: hit.enemy_chance, default=None),
        _best_player(sheet, games[-1], own),
    )


def _turning_point(games: Sequence[Game], own: Mapping[int, OwnGame]) -> TurningPoint | None:
    assert games[-1].outcome
    winner = games[-1].outcome.winner
    behind = [
        done for done, game in enumerate(games[:-1]) if endings.head_count(game) is not winner
    ]
    if behind:
        return TurningPoint(behind[-1] + 1, took_lead=True)
    taught = _taught(games, own, winner)
    most = max(taught, key=lambda moves: taught[moves], default=None)
    return TurningPoint(most, took_lead=False) if most and taught[most] > 0 else None


def _taught(games: Sequence[Game], own: Mapping[int, OwnGame], side: Side) -> dict[int, float]:
    """How far each move after round 1 raised this side's odds on the enemies still in the game."""
    taught: dict[int, float] = {}
    for seat, game in own.items():
        for was, now in zip(game.moments, game.moments[1:], strict=False):
            playing = games[now.moves].seats_in
            if now.cause.round > 1 and seat in playing and games[0].player(seat).side is side:
                enemies = (s for s in playing if games[0].player(s).side is side.other)
                gain = sum(now.shares[s][side.other] - was.shares[s][side.other] for s in enemies)
                taught[now.moves] = taught.get(now.moves, 0) + gain
    return taught


def _best_player(sheet: Sheet, end: Game, own: Mapping[int, OwnGame]) -> int | None:
    assert end.outcome
    expelled = {move.seat for move in sheet.moves if isinstance(move, Expel)}
    scores = {
        player.seat: _score(own[player.seat])
        for player in end.players
        if player.side is end.outcome.winner and player.seat not in expelled
    }
    best = max(scores, key=lambda seat: scores[seat], default=None)
    return best if best and scores[best] > 0 else None


def _score(game: OwnGame) -> float:
    """Half for how sound each choice was, and half for how it turned out."""
    ticks = Counter(decision.moves for decision in game.decisions)
    return sum(
        (decision.edge + decision.result)
        * (1 / ticks[decision.moves] if decision.kind == VOTE else SHOT_WEIGHT)
        for decision in game.decisions
    )
