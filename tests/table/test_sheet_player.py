"""`replay --narrate`: the table hears the public course of a game, and nothing else."""

from random import Random

import pytest
from msgspec import structs
from msgspec.structs import replace

from companion.cli.printing.narrate import narrate
from companion.editions import CLASSIC, EDITION_STEPS
from companion.rules import (
    Expel,
    HouseRules,
    IllegalMove,
    Sheet,
    Shoot,
    Talk,
    Vote,
    new_game,
    play,
    replay,
)
from companion.table import FakeClock, SheetPlayer
from tests.support.rules import random_sheet
from tests.support.table import KeyNarrator


def heard(game):
    announced = [sorted(told.identities) for told in game.announced]
    return game.seats_in, announced, game.outcome


def with_other_secrets(move, game, chance):
    seats = game.seats_in
    match move:
        case Talk():
            return structs.replace(
                move,
                arm=chance.random() < 0.5,
                claim=chance.choice([None, *game.edition.identities]),
            )
        case Shoot():
            return structs.replace(
                move, guess=chance.choice([None, *seats]), save=chance.random() < 0.5
            )
        case Vote():
            candidate = chance.choice(seats)
            return Vote(((candidate, tuple(s for s in seats if chance.random() < 0.5)),))
    return move


def twin_move(move, game, goal, chance):
    for _ in range(200 if isinstance(move, Talk | Shoot | Vote) else 1):
        other = with_other_secrets(move, game, chance)
        try:
            if heard(play(game, other)) == heard(goal):
                return other
        except IllegalMove:
            continue
    return None


def simulator(sheet, chance):
    """The longest unfinished game found with another deal and the same public course."""
    best, goals = Sheet(CLASSIC, sheet.roles), replay(sheet)[1:-1]
    for _ in range(15):
        roles = tuple(chance.sample(sheet.roles, len(sheet.roles)))
        game, moves = new_game(CLASSIC, roles, sheet.rules), []
        for move, goal in zip(sheet.moves, goals, strict=False):
            if not (other := twin_move(move, game, goal, chance)):
                break
            moves.append(other)
            game = play(game, other)
        if len(moves) > len(best.moves):
            best = replace(sheet, roles=roles, moves=tuple(moves))
    return best


@pytest.mark.parametrize("lang", ["fa", "en"])
def test_sheets_that_differ_only_in_secrets_print_the_same_bytes(lang):
    differed = set()
    for seed in range(8):
        chance = Random(f"{lang}{seed}")
        sheet = random_sheet(chance)
        other = simulator(sheet, chance)
        sheet = replace(sheet, moves=sheet.moves[: len(other.moves)])
        assert other.roles != sheet.roles
        assert narrate(sheet, lang) == narrate(other, lang)
        differed |= {type(a) for a, b in zip(sheet.moves, other.moves, strict=True) if a != b}
    assert differed == {Talk, Shoot, Vote}


def test_a_different_public_course_prints_differently():
    sheet = Sheet(CLASSIC, random_sheet(Random(1)).roles, (Expel(3),))
    assert narrate(sheet, "en") != narrate(replace(sheet, moves=(Expel(4),)), "en")


@pytest.mark.parametrize("seed", range(8))
def test_the_table_plays_through_the_sheets_own_states(seed):
    sheet = random_sheet(Random(seed), HouseRules(reveal="by_name", opener="fixed"))
    player = SheetPlayer(sheet, EDITION_STEPS, KeyNarrator(), FakeClock(), "en")
    player.play()
    evening = player.table.evening
    assert evening.step.kind == "over"
    assert list(evening.play.games) == replay(sheet)
