import random

import pytest

from companion.admin.config_file import config_in
from companion.admin.config_mending import mending

GOOD = """\
profile = "numpads"
shutdown = true

[wifi]
name = "Naderi"
password = "01234567"

[table]
table_name = "میز یک" # by the street
players = 9

[table.timers]
speech = 45
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "config.toml"


def mended(file, data):
    file.write_bytes(data if isinstance(data, bytes) else data.encode())
    cure = mending(file)
    return config_in(cure.text, file), [(one.line, one.key, one.cure) for one in cure.mistakes]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_good_file_needs_nothing(file, encoding):
    assert mended(file, GOOD.replace("\n", "\r\n").encode(encoding)) == (config_in(GOOD, file), [])


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ('"Naderi"', "Naderi", (5, "wifi.name", "respelt")),
        ('"Naderi"', '"Naderi', (5, "wifi.name", "respelt")),
        ('"01234567"', "01234567", (6, "wifi.password", "respelt")),
        ('"میز یک"', "«میز یک»", (9, "table.table_name", "respelt")),
        ("[wifi]", "[wifi", (4, "", "respelt")),
        ("[table]", "[tabel]", (8, "", "respelt")),
        ("[table.timers]", "[timers]", (12, "", "respelt")),
        ("[table.timers]\n", "", (12, "table.timers.speech", "moved")),
        ("speech = 45", "speech = 45\nprot = 1", (14, "", "left_out")),
        ("players = 9", "players = 9\nvolme = 5", (11, "table.volume", "left_out")),
        ("speech = 45", "speech = 45\nplayers = 12", (14, "table.players", "left_out")),
        ("players = 9", "players = 9\nplayers = 12", (11, "table.players", "left_out")),
        ("players = 9", "players = 9\nvolume = loud", (11, "table.volume", "left_out")),
        ("players = 9", "players = 9\nvolume = [1,", (11, "table.volume", "left_out")),
        ("players = 9", 'players = 9\nlang = """fa', (11, "table.lang", "left_out")),
        ("players = 9", "players = 9\nsome words", (11, "", "left_out")),
        ("shutdown = true", "shutdown = true\nformat = 2", (3, "", "left_out")),
    ],
)
def test_one_wrong_line_is_named_and_costs_no_other(file, right, wrong, named):
    assert mended(file, GOOD.replace(right, wrong)) == (config_in(GOOD, file), [named])


def test_a_wiring_that_is_not_there_is_a_mistake_of_its_line(file):
    config, named = mended(file, GOOD.replace('"numpads"', '"gone.toml"'))
    assert (config.table.players, named) == (9, [(1, "profile", "left_out")])


def test_a_line_in_another_encoding_spoils_only_itself(file):
    config, named = mended(file, GOOD.replace("ی", "ي").encode("cp1256"))
    assert (config.wifi.name, named) == ("Naderi", [(9, "table.table_name", "left_out")])


def test_whatever_is_done_to_the_file_the_mended_text_can_be_started_on(file):
    chance = random.Random(1)
    for _ in range(150):
        text = list(GOOD)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text[at : at + chance.randint(0, 2)] = chance.choice("\"'[]=.\n#{ ۱\0\\")
        file.write_text("".join(text))
        cure = mending(file)
        config_in(cure.text, file)
        assert not cure.unreadable, "".join(text)
