from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from msgspec.structs import astuple, replace

from companion.rules import Call, Expel, HouseRules, Shoot, Talk, Vote, replay
from companion.table import Refused
from tests.support.store import (
    NAMES,
    add,
    balance,
    called,
    contents,
    finish_game,
    recent,
    records,
    results,
    season,
    seated,
    sheet_of,
    who,
)
from tests.support.table import Night

OTHERS = tuple(seated())


def row_of(league, name):
    return next(row for row in records(league) if row["name"] == name)


def test_a_customer_shares_the_result_of_the_side_he_joined(league):
    add(league, sheet_of(Talk(4, 9, True), Expel(5), Call()))
    kian, mina = row_of(league, "Kian"), row_of(league, "Mina")
    assert kian["sides"]["rescue"] == kian["roles"]["customer"] == {"games": 1, "wins": 1}
    assert mina["sides"]["none"] == {"games": 1, "wins": 0}
    assert results(league)["Javad"] == (1, 1), "a player who is out still wins with his side"
    assert results(league)["Arash"] == (1, 0)


def test_shots_and_votes_are_judged_by_the_sides_of_the_moment(league):
    first = Shoot(2, 4, save=True), Shoot(3, 9, save=True), Vote(((1, (2, 4, 9)), (9, (4,))))
    add(league, sheet_of(*first, Talk(4, 9, True), Vote(((1, (9,)),)), Call()))
    aims = {
        row["name"]: (row["shots_found"], row["shots"], row["votes_found"], row["votes"])
        for row in records(league)
    }
    assert aims["Bahar"] == (1, 1, 0, 1)
    assert aims["Pouya"] == (0, 1, 0, 0)
    assert aims["Taraneh"] == (0, 0, 1, 2)
    assert aims["Kian"] == (0, 0, 1, 1)


def test_the_standings_are_the_sum_of_the_games(league):
    sheets, expected = list(season(12, regulars=15)), {}
    add(league, *sheets)
    for sheet in sheets:
        game = replay(sheet)[-1]
        for name, player in zip(sheet.names, game.players, strict=True):
            games, wins = expected.get(name, (0, 0))
            expected[name] = (games + 1, wins + (player.side == game.outcome.winner))
    assert results(league) == expected
    assert [sheet for _, sheet in league.sheets()] == sheets


def test_tonight_is_one_evening_and_abandoned_or_bot_games_do_not_count(store, league):
    night = finish_game(Night(journal=store.journal).seat_all())
    add(league, called())
    night.console("new_evening")
    assert results(league, 2) == {}
    finish_game(finish_game(night.seat_all())).deal().console("abandon")
    night.console("clear_seat", seat=10)
    night.box("seat_bot", seat=10)
    finish_game(night)
    assert [results(league, evening)["Player 4"] for evening in (1, 2, None)] == [
        (1, 1),
        (2, 2),
        (3, 3),
    ]
    assert (balance(league, 2)[0].wins["rescue"], len(recent(league, 2)), len(recent(league))) == (
        2,
        2,
        4,
    )


def test_a_game_is_kept_out_until_its_story_is_revealed(store, league):
    night = Night(journal=store.journal).seat_all().deal()
    night.console("call")
    assert recent(league) == []
    night.console("next")
    assert recent(league)[0].winners == [f"Player {seat}" for seat in range(4, 9)]


def test_unnamed_seats_count_for_nobody_but_the_game_counts(league):
    add(league, called(["", *NAMES[1:]]), sheet_of(Expel(1), Call(), names=()))
    assert set(results(league)) == set(NAMES[1:])
    assert sum(balance(league)[0].wins.values()) == 2


def test_sides_are_counted_for_each_set_of_house_rules(league):
    add(league, called(), sheet_of(Expel(4), Expel(5), Call()))
    add(league, called(rules=HouseRules(opener="fixed")))
    assert list(map(astuple, balance(league))) == [
        ("classic", {}, 10, {"gestapo": 1, "rescue": 1}),
        ("classic", {"opener": "fixed"}, 10, {"gestapo": 0, "rescue": 1}),
    ]


def test_spellings_are_one_player_and_regulars_come_latest_first(league):
    add(league, called(), called(["علي", "ARASH", *OTHERS[2:]]))
    assert (results(league)["علی"], results(league)["Arash"]) == ((2, 1), (2, 0))
    assert league.regulars.names[:3] == ("Arash", "علی", "Guest 3")


