"""A player is an identity, and no seat's result is dropped."""

from msgspec.structs import asdict, replace

from companion.rules import Call, Expel, Sanction, Shoot, Substitution, Vote
from tests.support.night import seat
from tests.support.store import (
    NAMES,
    add,
    called,
    contents,
    finish_game,
    results,
    seated,
    sheet_of,
    who,
)
from tests.support.table import Night


def tallies(league):
    return {row.name: row.tally for row in league.standings()}


def test_a_renamed_player_and_a_newcomer_with_his_old_name_both_keep_the_game(store, league):
    add(league, called(seated(Ali=4)))
    league.rename(who(league, "Ali"), "Ali Karimi")
    both = seated(Ali=1, Ali_Karimi=5)
    finish_game(seat(Night(journal=store.journal), both))
    assert (results(league)["Ali Karimi"], results(league)["Ali"]) == ((2, 2), (1, 0))
    assert list(league.game(2)[1].names) == both


def test_two_old_spellings_at_one_imported_table_are_two_people(league):
    add(league, called(seated(Ali=4)))
    for name in ("Alireza", "Mr A"):
        league.rename(who(league, "Ali"), name)
    sheet = called(seated(Ali=1, Alireza=5))
    assert add(league, sheet, sheet) == [True, False]
    assert (results(league)["Mr A"], results(league)["Alireza"]) == ((2, 1), (1, 1))
    assert all(league.game(2)[1].names)


def test_a_merge_is_undone_with_the_games_played_since(league):
    add(league, called(seated(Ali=4)), called(seated(Alireza=1)), called(seated(A=5)))
    a, ali, alireza = (who(league, name) for name in ("A", "Ali", "Alireza"))
    league.merge(a, ali)
    league.merge(ali, alireza)
    add(league, called(seated(Ali=2)), called(seated(Alireza=6)))
    assert results(league)["Alireza"] == (5, 3)
    for _ in range(2):
        league.unmerge(ali)
        assert (results(league)["Ali"], results(league)["Alireza"]) == ((3, 2), (2, 1))
    league.unmerge(a)
    assert (results(league)["Ali"], results(league)["A"]) == ((2, 1), (1, 1))


def test_undoing_a_merge_does_not_take_a_name_from_its_new_bearer(league):
    add(league, called(seated(Ali=4)), called(seated(Alireza=1)))
    ali = who(league, "Ali")
    league.merge(ali, who(league, "Alireza"))
    add(league, called(seated(Ali=1, Alireza=2)))
    league.unmerge(ali)
    assert [results(league)[name] for name in ("Ali", "Ali 2", "Alireza")] == [
        (1, 0),
        (1, 1),
        (2, 0),
    ]


def test_forgetting_takes_the_merged_names_too(league, data):
    add(league, called(seated(Zubin=4)), called(seated(Zuzu=1)))
    league.merge(who(league, "Zuzu"), who(league, "Zubin"))
    league.forget(who(league, "Zubin"))
    assert not any(b"zuzu" in file.lower() for file in contents(data).values())


def test_each_holder_of_a_seat_is_credited_with_their_own_moves(league, data):
    sheet = sheet_of(Shoot(2, 4, save=True), Vote(((5, (2,)),)), Expel(2), Call(), best=2)
    shot = next(n for n, move in enumerate(sheet.moves, 1) if isinstance(move, Shoot))
    sheet = replace(
        sheet, substitutions=(Substitution(2, shot, "Zubin"),), warnings=(Sanction(3, 2),)
    )
    add(league, sheet)
    first, second = (asdict(tallies(league)[name]) for name in ("Zubin", "Bahar"))
    assert {key for key, count in first.items() if count} == {
        *("games", "shots", "shots_found", "warnings")
    }
    assert {key for key, count in second.items() if count} == {
        *("games", "votes", "votes_found", "expulsions", "best")
    }
    assert league.game(1)[1] == sheet
    league.forget(who(league, "Zubin"))
    assert league.game(1)[1].substitutions[0].was == ""
    assert not any(b"Zubin" in file for file in contents(data).values())


def test_a_player_who_leaves_and_comes_back_has_played_one_game(league):
    changes = (Substitution(4, 0, "Taraneh"), Substitution(4, 0, "Zubin"))
    add(league, sheet := called(substitutions=changes))
    assert (results(league)["Taraneh"], results(league)["Zubin"]) == ((1, 1), (1, 1))
    assert (len(results(league)), league.game(1)[1]) == (len(NAMES) + 1, sheet)


def test_a_spelling_leads_to_the_present_name_without_the_file(league, data):
    add(league, called())
    league.rename(who(league, "علی"), "علی کریمی")
    (data / "league.db").unlink()
    known = [league.regulars.known_as(name) for name in ("علي", "ЅARA", "Nobody", "")]
    assert known == ["علی کریمی", "Sara", None, None]
