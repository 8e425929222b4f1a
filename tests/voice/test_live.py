import io
import subprocess
import sys
import threading
import time
import wave

import pytest
from msgspec import structs

from companion.table import Cue
from companion.voice.audio import RATE
from companion.voice.clips import Clips
from companion.voice.playback import LiveNarrator, speak_once
from companion.voice.settings import VoiceSettings
from tests.support.voice import FakeOutput, Reports, eventually, peak, tone

ESPEAK = VoiceSettings(shipped_voice=False)
TURN = Cue("turn", 3)


def hurried():
    return time.monotonic() * 100


@pytest.fixture
def short_script(monkeypatch):
    """Only the clips of TURN, and names, are rendered ahead; effects are a beep."""
    wanted = Clips.wanted
    texts = {"Seat three", "your turn.", "Sara"}
    monkeypatch.setattr(
        Clips, "wanted", lambda *args: [clip for clip in wanted(*args) if clip.text in texts]
    )
    monkeypatch.setattr("companion.voice.clips.clip.effect", lambda name: tone(0.1, 0.1))


@pytest.fixture
def start(tmp_path, short_script, monkeypatch):
    narrators = []
    monkeypatch.setattr("companion.voice.playback.live.IDLE_SECONDS", 0.01)

    def start(output=None, names=(), clock=hurried, render=True):
        reports, output = Reports(), output or FakeOutput(plugged=False)
        narrator = LiveNarrator(ESPEAK, tmp_path, reports, output=output, clock=clock)
        narrators.append(narrator)
        narrator.start()
        if render:
            narrator.prepare("en", names, 100)
        return narrator, reports

    yield start
    for narrator in narrators:
        narrator.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("voice")]


def clips_in(data_dir):
    return sorted(data_dir.glob("clips/en/*.wav"))


def test_a_cold_cache_fills_and_the_line_is_then_heard(start, tmp_path):
    output = FakeOutput()
    narrator, _ = start(output)
    eventually(lambda: len(clips_in(tmp_path)) == 2 and output.source)
    narrator.say([TURN], "en")
    eventually(lambda: peak(output.pull(0.1)) > 0.3)
    with wave.open(io.BytesIO(narrator.wav([TURN], "en"))) as wav:
        assert wav.getnframes() == round(narrator.length([TURN], "en") * RATE)


def test_progress_is_told_while_rendering_and_then_withdrawn(start, monkeypatch):
    finish = threading.Event()
    monkeypatch.setattr(
        "companion.voice.clips.renderer.Renderer.render", lambda *_: finish.wait(60) and ""
    )
    _, reports = start()
    eventually(lambda: reports.of("voice_progress") == [(0, 2)])
    finish.set()
    eventually(lambda: reports.of("voice_progress")[-1] is None)


def test_a_name_is_said_once_rendered_and_forgotten_at_a_later_start(start, tmp_path):
    narrator, _ = start(names=["Sara"])
    eventually(lambda: len(clips_in(tmp_path)) == 3)
    plain = narrator.length([TURN], "en")
    assert narrator.length([structs.replace(TURN, name="Sara")], "en") > plain
    assert narrator.length([structs.replace(TURN, name="Omid")], "en") == plain
    narrator.close()
    start()
    eventually(lambda: len(clips_in(tmp_path)) == 2)


def test_a_damaged_clip_is_made_again(start, tmp_path):
    narrator, _ = start()
    clip, _ = eventually(lambda: len(found := clips_in(tmp_path)) == 2 and found)
    clip.write_bytes(bytes(4000))
    narrator.wav([TURN], "en")
    narrator.say([TURN], "en")
    eventually(lambda: clip.exists() and clip.read_bytes().startswith(b"RIFF"))


def test_the_table_is_told_when_the_speaker_goes_and_returns(start):
    output = FakeOutput(plugged=False)
    _, reports = start(output, render=False)
    eventually(lambda: reports.of("speaker") == [False])
    output.plugged = True
    eventually(lambda: reports.of("speaker") == [False, True])


def test_changes_are_told_at_most_once_a_second(start):
    now, output = [0.0], FakeOutput(plugged=False)
    _, reports = start(output, clock=lambda: now[0], render=False)
    eventually(lambda: reports.of("speaker"))
    output.plugged = True
    for _ in range(2):
        output.source = None
        eventually(lambda: output.source)
    assert reports.of("speaker") == [False]
    now[0] = 1.0
    eventually(lambda: reports.of("speaker") == [False, True])


def test_the_narrator_outlives_an_error_on_its_thread(start, caplog):
    class Flaky(FakeOutput):
        failed = False

        def connect(self, source):
            if not self.failed:
                self.failed = True
                raise RuntimeError("driver")
            return False

    _, reports = start(Flaky(), render=False)
    eventually(lambda: reports.of("speaker"))
    assert "RuntimeError: driver" in caplog.text


def test_an_unwritable_cache_is_logged_once_and_leaves_subtitles(start, tmp_path, caplog):
    (tmp_path / "clips").write_text("in the way")
    narrator, _ = start()
    eventually(lambda: "cannot write to" in caplog.text)
    assert narrator.length([TURN], "en") > 1
    narrator.close()
    assert caplog.text.count("cannot write to") == 1


def test_subtitles_only_starts_nothing_and_writes_nothing(tmp_path):
    threads, reports = threading.active_count(), Reports()
    narrator = LiveNarrator(VoiceSettings(subtitles_only=True), tmp_path, reports)
    narrator.start()
    narrator.prepare("en", ["Sara"], 80)
    narrator.say([TURN], "en")
    assert threading.active_count() <= threads
    assert narrator.text(TURN, "en") == "Seat 3, your turn."
    narrator.close()
    assert reports.told == [("speaker", False)]
    assert not list(tmp_path.iterdir())


def test_the_serving_process_loads_no_synthesiser(tmp_path):
    code = "import sys, companion.voice.playback; print({'pyttsx3', 'piper'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert (done.stdout, done.returncode) == (b"set()\n", 0)


def test_what_a_game_needs_first_is_rendered_first(tmp_path):
    texts = [clip.text or clip.source for clip in Clips(ESPEAK, tmp_path).wanted("en")]
    order = [
        "The restaurant is open.",
        "ambience",
        "Seat one",
        "Close your eyes.",
        "The game is over.",
    ]
    places = [next(n for n, t in enumerate(texts) if t.startswith(start)) for start in order]
    assert places == sorted(places)


def test_one_line_can_be_said_even_when_the_data_folder_is_the_trouble(tmp_path):
    class Listening(FakeOutput):
        loudest = 0

        def connect(self, source):
            self.loudest = max(self.loudest, peak(source(RATE)))
            return True

    (tmp_path / "file").write_text("")
    output, cues = Listening(), [Cue("trouble_start")]
    assert speak_once(ESPEAK, tmp_path / "file", cues, "fa", output=output)
    assert output.loudest > 0.2
    assert not speak_once(ESPEAK, tmp_path, cues, "fa", output=FakeOutput(plugged=False))
