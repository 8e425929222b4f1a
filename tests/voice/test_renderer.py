import os
import subprocess
import sys

import pytest

from companion.voice.audio import Unusable
from companion.voice.clips import Clip, Renderer, render_process
from companion.voice.clips import renderer as renderer_module
from companion.voice.clips.renderer import GIVE_UP_AFTER
from tests.support.voice import record


def click(folder, n=0):
    return Clip(folder / f"{n}.wav", "effect", "click")


def fake_python(tmp_path, monkeypatch, body):
    (tmp_path / "python").write_text(f"#!/bin/sh\n{body}\n")
    (tmp_path / "python").chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))


def test_the_child_has_the_lowest_priority_and_is_replaced_if_it_dies(tmp_path):
    with Renderer(low_priority=True) as renderer:
        assert renderer.render(click(tmp_path)) == ""
        assert os.getpriority(os.PRIO_PROCESS, renderer._child.pid) == 19
        renderer._child.kill()
        assert renderer.render(click(tmp_path, 1)) == ""
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0.wav", "1.wav"]


def test_a_synthesiser_that_keeps_crashing_is_given_up(tmp_path, monkeypatch):
    fake_python(tmp_path, monkeypatch, f"echo >> '{tmp_path}/starts'")
    with Renderer() as renderer:
        assert {renderer.render(click(tmp_path, n)) for n in range(20)} == {"effect crashed"}
    assert (tmp_path / "starts").read_text() == "\n" * 2 * GIVE_UP_AFTER


def test_a_child_that_never_answers_is_not_waited_for(tmp_path, monkeypatch):
    fake_python(tmp_path, monkeypatch, "cat > /dev/null")
    monkeypatch.setattr(renderer_module, "TIMEOUT_SECONDS", 0.05)
    with Renderer() as renderer:
        assert renderer.render(click(tmp_path)) == "effect did not answer"


def test_the_very_first_line_is_waited_for(tmp_path):
    """Left alone, pyttsx3 returns from its first run while espeak-ng is still speaking."""
    code = (
        "from companion.voice.clips import render_process; from pathlib import Path;"
        "render_process.ATTEMPTS = 1;"
        "render_process._espeak(Path('take.wav'), 'gmw/en-US', 'Close your eyes. ' * 15, 160)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


@pytest.mark.parametrize("fault", ["empty", "broken off"])
@pytest.mark.parametrize("failures", [render_process.ATTEMPTS - 1, render_process.ATTEMPTS])
def test_a_bad_take_is_retried_and_never_kept(tmp_path, monkeypatch, failures, fault):
    take, runs, endings = tmp_path / "take.wav", [], []

    class Engine:
        setProperty = save_to_file = staticmethod(lambda *_: None)

        def runAndWait(self):
            runs.append(1)
            good = len(runs) > failures
            record(take, 0.3 if good or fault != "empty" else 0)
            endings.append(good or fault != "broken off")

    monkeypatch.setattr(render_process, "_engine", lambda: (Engine(), endings))
    if failures < render_process.ATTEMPTS:
        assert render_process._espeak(take, "ira/fa", "سلام", 160).any()
    else:
        with pytest.raises(Unusable, match="gave no sound"):
            render_process._espeak(take, "ira/fa", "سلام", 160)
