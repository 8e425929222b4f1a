"""Each table has its own Ali: who is who in another box's games."""

import shutil
from itertools import count

import pytest

from companion.league import Choices, entry_for, open_league
from tests.support.night import seat
from tests.support.store import add, called, finish_game, results, seated, who
from tests.support.table import Night, refusal

either_file = pytest.mark.parametrize("carry", ["identities", "names"], indirect=True)
_minutes = count()


def game(table="", **seats):
    """Only these seats have a name. Seats 4 to 8 win."""
    names = ["" if name.startswith("Guest") else name for name in seated(**seats)]
    hour, minute = divmod(next(_minutes), 60)
    return called(names, table=table, played=f"2026-03-01T{hour:02}:{minute:02}")


def questions(league, entries):
    return {one.name: one.regulars for one in league.preview(entries).newcomers if one.regulars}


def answer(league, entries, **same_as):
    """Names that are left out are somebody else."""
    asked = league.preview(entries).newcomers
    return league.add(entries, Choices({one.key: same_as.get(one.name, "") for one in asked}))


@pytest.fixture
def two_alis(league, other, carry):
    """Ours has lost a game. Theirs has won one, and is Ali 2 here."""
    add(league, game(Ali=1))
    add(other, game("B", Ali=4, Mina=1))
    assert questions(league, carry(other)) == {"Ali": ("Ali",)}
    answer(league, carry(other))
    assert (results(league)["Ali"], results(league)["Ali 2"]) == ((1, 0), (1, 1))


@either_file
def test_a_namesake_is_asked_about_once(two_alis, league, other, carry):
    add(other, game("B", Ali=5, Mina=2))
    assert questions(league, carry(other)) == {}
    answer(league, carry(other))
    assert results(league) == {"Ali": (1, 0), "Ali 2": (2, 2), "Mina": (2, 0)}


def test_renaming_the_table_or_the_player_changes_nothing(two_alis, league, other, carry):
    other.rename(who(other, "Mina"), "Mina K")
    league.rename(who(league, "Ali 2"), "Ali Rezaei")
    add(other, game("Window", Ali=5, Mina_K=2))
    assert league.add(carry(other)).recognised == {"Ali": "Ali Rezaei", "Mina K": "Mina"}
    assert results(league) == {"Ali": (1, 0), "Ali Rezaei": (2, 2), "Mina": (2, 0)}


@pytest.mark.parametrize("carry", ["names"], indirect=True)
def test_a_renamed_table_of_the_first_release_is_asked_about(two_alis, league, other, carry):
    add(other, game("Window", Ali=5))
    assert questions(league, carry(other)) == {"Ali": ("Ali 2", "Ali")}
    league.add(carry(other))
    assert results(league)["Ali 2"] == (2, 2)


def test_a_third_box_with_the_same_table_name_has_its_own_ali(two_alis, league, carry, tmp_path):
    add(third := open_league(tmp_path / "third"), game("B", Ali=6))
    assert questions(league, carry(third)) == {"Ali": ("Ali",)}


@either_file
def test_a_forgotten_namesakes_next_game_does_not_go_to_ours(two_alis, league, other, carry):
    league.forget(who(league, "Ali 2"))
    add(other, game("B", Ali=5))
    league.add(carry(other))
    assert (results(league)["Ali"], results(league)["Ali 2"]) == ((1, 0), (1, 1))


def test_a_new_player_under_a_name_that_was_forgotten_there_is_asked_about(
    two_alis, league, other, carry
):
    other.forget(who(other, "Ali"))
    add(other, game("B", Ali=5))
    assert questions(league, carry(other)) == {"Ali": ("Ali",)}


def test_the_way_back_keeps_the_two_apart(two_alis, league, other, carry):
    other.add(carry(league))
    assert (results(other)["Ali"], results(other)["Ali 2"]) == ((1, 1), (1, 0))


def test_one_person_at_both_tables_is_asked_about_on_one_box_only(league, other, carry):
    add(league, game(Ali_Karimi=1))
    add(other, game("B", Ali=4))
    answer(league, carry(other), Ali="Ali Karimi")
    assert questions(other, carry(league)) == {}
    other.add(carry(league))
    assert (results(league), results(other)) == ({"Ali Karimi": (2, 1)}, {"Ali": (2, 1)})


def test_two_boxes_from_one_backup_do_not_mix_up_their_new_players(league, carry, tmp_path):
    add(league, game(Sara=1))
    (tmp_path / "twin").mkdir()
    league.copy_to(tmp_path / "twin/league.backup")
    add(twin := open_league(tmp_path / "twin"), game(Sara=2, Nima=4))
    add(league, game(Zubin=1))
    assert questions(league, carry(twin)) == {}
    league.add(carry(twin))
    assert results(league) == {"Sara": (2, 0), "Nima": (1, 1), "Zubin": (1, 0)}


