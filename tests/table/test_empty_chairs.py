"""A deal to whoever is seated. Nobody changes chair, card, pad or number."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from companion.cli.printing.story_text import story_lines
from companion.editions import EDITION_STEPS, EDITIONS
from companion.reading import BadInput, Field
from companion.rules import (
    Sheet,
    as_written,
    games_at_chairs,
    legal_moves,
    play,
    replay,
    sheet_text,
    summary,
)
from companion.store.sheets import read_game
from companion.table import FakeClock, SheetPlayer
from tests.support.devices import WiredNight
from tests.support.table import KeyNarrator, Night, refusal

CHAIRS = (1, 2, 4, 5, 6, 8, 9, 10)


def eight_of_ten():
    night = Night().seat_all()
    return night, night.console("deal", seats=list(CHAIRS))


def test_everyone_keeps_their_number_and_the_empty_chairs_are_passed_over():
    night, dealt = eight_of_ten()
    assert dealt
    assert "house_players" in night.narrator.heard
    assert night.table.snapshot.permits.viewer("phone-10", "seat") == 10
    assert night.table.snapshot.permits.viewer("phone-3", "seat") is None
    assert [seat["seat"] for seat in night.public["seats"] if not seat["in"]] == [3, 7]
    night.console("next")
    night.to_round_two()
    called = [int(line.split()[1]) for line in night.narrator.heard if "turn_first" in line]
    assert tuple(called) == CHAIRS
    assert refusal(night.player, 2, "invite", guest=3) == "no_such_seat"
    assert refusal(night.console, "expel", seat=7) == "no_such_seat"


def test_a_game_with_gaps_outlasts_a_power_cut_and_its_sheet_has_none():
    night, _ = eight_of_ten()
    night.console("next")
    night.to_round_two().shoot(9, guess=10)
    night.console("move_seat", seat=10, name="Newcomer")
    night.console("seat_substitute", seat=10)
    game = night.game
    night.boot()
    assert night.game == game
    (shot,) = night.public["game"]["history"]
    assert (shot["seat"], shot["other"], shot["left"]) == (2, 9, [9])
    night.console("call")
    written = json.loads(sheet_text(night.evening.dealt.sheet))
    assert written["chairs"] == list(CHAIRS)
    assert written["moves"][8] == {"move": "shoot", "seat": 2, "at": 7, "guess": 8, "save": False}
    assert written["names"][6:] == ["Player 9", "Newcomer"]
    assert written["substitutions"] == [{"seat": 8, "after": 9, "was": "Player 10"}]
    sheet, _ = read_game(Field(written))
    story = "\n".join(story_lines(replace(sheet, names=(), substitutions=()), "en"))
    assert "Seat 9" in story
    assert "Seat 7" not in story
    narrator = KeyNarrator()
    SheetPlayer(sheet, EDITION_STEPS, narrator, FakeClock(), "en").play()
    assert "leaves 9" in narrator.heard


def test_a_latecomer_takes_the_empty_chair_with_its_own_card_for_the_next_game():
    night, _ = eight_of_ten()
    card = night.evening.access.cards[2]
    assert refusal(night.visitor, "late", "claim", card=card) == "game_running"
    night.console("call")
    night.console("next")
    night.visitor("late", "claim", card=card)
    night.console("deal", seats=[*CHAIRS, 3], confirm=True)
    assert night.game.seats == (1, 2, 3, 4, 5, 6, 8, 9, 10)


def test_pads_type_the_numbers_on_the_chairs():
    night = WiredNight("numpads").sit_down()
    night.console("deal", seats=list(CHAIRS))
    night.console("next")
    night.to_round_two()
    night.by_pad(3, "finish")
    night.by_pad(2, "invite", guest=10)
    assert (night.step.seat, night.step.other) == (2, 10)


def test_the_button_names_the_empty_chairs_and_deals_at_the_second_press():
    night = Night().seat_all()
    for seat in (3, 7):
        night.player(seat, "leave")
    assert not night.box("next")
    assert night.narrator.heard[-3:] == ["seat_empty 3", "seat_empty 7", "deal_seated"]
    assert night.box("next")
    assert night.game.seats == CHAIRS


def test_seven_are_too_few_and_nobody_loses_a_seat_over_it():
    night = Night().seat_all()
    assert refusal(night.console, "deal", seats=[*CHAIRS[:7], 1]) == "too_few"
    assert all(seat["confirmed"] for seat in night.public["seats"])


@pytest.mark.parametrize("edition", EDITIONS.values())
@pytest.mark.parametrize("seed", range(5))
def test_the_sheet_replays_to_the_game_that_was_played(edition, seed):
    chance = Random(seed)
    chairs = tuple(sorted(chance.sample(range(1, 13), 9)))
    sheet = Sheet(edition, tuple(chance.sample(edition.roles(9), 9)), chairs=chairs)
    (game,) = games_at_chairs(sheet)
    while not game.outcome:
        moves = list(legal_moves(game))
        move = chance.choice([m for m in moves if type(m).__name__ not in ("Call", "Expel")])
        game = play(game, move)
        sheet = replace(sheet, moves=(*sheet.moves, as_written(sheet, move)))
    assert games_at_chairs(sheet)[-1] == game
    replayed = summary(replay(sheet)[-1])
    for seat in replayed["seats"]:
        seat["seat"] = sheet.chair(seat["seat"])
    assert replayed == summary(game)


@pytest.mark.parametrize("chairs", [[1, 2, 3], [2, 1, 3, 4, 5, 6, 7, 8], [1, 1, 3, 4, 5, 6, 7, 8]])
def test_a_sheet_with_impossible_chairs_is_refused(chairs):
    written = {"format": 1, "roles": list(EDITIONS["classic"].roles(8)), "moves": []}
    with pytest.raises(BadInput, match="chairs: expected 8 different numbers"):
        read_game(Field(written | {"chairs": chairs}))
