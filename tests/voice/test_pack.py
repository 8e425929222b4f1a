import json
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.editions import LINES
from companion.table import Cue
from companion.voice.audio import RATE, SPEECH_PEAK, Unusable, decode, frames_in, master, silence
from companion.voice.audio.mastering import LOUDNESS
from companion.voice.clips import Clips, Pack
from companion.voice.playback import Sequencer
from companion.voice.script import script
from companion.voice.settings import VoiceSettings
from companion.voice.setup import review
from tests.support.voice import joined, peak, record, rms, tone


@pytest.fixture
def pack(tmp_path):
    return tmp_path / "pack"


@pytest.fixture
def sequencer(pack, tmp_path, renderer):
    return Sequencer(
        Clips(VoiceSettings(pack, pack_lang="en", shipped_voice=False), tmp_path), renderer.render
    )


def voices(sequencer, cue):
    return [piece.clip.voice for piece in sequencer.pieces(cue, "en")]


def test_a_short_call_never_costs_a_cafe_its_own_voice(pack, tmp_path, renderer):
    def heard(key):
        clips = Clips(VoiceSettings(pack, pack_lang="en"), tmp_path)
        sequencer, cue = Sequencer(clips, renderer.render), Cue(key, short=True)
        return sequencer.text(cue, "en"), voices(sequencer, cue)

    assert heard("vote") == ("We vote.", ["shipped"])
    assert heard("open_eyes") == ("", [])
    record(pack / "vote.wav")
    assert heard("vote") == (script("en").text(Cue("vote")), ["pack"])
    record(pack / "vote_short.wav")
    assert heard("vote") == ("We vote.", ["pack"])
    Clips(VoiceSettings(), tmp_path).own("en").save_rewordings({"vote": "Knives out."})
    assert heard("vote")[0] == "Knives out."


@pytest.mark.parametrize(
    ("rate", "channels", "level"), [(8000, 1, 0.01), (44100, 2, 0.99), (96000, 1, 0.2)]
)
def test_any_recording_is_trimmed_and_levelled(tmp_path, rate, channels, level):
    clip = master(decode(record(tmp_path / "a.wav", 0.5, level, rate, channels, lead_in=0.6)))
    assert len(clip) / RATE == pytest.approx(0.56, abs=0.03)
    assert rms(clip) == pytest.approx(LOUDNESS, rel=0.15)


@pytest.mark.skipif(not shutil.which("sox"), reason="sox encodes the samples")
@pytest.mark.parametrize("target", ["a.flac", "a.ogg", "-b 24 b.wav", "-e float b.wav"])
def test_other_formats_are_read(tmp_path, target):
    record(tmp_path / "a.wav", rate=48000)
    subprocess.run(["sox", "a.wav", *target.split()], cwd=tmp_path, check=True)
    clip = master(decode(tmp_path / target.split()[-1]))
    assert len(clip) / RATE == pytest.approx(0.5, abs=0.05)


def test_an_mp3_is_decoded(tmp_path):
    silent_frame = b"\xff\xfb\x90\xc0".ljust(417, b"\0")  # 1,152 samples at 44.1 kHz
    (tmp_path / "a.mp3").write_bytes(silent_frame * 40)
    assert len(decode(tmp_path / "a.mp3")) / RATE == pytest.approx(1.04, abs=0.1)


def test_hum_an_offset_and_the_record_button_are_trimmed_away():
    hum, button = tone(1, 0.004, pitch=100), tone(0.02, 0.9, pitch=2000)
    take = joined(button, hum, tone(0.5, 0.1), hum, button)
    clip = master(take + 1500)
    assert len(clip) / RATE == pytest.approx(0.56, abs=0.03)
    assert rms(clip) == pytest.approx(LOUDNESS, rel=0.15)


def test_a_final_consonant_is_kept_and_a_shout_cannot_clip():
    clip = master(joined(tone(0.4, 0.03), silence(frames_in(0.1)), tone(0.02, 1), silence(RATE)))
    assert len(clip) / RATE > 0.52
    assert 0.6 < peak(clip) <= SPEECH_PEAK


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "not readable"), (b"RIFF words", "not readable"), (b"OggS..OpusHead", "not readable")],
)
def test_a_file_that_is_not_sound_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "a.ogg").write_bytes(content)
    with pytest.raises(Unusable, match=cause):
        decode(tmp_path / "a.ogg")