def test_boxes_that_upgrade_keep_their_earlier_answers(league, other, carry):
    add(league, game(Ali=1))
    add(other, sheet := game("B", Ali=4))
    answer(league, [entry_for(sheet)])
    add(other, game("Window", Ali=5))
    assert questions(league, carry(other)) == {}
    league.add(carry(other))
    assert results(league) == {"Ali": (1, 0), "Ali 2": (2, 2)}


def test_a_number_is_in_the_names_own_digits_and_is_not_another_of_the_file(league, other, carry):
    add(league, game(علی=1))
    add(other, game("B", علی=4), game("B", علی_2=1))
    answer(league, carry(other))
    assert results(league) == {"علی": (1, 0), "علی ۳": (1, 1), "علی 2": (1, 0)}


@either_file
def test_a_split_takes_that_tables_later_games_with_it(league, other, carry):
    add(league, game(Ali=1))
    add(other, game("B", Ali=4))
    league.add(carry(other))
    for _ in range(2):
        league.split(who(league, "Ali"), [2], "Ali B")
    add(other, game("B", Ali=5))
    league.add(carry(other))
    assert results(league) == {"Ali": (1, 0), "Ali B": (2, 2)}
    league.merge(who(league, "Ali B"), who(league, "Ali"))
    assert results(league) == {"Ali": (3, 2)}


def test_a_player_who_was_split_there_is_asked_about(league, other, carry):
    add(other, game("B", Ali=4), game("B", Ali=1))
    league.add(carry(other))
    other.split(who(other, "Ali"), [2], "Ali Young")
    add(other, game("B", Ali_Young=2))
    assert questions(league, carry(other)) == {"Ali Young": ("Ali",)}


@pytest.mark.parametrize(
    ("moved", "name", "code"),
    [
        ([], "X", "bad_split"),
        ([1, 2], "X", "bad_split"),
        ([3], "X", "bad_split"),
        ([1], "sara", "name_taken"),
        ([1], "ali", "name_taken"),
        ([1], " ", "bad_name"),
    ],
)
def test_a_mistaken_split_changes_nothing(league, moved, name, code):
    add(league, game(Ali=1), game(Ali=4), game(Sara=1))
    assert refusal(league.split, who(league, "Ali"), moved, name) == code
    assert results(league) == {"Ali": (2, 1), "Sara": (1, 0)}


@pytest.mark.parametrize("by_command", [False, True])
def test_nothing_captures_a_name_that_is_in_a_running_game(store, other, carry, data, by_command):
    league = open_league(data) if by_command else store.league
    add(league, game(Reza=1, Old=2, Mina=3), game(Reza=2))
    league.rename(who(league, "Old"), "Sara")
    night = seat(Night(journal=store.journal), seated(Ali=4, Old=5)).deal()
    for name in ("Ali", "Old"):
        assert refusal(league.rename, who(league, "Reza"), name) == "name_seated"
        assert refusal(league.split, who(league, "Reza"), [1], name) == "name_seated"
    add(other, game("B", Ali=1), game("B", Old=1))
    entries = carry(other)
    [old] = [one for one in league.preview(entries).newcomers if one.name == "Old"]
    league.add(entries, Choices({old.key: ""}))
    assert "Guest 1" not in league.regulars.names
    night.console("call")
    night.console("next")
    now = results(league)
    assert [now[name] for name in ("Ali", "Ali 2", "Sara", "Old 2", "Reza")] == [
        *((1, 1), (1, 0), (2, 1), (1, 0), (2, 0))
    ]


def test_two_who_are_at_the_table_cannot_be_merged(store, league):
    add(league, game(Ali=1), game(Alireza=1))
    seat(Night(journal=store.journal), seated(Ali=1, Alireza=4)).deal()
    assert refusal(league.merge, who(league, "Ali"), who(league, "Alireza")) == "played_together"


def test_someone_at_the_table_may_be_the_other_boxs_player(store, league, other, carry):
    night = seat(Night(journal=store.journal), seated(Ali=4))
    add(other, game("B", Ali=1))
    answer(league, carry(other), Ali="Ali")
    finish_game(night)
    assert results(league)["Ali"] == (2, 1)


def test_an_upgraded_league_has_an_identity_of_its_own(carry, tmp_path, request):
    released = request.config.rootpath / "tests/fixtures/data-2"
    boxes = [open_league(shutil.copytree(released, tmp_path / name)) for name in "ab"]
    assert len({carry(box)[0].provenance.box for box in (*boxes, *boxes)}) == 2
    report = boxes[0].add(carry(boxes[1]))
    assert (report.number, report.differences, report.newcomers) == (None, [], [])
