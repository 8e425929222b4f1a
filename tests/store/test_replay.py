import json
import re
import subprocess

import pytest

from companion.editions import CLASSIC, Role
from companion.rules import Expel, HouseRules, Sheet, Shoot, Speak, Talk, Undo, Vote
from tests.support.endings import ENDINGS
from tests.support.store import COMMAND, NAMES, called, run, save, season, sheet_of


def test_json_gives_a_line_for_each_file_and_goes_on_after_a_bad_one(tmp_path, capsys):
    sheet = sheet_of(Shoot(2, 5), Shoot(3, 4), Vote(), names=())

    paths = [
        save(tmp_path / "illegal.json", Sheet(CLASSIC, sheet.roles, (Speak(1), Speak(1)))),
        tmp_path / "missing.json",
        save(tmp_path / "sound.json", sheet),
    ]
    status, out, err = run(capsys, "replay", "--json", *paths)
    in_move, elsewhere, state = map(json.loads, out.splitlines())
    assert (status, err) == (1, "")
    assert (in_move["error"]["move"], elsewhere["error"]["move"]) == (2, None)
    assert "missing.json" in elsewhere["error"]["message"]
    seats = state.pop("seats")
    assert state == {
        "winner": None,
        "ending": None,
        "round": 3,
        "next": 3,
        "owner_guns": 3,
        "announced": [["curtis", "rescuer"]],
    }
    kessler = {"seat": 1, "role": "kessler", "side": "gestapo", "in": True, "armed": True}
    assert seats[0] == kessler | {"vest": True}
    assert run(capsys, "replay", "--json", paths[2])[0] == 0


def test_a_batch_that_is_shared_among_cores_keeps_its_order(tmp_path):
    paths = [save(tmp_path / "game.json", called()), *(tmp_path / f"{n}.json" for n in range(600))]
    done = subprocess.run([*COMMAND, "replay", "--json", *paths], capture_output=True)
    first, *rest = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr, first["ending"]) == (1, b"", "called")
    assert [line["error"]["message"].split(":")[0] for line in rest] == list(map(str, paths[1:]))


@pytest.mark.parametrize(("rules", "moves", "winner", "ending"), ENDINGS)
def test_every_ending_is_given_and_told(tmp_path, capsys, rules, moves, winner, ending):
    path = save(tmp_path / "game.json", sheet_of(*moves, rules=HouseRules(**rules)))
    state = json.loads(run(capsys, "replay", "--json", path)[1])
    assert (state["winner"], state["ending"], state["next"]) == (winner, ending, None)
    assert re.search(f"^{winner}.* wins$", run(capsys, "replay", path)[1].lower(), re.MULTILINE)


def test_the_story_gives_each_secret_in_its_place(tmp_path, capsys):
    moves = Talk(4, 8, True, Role.DOCTOR), Shoot(6, 1), Shoot(8, 5, guess=9), Vote(((2, (4, 6)),))
    sheet = sheet_of(*moves, undone=(Undo(14, "shoot"),), played="2026-03-21")
    path = save(tmp_path / "game.json", sheet)
    story = run(capsys, "replay", path)[1]
    assert story.startswith("Played on 21 March 2026\nWho was who\n  1. Arash: Colonel Kessler")
    assert story.split("Round 2\n")[1] == (
        "  Before this, Bahar and Pouya spoke.\n"
        "  Taraneh took Sara for coffee.\n"
        "    Sara lied, and said “Doctor”. The truth: Pilot.\n"
        "    Taraneh had the owner’s gun given to Sara.\n"
        "  Before this, Javad spoke.\n"
        "  A shot was taken back here.\n"
        "    Its result may already have been heard.\n"
        "  علی shot at Arash.\n"
        "    Arash named nobody as the doctor.\n"
        "    The doctor, Reza, did not choose to save.\n"
        "    Arash stayed: the vest took the bullet.\n"
        "  Before this, Reza spoke.\n"
        "  Sara shot at Javad.\n"
        "    They were on the same side!\n"
        "    Javad named Kian as the doctor, and was wrong.\n"
        "    The doctor, Reza, did not choose to save.\n"
        "    Javad was killed, with nothing to stop the bullet.\n"
        "    The pilot had fired at a friend, so Sara was expelled.\n"
        "    Javad left a loaded gun to the owner.\n"
        "  Before this, Kian, Mina and Arash spoke.\n"
        "  The table was told the roles of those who had left: Pilot and Rescuer.\n"
        "  Nobody had enough votes.\n"
        "    Most votes: 2. Needed: 4 of 8.\n"
        "    2 against Bahar: Taraneh and علی\n"
        "\n"
        "The game is not over. It is round 3, and Pouya is next.\n"
    )


def test_the_persian_story_has_no_latin_letter_or_digit(tmp_path, capsys):
    for sheet in [*season(12), sheet_of(Expel(1), names=(), played="2026-03-21")]:
        unnamed = Sheet(CLASSIC, sheet.roles, sheet.moves, played=sheet.played)
        status, story, _ = run(capsys, "replay", "--lang", "fa", save(tmp_path / "g.json", unnamed))
        assert status == 0
        assert not re.search("[A-Za-z0-9]", story)
    assert "۱ فروردین ۱۴۰۵" in story


def test_nothing_in_a_sheet_can_steer_the_terminal(tmp_path, capsys):
    named = save(tmp_path / "\x1b[2J.json", called(["\x1b[31m{seat}\u202e\x9b", *NAMES[1:]]))
    (tmp_path / "key.json").write_text(json.dumps({"\x1b]0;title\x07": 1}))
    for flags in ((), ("--json",)):
        status, out, err = run(capsys, "replay", *flags, named, tmp_path / "key.json")
        assert status == 1
        assert "title" in out + err
        assert not set(out + err) & set("\x1b\x07\u202e\x9b")
    assert "[31m{seat}: Colonel Kessler" in run(capsys, "replay", named)[1]


def test_narrate_speaks_persian_unless_told(tmp_path, capsys):
    path = save(tmp_path / "game.json", called())
    assert "بازی تمام شد" in run(capsys, "replay", "--narrate", path)[1]
    assert "The game is over" in run(capsys, "replay", "--narrate", "--lang", "en", path)[1]