def test_the_same_game_counts_once_however_it_is_written(league):
    vote = Vote(((3, (1, 4)),))
    sheet = sheet_of(Talk(2, 7, claim="doctor"), vote, Call(), played="2026-03-21T20:00")
    other_hand = sheet_of(Talk(2, 7), Vote(((2, ()), (3, (4, 1)))), Call())
    respelt = replace(sheet, played=None, names=tuple(name.upper() for name in NAMES))
    in_another_script = replace(sheet, names=("آرش", *NAMES[1:]))
    assert add(league, sheet, sheet, other_hand, respelt, in_another_script) == [True] + [False] * 4
    assert add(league, replace(other_hand, names=OTHERS)) == [True]


def test_a_game_played_here_is_known_when_its_sheet_is_imported(store, league):
    night = finish_game(Night(journal=store.journal).seat_all())
    assert add(league, night.evening.dealt.sheet) == [False]


def test_merging_joins_the_past_and_the_future(league):
    first = called(seated(Ali=4))
    add(league, first, called(seated(Alireza=1)))
    league.merge(who(league, "ali"), who(league, "Alireza"))
    assert add(league, first, called(seated(Alireza=4)), called(seated(Ali=5))) == [0, 0, 1]
    assert results(league)["Alireza"] == (3, 2)
    assert "Ali" not in [
        *league.regulars.names,
        *(n for _, sheet in league.sheets() for n in sheet.names),
    ]
    add(league, called(seated(Ali=2, Alireza=6)))
    assert (results(league)["Alireza"], results(league)["Ali"]) == ((4, 3), (1, 0))


def test_renaming_keeps_the_games_and_the_old_spelling(league):
    add(league, called())
    league.rename(who(league, "Arash"), " Arash  K ")
    exported = [sheet for _, sheet in league.sheets()]
    league.rename(who(league, "arash"), "'; DROP TABLE players; --")
    assert add(league, called(), *exported) == [False, False]
    assert results(league)["'; DROP TABLE players; --"] == (1, 0)


@pytest.mark.parametrize(
    ("change", "names", "code"),
    [
        ("merge", ("Arash", "Bahar"), "played_together"),
        ("rename", ("Arash", "bahar"), "name_taken"),
        ("rename", ("Arash", " \u200c "), "bad_name"),
        ("rename", ("Arash", "\u3164"), "bad_name"),
        ("rename", ("Arash", "x" * 41), "bad_name"),
    ],
)
def test_a_mistaken_change_is_refused_and_changes_nothing(league, change, names, code):
    add(league, called())
    before = records(league)
    other = who(league, names[1]) if change == "merge" else names[1]
    with pytest.raises(Refused) as refusal:
        getattr(league, change)(who(league, names[0]), other)
    assert (refusal.value.code, records(league)) == (code, before)


def test_a_forgotten_name_is_in_no_file_and_its_games_do_not_bring_it_back(league, data):
    sheets = [replace(sheet, names=("Zubin", *sheet.names[1:])) for sheet in season(12)]
    add(league, *sheets)
    league.rename(who(league, "Zubin"), "Zubin Mehr")
    assert sum(b"Zubin" in file for file in contents(data).values()) == 2
    league.forget(who(league, "zubin"))
    exported = [sheet for _, sheet in league.sheets()]
    assert {sheet.names[0] for sheet in exported} == {""}
    assert not any(add(league, *sheets, *exported))
    assert not any(b"zubin" in file.lower() for file in contents(data).values())
    assert sum(sum(row.wins.values()) for row in balance(league)) == 12


def test_threads_may_share_the_league_while_games_finish(store, league):
    night = Night(journal=store.journal).seat_all()
    with ThreadPoolExecutor(4) as pool:
        reads = [pool.submit(league.standings) for _ in range(12)]
        imports = [pool.submit(add, league, called()) for _ in range(4)]
        for _ in range(3):
            finish_game(night)
    assert not any(read.exception() for read in reads)
    assert sum(done.result()[0] for done in imports) == 1
    assert (results(league)["Player 1"], results(league)["Arash"]) == ((3, 0), (1, 0))


def test_games_keep_their_order_and_a_wrong_clock_gives_no_date(league):
    clocks = ["2024-03-20T23:30:00+03:30", "1970-01-01T00:02:00+00:00", "9999-12-31", None]
    add(league, *(replace(s, played=at) for s, at in zip(season(4), clocks, strict=True)))
    assert [game.day for game in recent(league)] == [None, None, None, date(2024, 3, 20)]
