"""A café's own takes and words, made with real ffmpeg files."""

import subprocess

import pytest

from companion.table import LANGUAGES, Cue
from companion.voice.audio import (
    RATE,
    Unusable,
    decode_plain,
    decode_upload,
    frames_in,
    silence,
    wav_bytes,
)
from companion.voice.clips import Clips
from companion.voice.playback import LiveNarrator, Sequencer
from companion.voice.recording import BadWording, Recordings
from companion.voice.script import script
from companion.voice.settings import VoiceSettings
from tests.support.voice import FakeOutput, peak, record, tone


class Cafe:
    """A running narrator, and the recordings that it is told of."""

    def __init__(self, folder, renderer):
        self.folder, self._renderer = folder, renderer
        self.narrator = LiveNarrator(VoiceSettings(), folder, print, output=FakeOutput())
        self.recordings = Recordings(folder, "en", self.narrator.reload)

    def line(self, id):
        return next(line for line in self.recordings.lines() if line.id == id)

    def take(self, id, seconds=0.5):
        self.recordings.take(self.line(id), record(self.folder / "upload", seconds))

    def voices(self, cue):
        pieces = Sequencer(self.narrator.clips, self._renderer.render).pieces(cue, "en")
        return {piece.clip.voice for piece in pieces}


@pytest.fixture
def cafe(tmp_path, renderer):
    return Cafe(tmp_path, renderer)


def ffmpeg(folder, words):
    subprocess.run(["ffmpeg", "-v", "error", *words.split()], cwd=folder, check=True)


def test_what_phones_and_messengers_save_is_decoded_whatever_it_is_named(tmp_path):
    record(tmp_path / "in.wav", 1)
    ffmpeg(
        tmp_path,
        "-i in.wav -f lavfi -i color=s=32x32:d=1 -map 1 -map 0 -c:v mpeg4 video.mp4"
        " -map 0 -ar 44100 -ac 2 a.m4a -map 0 -ar 8000 a.aac -map 0 -c:a libopus a.oga"
        " -map 0 -c:a libopus a.webm -map 0 -ar 96000 -ac 6 a.caf",
    )
    # Debian's ffmpeg only decodes AMR. These are fifty frames of its 12.2 kbit/s mode.
    (tmp_path / "a.amr").write_bytes(b"#!AMR\n" + (b"\x3c" + bytes(range(40, 71))) * 50)
    for name in ("video.mp4", "a.m4a", "a.aac", "a.oga", "a.webm", "a.caf", "a.amr"):
        upload = (tmp_path / name).replace(tmp_path / "-upload: 1.part")
        assert len(decode_upload(upload, 60)) / RATE == pytest.approx(1.05, abs=0.15), name


def test_what_cannot_be_used_is_refused_with_its_reason(tmp_path, monkeypatch):
    record(tmp_path / "long.wav", 4, rate=2000)
    ffmpeg(tmp_path, "-f lavfi -i color=s=32x32:d=1 -c:v mpeg4 mute.mp4 -frames:v 1 photo.png")
    (tmp_path / "list.m4a").write_text("ffconcat version 1.0\nfile long.wav\nduration 1\n")
    (tmp_path / "empty.m4a").touch()
    with (tmp_path / "huge.wav").open("wb") as huge:
        huge.truncate(65 * 1024 * 1024)
    reasons = {
        "long.wav": "too_long",
        "mute.mp4": "silent",
        "photo.png": "not_sound",
        "list.m4a": "not_sound",
        "empty.m4a": "not_sound",
        "huge.wav": "too_large",
    }
    for name, reason in reasons.items():
        with pytest.raises(Unusable) as refusal:
            decode_upload(tmp_path / name, 2)
        assert refusal.value.reason == reason, name
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Unusable, match="without ffmpeg"):
        decode_upload(tmp_path / "long.wav", 60)


def test_a_take_is_heard_at_once_but_never_beside_another_voice(cafe):
    cafe.take("turn")
    assert "own" not in cafe.voices(Cue("turn", 3))
    cafe.take("seat_3")
    assert cafe.voices(Cue("turn", 3, "Sara", take=1)) == {"own"}
    assert "own" not in cafe.voices(Cue("turn", 4))
    cafe.recordings.remove(cafe.line("turn"))
    assert "own" not in cafe.voices(Cue("turn", 3))


def test_a_refused_take_leaves_the_old_one(cafe):
    cafe.take("paused", 1)
    with pytest.raises(Unusable) as refusal:
        cafe.recordings.take(cafe.line("paused"), record(cafe.folder / "upload", level=0))
    assert refusal.value.reason == "silent"
    assert cafe.narrator.length([Cue("paused")], "en") == pytest.approx(1.2, abs=0.05)


def test_a_reworded_line_is_shown_as_typed_and_spoken_by_espeak_until_it_is_recorded(cafe):
    cafe.take("turn")
    cafe.recordings.reword(cafe.line("turn"), " , over to {seat} <b>you</b>\n\u202e!")
    for take in range(4):
        shown = cafe.narrator.text(Cue("turn", 3, take=take), "en")
        assert shown == "Seat 3, over to {seat} <b>you</b> !"
    assert not cafe.line("turn").recorded
    assert cafe.voices(Cue("turn", 3)) == {"espeak"}
    cafe.recordings.reword(cafe.line("turn"), "")
    assert cafe.narrator.text(Cue("turn", 3), "en") == "Seat 3, your turn."


@pytest.mark.parametrize(
    ("id", "typed", "reason"),
    [("turn", "!?", "no_words"), ("turn", "a" * 301, "too_many_words"), ("seat_3", "Hi", "fixed")],
)
def test_a_bad_wording_is_refused(cafe, id, typed, reason):
    with pytest.raises(BadWording, match=reason):
        cafe.recordings.reword(cafe.line(id), typed)
    assert not cafe.line(id).reworded


