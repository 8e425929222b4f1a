import json
from random import Random

import pytest
from msgspec.structs import replace

from companion.editions import Role
from companion.reading import BadInput, parse_json, read_json
from companion.rules import HouseRules, Shoot, Talk, Undo, Vote, sheet_text, write_sheet
from companion.store.sheets import BadMove, read_game, read_sheet
from tests.support.store import NAMES, season, sheet_of

SHEET = sheet_of(
    Talk(2, 1, claim=Role.PILOT),
    Shoot(3, 5, guess=7, save=True),
    Vote(((3, (1, 4, 5, 6, 7)),)),
    rules=HouseRules(quiet_rounds=5, doctor_counts=False),
    undone=(Undo(11, "shoot"),),
    played="2026-03-21T20:00:00+03:30",
)
TALK, SHOT, VOTE = 11, 12, 21


def read(data):
    return read_game(parse_json(data if isinstance(data, bytes) else json.dumps(data).encode()))[0]


def fault(data):
    with pytest.raises(BadInput) as raised:
        read(data)
    return raised.value


def with_moves(changes):
    written = write_sheet(SHEET)
    for number, move in changes.items():
        written["moves"][number - 1] = move
    return written


def test_what_is_written_reads_back(tmp_path):
    for sheet in [SHEET, replace(SHEET, names=(), bots=True), *season(5)]:
        (tmp_path / "game.json").write_text(sheet_text(sheet), "utf-8")
        assert read_sheet(tmp_path / "game.json") == sheet


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace('"move": "shoot"', '" Move": "SHOOT "').encode(),
        lambda text: text.replace('"at": 5', '"at": "5"').replace("true", '"True"').encode(),
        lambda text: text.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")).encode(),
        lambda text: text.replace('"Arash"', '"  Arash\\n"').encode(),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(saved, tmp_path):
    (tmp_path / "game.json").write_bytes(saved(sheet_text(SHEET)))
    assert read_game(read_json(tmp_path / "game.json"))[0] == SHEET


def test_optional_keys_may_be_left_out_or_null():
    shot = {"move": "shoot", "seat": 3, "at": 1, "guess": None}
    written = with_moves({SHOT: shot}) | {"rules": None, "names": [None, *NAMES[1:]]}
    sheet = read(written)
    assert (sheet.moves[SHOT - 1], sheet.rules, sheet.names[0]) == (Shoot(3, 1), HouseRules(), "")


@pytest.mark.parametrize(
    ("number", "move", "cause"),
    [
        (1, "speak", "expected a table"),
        (1, {"seat": 1}, '"move" is missing'),
        (1, {"move": ["speak"], "seat": 1}, "expected one of speak"),
        (1, {"move": "speek", "seat": 1}, 'did you mean "speak"'),
        (1, {"mvoe": "speak", "seat": 1}, 'did you mean "move"'),
        (1, {"move": "speak", "seat": True}, "expected a whole number"),
        (1, {"move": "speak", "seat": 1, "at": 2}, "unknown key"),
        (2, {"move": "speak", "seat": 3}, "seat 2 is next"),
        (2, {"move": "expel", "seat": 0}, "no such seat"),
        (TALK, {"move": "talk", "seat": 2}, '"with" is missing'),
        (TALK, {"move": "talk", "seat": 2, "with": 7, "arm": True}, "a gun passes only"),
        (TALK, {"move": "talk", "seat": 2, "with": 7, "claim": "pilot"}, "only Kessler"),
        (SHOT, {"move": "shoot", "seat": 3, "at": 5, "gues": 7}, 'did you mean "guess"'),
        (SHOT, {"move": "shoot", "seat": 3, "at": 5, "guess": 0}, "no such seat"),
        (VOTE, {"move": "vote", "yes": {"three": [1]}}, "expected a whole number"),
        (VOTE, {"move": "vote", "yes": {"3": [1], "۳": [2]}}, "listed twice"),
        (VOTE, {"move": "vote", "yes": {"3": [1, 1]}}, "votes once"),
    ],
)
def test_a_fault_in_a_move_carries_its_number(number, move, cause):
    bad = fault(with_moves({number: move}))
    assert bad.number == number
    assert f"move {number}" in str(bad)
    assert cause in str(bad)


def test_the_first_faulty_move_wins_whether_malformed_or_illegal():
    illegal, malformed = {"move": "speak", "seat": 9}, {"move": "dance"}
    assert fault(with_moves({3: illegal, 5: malformed})).number == 3
    assert fault(with_moves({3: malformed, 5: illegal})).number == 3


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"format": 3, "weather": "rain"}, "format 3 is newer"),
        ({"format": 2, "edition": "berlin", "weather": "rain"}, "'berlin' is not known"),
        ({"format": 2}, '"edition" is missing'),
        ({"edition": "reinhart"}, "needs format 2, not 1"),
        ({"format": 2, "edition": "reinhart"}, "needs 1 reinhart (not 0)"),
        ({"format": None}, "format"),
        ({"rules": {"parety": "instant"}}, 'did you mean "parity"'),
        ({"rules": {"quiet_rounds": -1}}, "rules.quiet_rounds"),
        ({"roles": ["kessler"] * 10}, "needs 1 kessler (not 10)"),
        ({"roles": []}, "8 to 12 players"),
        ({"moves": {}}, "expected a list"),
        ({"name": NAMES}, 'did you mean "names"'),
        ({"names": NAMES[:9]}, "9 names for 10 seats"),
        ({"names": ["x" * 41, *NAMES[1:]]}, "names[1]: longer than 40"),
        ({"played": "last Friday"}, "expected a date"),
        ({"undone": [{"after": 3}]}, '"move" is missing'),
        ({"moves": [0] * 600_000}, "limit of 1 MB"),
    ],
)
def test_a_fault_elsewhere_carries_no_number(keys, cause):
    bad = fault(write_sheet(SHEET) | keys)
    assert not isinstance(bad, BadMove)
    assert cause in str(bad)


ODD = [None, True, -1, 0, 3, 13, 2.5, 1e308, 10**30, "", "۳", "²", "vote", "\ud800", [], [[]], {}]


def mutate(value, chance):
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.08:
        return chance.choice(ODD)
    copy = value.copy()
    key = chance.choice(list(copy)) if isinstance(copy, dict) else chance.randrange(len(copy))
    if chance.random() < 0.1:
        moved = copy.pop(key)
        if isinstance(copy, dict):
            copy[str(chance.choice(ODD))] = moved
    else:
        copy[key] = mutate(copy[key], chance)
    return copy


def test_a_mangled_sheet_is_read_or_refused_and_never_crashes():
    chance, text, outcomes = Random(6), sheet_text(SHEET).encode(), set()
    for _ in range(800):
        cut = chance.randrange(len(text))
        spliced = text[:cut] + chance.randbytes(chance.randrange(3)) + text[cut + 1 :]
        for data in (mutate(write_sheet(SHEET), chance), spliced):
            try:
                sheet = read(data)
            except BadInput as bad:
                outcomes.add(type(bad))
            else:
                outcomes.add(None)
                assert read(sheet_text(sheet).encode()) == sheet
    assert outcomes == {None, BadInput, BadMove}
