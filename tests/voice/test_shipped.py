"""The voice in sounds/voice/. docs/builder/voices.md says how to redraw it."""

import shutil

import pytest
from msgspec.structs import replace

from companion.table import LANGUAGES, Cue
from companion.voice.audio import SPEECH_PEAK, decode_plain
from companion.voice.clips import Clips
from companion.voice.clips.shipped import FOLDER, read_index
from companion.voice.playback import Sequencer
from companion.voice.settings import VoiceSettings
from scripts.voice.plan import persian, planned_lines, planned_names, recipe, stale
from tests.support.voice import every_cue, peak, record

both_languages = pytest.mark.parametrize("lang", LANGUAGES)
both_kinds = pytest.mark.parametrize("plan", [planned_lines, planned_names])


@both_languages
@both_kinds
def test_no_clip_is_missing_older_than_its_text_or_left_over(lang, plan):
    clips = plan(lang)
    assert [clip.file.stem for clip in stale(clips, lang)] == [], "run scripts.voice.draw"
    assert set(clips[0].file.parent.glob("*.ogg")) == {clip.file for clip in clips}


def test_a_changed_text_a_changed_pronunciation_and_a_lost_file_are_each_stale(tmp_path):
    shutil.copy(FOLDER / "fa/index.json", tmp_path)
    clips = [replace(clip, file=tmp_path / clip.file.name) for clip in planned_lines("fa")[:4]]
    for clip in clips[:3]:
        clip.file.touch()
    clips[1], clips[2] = replace(clips[1], text="تازه"), replace(clips[2], pronunciation="tɒzˈe")
    assert stale(clips, "fa") == clips[1:]


def test_a_new_rule_in_the_phoneme_map_bears_only_on_the_clips_that_it_changes():
    old, clips = recipe("fa"), planned_lines("fa")
    new = replace(old, phonemes={"keslˈer": "kessler"} | old.phonemes)
    changed = [clip for clip in clips if new.digest(clip) != old.digest(clip)]
    assert changed
    assert changed == [clip for clip in clips if "کسلر" in clip.text]


@both_languages
@pytest.mark.parametrize("folder", ["", "names"])
def test_clips_are_as_long_as_the_table_is_told_and_leave_the_mixer_room(lang, folder):
    for name, drawn in list(read_index(FOLDER / lang / folder).items())[::8]:
        samples = decode_plain(FOLDER / lang / folder / f"{name}.ogg")
        assert len(samples) == drawn.frames, name
        assert 0.4 < peak(samples) <= SPEECH_PEAK, name


def test_the_audio_stays_under_15_megabytes():
    assert sum(file.stat().st_size for file in FOLDER.rglob("*.ogg")) < 15_000_000


@both_languages
def test_a_new_box_says_every_line_at_once_and_renders_only_its_effects(tmp_path, lang):
    clips = Clips(VoiceSettings(), tmp_path)
    pieces = (piece for cue in every_cue() for piece in Sequencer(clips).pieces(cue, lang))
    assert {piece.clip.voice for piece in pieces} == {"shipped"}
    assert {clip.voice for clip in clips.wanted(lang, ["Sara", "سارا"])} == {"effect"}


@both_languages
def test_a_common_name_is_said_however_it_is_typed_and_another_is_only_shown(tmp_path, lang):
    def said(name):
        pieces = Sequencer(Clips(VoiceSettings(), tmp_path)).pieces(Cue("turn", 3, name), lang)
        return [piece.clip.path.stem for piece in pieces][1:-1]

    assert said("علی‌رضا") == said("علي رضا") == said("ALIREZA") == ["alireza"]
    assert said("Xanthippe") == said("../seat_1") == []
    assert len(planned_names(lang)) >= 300
    assert all(said(clip.text.split(",")[-1]) == [clip.file.stem] for clip in planned_names(lang))


def test_a_later_candidate_is_called_by_name_alone_if_the_voice_can_say_it(tmp_path):
    def said(name, short):
        cue = Cue("candidate", 3, name, short=short)
        pieces = Sequencer(Clips(VoiceSettings(), tmp_path)).pieces(cue, "fa")
        return [piece.clip.path.stem for piece in pieces]

    assert said("سارا", short=False) == ["candidate", "seat_3", "sara"]
    assert said("سارا", short=True) == ["sara"]
    assert said("Xanthippe", short=True) == ["seat_3"]


def test_a_pack_comes_before_the_shipped_voice_and_espeak_can_be_chosen(tmp_path, renderer):
    def voice(cue, **settings):
        clips = Clips(VoiceSettings(tmp_path / "pack", **settings), tmp_path)
        return {piece.clip.voice for piece in Sequencer(clips, renderer.render).pieces(cue, "fa")}

    record(tmp_path / "pack/paused.wav")
    record(tmp_path / "pack/seat_3.wav")
    assert voice(Cue("paused")) == {"pack"}
    assert voice(Cue("turn", 3)) == {"shipped"}
    assert voice(Cue("turn", 3), shipped_voice=False) == {"espeak"}


def test_an_ezafe_is_pronounced_as_the_word_before_it_needs():
    known = {"نوبت": "nowbˈæt", "شماره": "ʃomɒrˈe", "گوشی": "ɡuʃˈi", "جلوی": "ʤelˈoje"}
    assert persian("نوبتِ شمارهٔ، گوشیِ «جلویِ»؟", known) == "nowbˈæte ʃomɒrˈeje, ɡuʃˈije ʤelˈoje?"
