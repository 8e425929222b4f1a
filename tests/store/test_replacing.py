import os
import subprocess

import pytest

from companion.store import replacing


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    file = tmp_path / "notes"
    file.write_text("old")
    with pytest.raises(ZeroDivisionError), replacing(file) as draft:
        draft.write_text(str(1 / 0))
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes", "old")]


def test_a_dead_writers_draft_is_cleared_and_a_live_ones_is_spared(tmp_path):
    with subprocess.Popen(["true"]) as dead:
        pass
    for writer in (dead.pid, os.getppid()):
        (tmp_path / f"[a].wav.{writer}.part").write_text("half")
    with replacing(tmp_path / "[a].wav") as draft:
        draft.write_text("new")
    assert {path.name for path in tmp_path.iterdir()} == {"[a].wav", f"[a].wav.{os.getppid()}.part"}
