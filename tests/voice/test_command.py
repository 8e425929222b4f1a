import argparse
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from companion.cli import voice
from companion.cli.failure import Failure
from companion.table import Cue
from companion.voice.audio import read_wav
from companion.voice.clips import Clips, Renderer
from companion.voice.playback import Sequencer
from companion.voice.settings import VoiceSettings
from tests.support.voice import peak, record

NAME = "en_US-test-low"
FOLDER = "/rhasspy/piper-voices/resolve/main/en/en_US/test/low/"
CONFIG = json.dumps({"espeak": {"voice": "en-us"}}).encode()
# Piper's interface, without its 250 MB: a good model says everything as a second of buzz.
FAKE_PIPER = """
class PiperVoice:
    @staticmethod
    def load(model):
        with open(model, "rb") as file:
            if file.read() != b"good":
                raise ValueError("not a model")
        return PiperVoice()

    def synthesize_wav(self, text, wav):
        wav.setparams((1, 2, 16000, 0, "NONE", ""))
        wav.writeframes((b"\\0\\x20" * 20 + b"\\0\\xe0" * 20) * 400)
"""


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(voice, "output_devices", lambda: ["USB Audio"])
    (tmp_path / "config.toml").write_text('data_dir = "data"\n')

    def run(*words):
        parser = argparse.ArgumentParser()
        voice.add_arguments(parser)
        code = voice.run(parser.parse_args([*map(str, words), f"--config={tmp_path}/config.toml"]))
        return code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def piper(tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/piper.py").write_text(FAKE_PIPER)
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))


@pytest.fixture
def hub(monkeypatch, piper):
    """Files by name, served on loopback. A tuple is a file and the size that is promised for it."""
    files = {f"{NAME}.onnx": b"good", f"{NAME}.onnx.json": CONFIG, "MODEL_CARD": b"License: CC0"}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = files.get(self.path.removeprefix(FOLDER), b"")
            body, size = body if isinstance(body, tuple) else (body, len(body))
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(size))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield files
        server.shutdown()


def speaking_voice(tmp_path):
    with Renderer() as renderer:
        sequencer = Sequencer(
            Clips(VoiceSettings(shipped_voice=False), tmp_path / "data"), renderer.render
        )
        return sequencer.pieces(Cue("paused"), "en")[0].clip.voice


@pytest.mark.parametrize("lang", ["fa", "en"])
def test_recording_what_the_script_prints_makes_a_whole_pack(run, tmp_path, lang):
    needed = run("script", "--lang", lang)[1].partition("# Optional")[0].splitlines()[1:-1]
    take = record(tmp_path / "pack/seat_1.wav", 0.1).read_bytes()
    for line in needed:
        (tmp_path / f"pack/{line.split()[0]}.wav").write_bytes(take)
    code, said = run("check", tmp_path / "pack", "--lang", lang)
    assert (code, f"{len(needed)} recorded, 0 missing, 0 unusable" in said) == (0, True)


def test_check_names_each_fault(run, tmp_path):
    pack = tmp_path / "pack"
    for name in ("turn.mp3", "turn.wav", "clsoe_eyes.wav", "vote.docx", "Thumbs.db"):
        record(pack / name, 0.1)
    record(pack / "paused.wav", 9, rate=2000)
    record(pack / "stays.wav", level=0)
    (pack / "leaves.ogg").write_text("not sound")
    code, said = run("check", pack, "--lang", "en")
    assert code == 1
    for fault in (
        "missing   stays ",
        "turn.wav: turn.mp3 is used for this line",
        'clsoe_eyes.wav: no line has this name; did you mean "close_eyes"?',
        "vote.docx: not a recording",
        "paused.wav: 9 s long",
        "stays.wav: holds no sound",
        "leaves.ogg: not readable",
    ):
        assert fault in said
    assert "Thumbs.db" not in said


def test_say_writes_a_line_and_prints_its_words_alone(run, tmp_path):
    out = tmp_path / "line.wav"
    assert run("say", "turn", "--seat", 9, "--out", out) == (0, "شمارهٔ ۹، نوبت شماست.\n")
    assert peak(read_wav(out)) > 0.3
    assert run("say", "paused", "--lang", "en", "--out", out) == (0, "The game is paused.\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("close_eye", 'did you mean "close_eyes"'),
        ("turn", "--seat from 1 to 12"),
        ("turn --seat 13", "--seat from 1 to 12"),
        ("round --number 1", "--number from 2 to 20"),
        ("paused --out /nowhere/line.wav", "cannot write /nowhere/line.wav"),
    ],
)
def test_say_names_what_is_wrong(run, tmp_path, words, cause):
    with pytest.raises(Failure, match=cause):
        run("say", "--out", tmp_path / "line.wav", *words.split())
    assert not (tmp_path / "line.wav").exists()


def test_check_with_no_pack_lists_the_speakers(run, tmp_path):
    code, said = run("check")
    assert (code, "Speakers: USB Audio" in said) == (0, True)
    with pytest.raises(Failure, match="is not a folder"):
        run("check", tmp_path / "nowhere")


def test_an_installed_voice_shows_its_licence_and_speaks(run, hub, tmp_path):
    code, said = run("install", NAME)
    assert code == 0
    assert "100%" in said
    assert "License: CC0" in said
    assert speaking_voice(tmp_path) == "piper"
    (tmp_path / f"data/voices/en/{NAME}.onnx").write_bytes(b"rotten")
    assert speaking_voice(tmp_path) == "espeak"


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        (".onnx", b"", "answered 404"),
        (".onnx", (b"go", 4), "stopped after 2 of 4 bytes"),
        (".onnx", b"<html>", "Piper cannot speak"),
        (".onnx.json", b"<html>", "does not describe a Piper voice"),
        (".onnx.json", CONFIG.replace(b"en-us", b"de"), "speaks 'de'"),
    ],
)
def test_a_failed_install_leaves_nothing(run, hub, tmp_path, file, content, cause):
    hub[NAME + file] = content
    with pytest.raises(Failure, match=cause):
        run("install", NAME)
    assert not list((tmp_path / "data").iterdir())


@pytest.mark.parametrize("name", ["amir", "../../en_US-a-low", "de_DE-thorsten-low", "gone.onnx"])
def test_a_wrong_name_is_refused(run, hub, name):
    with pytest.raises(Failure, match=r"neither a voice's name|speaks only|is missing"):
        run("install", name)


def test_a_local_file_is_installed_for_the_language_that_it_speaks(run, piper, tmp_path):
    (tmp_path / "mine.onnx").write_bytes(b"good")
    (tmp_path / "mine.onnx.json").write_bytes(CONFIG.replace(b"en-us", b"fa"))
    assert "no licence note" in run("install", tmp_path / "mine.onnx")[1]
    assert "Piper (fa): mine" in run("check")[1]


def test_render_fills_both_languages_and_fails_aloud(run, tmp_path, monkeypatch):
    wanted = Clips.wanted
    monkeypatch.setattr(Clips, "wanted", lambda *args: wanted(*args)[:2])
    code, said = run("render")
    assert (code, said.count("2 of 2 clips are ready")) == (0, 2)
    with (tmp_path / "config.toml").open("a") as config:
        config.write(f'[voice.piper]\nen = "{NAME}"')
    with pytest.raises(Failure, match=f"voice install {NAME}"):
        run("render")