def test_rewording_drops_a_cut_of_the_old_words(cafe):
    lines = [cafe.line("paused"), cafe.line("resumed")]
    (upload := cafe.folder / "upload").write_bytes(wav_bytes([tone(1), silence(RATE), tone(1)]))
    cafe.recordings.cut(lines, upload)
    cafe.recordings.reword(lines[0], "Tea is served.")
    assert [cut.line.id for cut in cafe.recordings.cuts(lines)] == ["resumed"]


def test_a_take_that_a_power_cut_left_half_written_goes_with_the_next_change(cafe):
    record(cafe.folder / "recordings/en/vote.4321.part")
    cafe.take("paused")
    assert [file.name for file in (cafe.folder / "recordings/en").iterdir()] == ["paused.wav"]


def test_a_damaged_list_of_wordings_leaves_the_standard_words(tmp_path, caplog):
    (tmp_path / "recordings/en").mkdir(parents=True)
    (tmp_path / "recordings/en/wording.json").write_text('{"lines": {"paused": 3')
    sequencer = Sequencer(Clips(VoiceSettings(), tmp_path))
    assert sequencer.text(Cue("paused"), "en") == "The game is paused."
    assert "wording.json cannot be read" in caplog.text


def test_one_wording_that_is_no_text_does_not_cost_the_others(cafe):
    (file := cafe.folder / "recordings/en/wording.json").parent.mkdir(parents=True)
    file.write_text('{"format": 1, "lines": {"vote": null, "paused": "Tea is served."}}')
    assert [line.id for line in cafe.recordings.lines() if line.reworded] == ["paused"]


def test_a_page_is_cut_at_its_longest_pauses_and_kept_only_when_checked(cafe):
    def hush(seconds):
        return silence(frames_in(seconds))

    lines = [cafe.line(id) for id in ("open_eyes", "close_eyes", "paused", "stays")]
    button = tone(0.02, 0.9, pitch=2000)
    page = [button, hush(2.5), tone(1), hush(1.5), tone(0.4), hush(0.7), tone(0.4), hush(2)]
    page += [tone(1.2), hush(1.2), tone(0.2), hush(3), button]
    (upload := cafe.folder / "upload").write_bytes(wav_bytes(page))
    with pytest.raises(Unusable, match="5 lines were heard, of 8"):
        cafe.recordings.cut(cafe.recordings.lines()[:8], upload)
    cafe.recordings.cut(lines, upload)
    cuts = cafe.recordings.cuts(lines)
    assert [cut.clip.frames / RATE for cut in cuts] == pytest.approx(
        [1.06, 1.56, 1.26, 0.26], abs=0.03
    )
    assert [cut.doubtful for cut in cuts] == [False, False, False, True]
    assert not any(cut.guessed for cut in cuts)
    assert not any(line.recorded for line in cafe.recordings.lines())
    cafe.recordings.settle(lines, ["paused"])
    assert [line.id for line in cafe.recordings.lines() if line.recorded] == ["paused"]
    assert cafe.voices(Cue("paused")) == {"own"}
    assert not cafe.recordings.cuts(lines)


@pytest.mark.parametrize("slip", ["a cough first", "a cough", "a repeat", "a long breath"])
def test_a_slip_in_a_page_does_not_shift_the_lines_after_it(cafe, slip):
    lines = [cafe.line(id) for id in ("seat_1", "close_eyes", "turn", "vote", "paused")]
    lengths = [len(line.text) / 14 for line in lines]
    said = [tone(seconds) for seconds in lengths]
    if slip == "a long breath":
        said[3][frames_in(0.8) : frames_in(2)] = silence(frames_in(1.2))
    else:
        said.insert(0 if slip == "a cough first" else 2, said[1] if "repeat" in slip else tone(0.2))
    page = [part for n, it in enumerate(said) for part in (it, silence(frames_in(2.2 - n / 10)))]
    (upload := cafe.folder / "upload").write_bytes(wav_bytes(page))
    cafe.recordings.cut(lines, upload)
    cuts = cafe.recordings.cuts(lines)
    assert [cut.clip.frames / RATE for cut in cuts] == pytest.approx(lengths, abs=0.1)
    assert all(cut.guessed for cut in cuts)
    cafe.recordings.settle(lines, ["vote"])
    assert cafe.voices(Cue("vote")) == {"own"}
    assert not cafe.recordings.cuts(lines)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_essential_lines_come_first_and_take_under_15_minutes(tmp_path, lang):
    lines, words = Recordings(tmp_path, lang, print).lines(), script(lang)
    phrases = {phrase.id: phrase for phrase in words.all_phrases(variety=False)}
    short = [phrase.id for key in words.short_forms for phrase in words.phrases_of(key, short=True)]
    assert sorted(line.id for line in lines) == sorted([*phrases, *short])
    essential = [line for line in lines if line.essential]
    assert lines[: len(essential)] == essential
    # Line by line: read it, with 8 s to open the recorder and send the take.
    assert sum(words.seconds(phrases[line.id]) + 8 for line in essential) < 15 * 60


@pytest.mark.parametrize("decoder", [decode_plain, decode_upload])
@pytest.mark.parametrize(("right", "level"), [("c0", 0.3), ("-1*c0", 0.3), ("0*c0", 0.15)])
def test_a_stereo_recording_is_heard_even_if_its_channels_cancel(tmp_path, decoder, right, level):
    record(tmp_path / "mono.wav", level=0.3)
    ffmpeg(tmp_path, f"-i mono.wav -af pan=stereo|c0=c0|c1={right} stereo.wav")
    assert peak(decoder(tmp_path / "stereo.wav", 60)) == pytest.approx(level, abs=0.01)