def test_silence_and_a_whole_session_in_one_file_are_refused(tmp_path):
    with pytest.raises(Unusable, match="no sound"):
        master(silence(RATE))
    with pytest.raises(Unusable, match="longer than 60 s"):
        decode(record(tmp_path / "a.wav", 61, rate=1000))


def test_files_are_found_however_they_were_named(pack):
    for name in ("Seat-03.WAV", "seat ۴.mp3", "turn.wav.wav", "._turn.wav", "EN/vote.ogg"):
        record(pack / name, 0.01)
    assert set(Pack(VoiceSettings(pack), "fa").lines) == {"seat_3", "seat_4", "turn"}
    assert set(Pack(VoiceSettings(pack), "en").lines) == {"vote"}


def test_a_phone_s_later_copy_is_the_take_and_a_computer_s_clutter_is_no_fault(pack):
    for name in ("close_eyes.oga", "close_eyes (1).oga", "Thumbs.db", "names/Sara (2).m4a"):
        record(pack / name, 0.01)
    found = Pack(VoiceSettings(pack), "fa")
    assert found.lines == {"close_eyes": pack / "close_eyes (1).oga"}
    assert (list(found.names), list(found.skipped)) == (["sara"], [pack / "close_eyes.oga"])


@pytest.mark.parametrize("lang", ["fa", "en"])
def test_a_pack_made_for_version_1_still_says_every_line_that_it_said(
    pack, tmp_path, renderer, lang
):
    said = json.loads((Path(__file__).parents[1] / "fixtures/pack-1.json").read_text())[lang]
    take = record(tmp_path / "take.wav", 0.1)
    (pack / lang).mkdir(parents=True)
    for id in {id for ids in said.values() for id in ids}:
        shutil.copy(take, pack / lang / f"{id}.wav")
    sequencer = Sequencer(Clips(VoiceSettings(pack), tmp_path), renderer.render)
    if lang == "en":
        said["candidate"] = ["seat_9"]  # which that pack also has
    said |= {row: [row] for row in said.pop("briefing")}  # each row is now a line of a slide
    for key in said.keys() & LINES:
        pieces = sequencer.pieces(Cue(key, 9, number=9), lang)
        assert [Path(piece.clip.source).stem for piece in pieces] == said[key]
    assert not review(Pack(VoiceSettings(pack), lang), script(lang)).faults


def test_the_voice_is_chosen_for_a_whole_sentence(pack, sequencer):
    record(pack / "turn.wav")
    record(pack / "seat_3.wav")
    (pack / "stays.wav").write_text("not sound")
    assert voices(sequencer, Cue("turn", 3)) == ["pack", "pack"]
    assert voices(sequencer, Cue("turn", 4)) == ["espeak", "espeak"]
    assert voices(sequencer, Cue("stays", 3)) == ["espeak", "espeak"]


def test_a_pack_keeps_to_the_wordings_that_it_has(pack, sequencer):
    record(pack / "turn_b.wav")
    record(pack / "seat_3.wav")
    for take in range(4):
        assert sequencer.text(Cue("turn", 3, take=take), "en") == "Seat 3, we are listening."


def test_a_recorded_seat_takes_a_recorded_name_or_none(pack, sequencer):
    for name in ("turn.wav", "seat_3.wav", "names/SARA.wav"):
        record(pack / name)
    assert voices(sequencer, Cue("turn", 3, "Sara")) == ["pack"] * 3
    assert voices(sequencer, Cue("turn", 3, "Omid")) == ["pack"] * 2


def test_a_new_take_is_heard_from_the_next_start(pack, tmp_path, renderer):
    def length():
        clips = Clips(VoiceSettings(pack), tmp_path)
        return Sequencer(clips, renderer.render).length([Cue("paused")], "fa")

    record(pack / "paused.wav", 0.5)
    first = length()
    record(pack / "paused.wav", 1.5)
    assert length() == pytest.approx(first + 1, abs=0.02)


def test_pulling_out_the_stick_does_not_change_the_voice(pack, sequencer):
    record(pack / "paused.wav")
    assert voices(sequencer, Cue("paused")) == ["pack"]
    shutil.rmtree(pack)
    assert voices(sequencer, Cue("paused")) == ["pack"]
