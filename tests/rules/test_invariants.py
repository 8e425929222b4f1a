from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.editions import EDITIONS, Role
from companion.reading import BadInput, Field
from companion.rules import (
    HOUSE_CHOICES,
    Call,
    Expel,
    HouseRules,
    Shoot,
    Talk,
    legal_moves,
    read_move,
    replay,
    write_move,
)
from tests.support.rules import random_sheet

house_rules = st.builds(
    HouseRules,
    doctor_counts=st.booleans(),
    quiet_rounds=st.integers(0, 4),
    **{key: st.sampled_from(choices) for key, choices in HOUSE_CHOICES.items()},
)


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(house_rules, st.integers(8, 12), st.integers(0, 2**32))
def test_random_games_hold_the_invariants(edition, rules, players, seed):
    sheet = random_sheet(Random(seed), edition.house_rules(rules), players, edition)
    games = replay(sheet)
    fired, rounds, invitations = 0, {}, []
    for move, before, game in zip(sheet.moves, games, games[1:], strict=False):
        fired += isinstance(move, Shoot)
        assert fired + game.owner_guns + sum(p.armed for p in game.players) == 7
        assert game.owner_guns >= 0
        assert not any(p.armed for p in game.players if not p.in_game or p.role is Role.DOCTOR)
        for was, now in zip(before.players, game.players, strict=True):
            assert was.side in (None, now.side)
            assert now.in_game <= was.in_game
            assert now.vest <= was.vest
        rounds.setdefault(before.round, []).append(move)
        if isinstance(move, Talk):
            invitations.append((move.seat, rules.talks == "once_per_guest" and move.guest))
        # Not only the moderator: the players can always go on.
        can_play = any(not isinstance(legal, Expel | Call) for legal in legal_moves(game))
        assert can_play == (game.outcome is None)
    for moves in rounds.values():
        kinds = [type(move) for move in moves]
        turns = [m.seat for m in moves if hasattr(m, "seat") and not isinstance(m, Expel | Call)]
        assert max(kinds.count(Talk), kinds.count(Shoot)) <= 2
        assert len(turns) == len(set(turns))
    assert len(invitations) == len(set(invitations))
    assert games[-1].outcome
    assert replay(sheet) == games


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_every_move_is_read_back_as_written_and_an_unknown_one_is_an_error(edition):
    for move in random_sheet(Random(3), edition=edition).moves:
        assert read_move(Field(write_move(move)), edition) == move
    with pytest.raises(BadInput, match="'bribe' is not known"):
        read_move(Field({"move": "bribe"}), edition)
