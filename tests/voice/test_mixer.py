from itertools import combinations, pairwise

import numpy as np
import pytest

from companion.voice.audio import (
    AMBIENCE_PEAK,
    CLICK_PEAK,
    FULL_SCALE,
    RATE,
    SECONDS,
    SPEECH_PEAK,
    frames_in,
)
from companion.voice.clips import Clips
from companion.voice.playback.mixer import DUCKED, Mixer
from companion.voice.settings import VoiceSettings
from tests.support.voice import joined, peak, rms


def steady(value, seconds):
    return np.full(frames_in(seconds), int(value), np.int16)


def play(mixer, seconds):
    return joined(*(mixer.read(RATE // 50) for _ in range(round(seconds * 50)))).tolist()


@pytest.fixture
def mixer():
    mixer = Mixer()
    mixer.load(steady(1000, 0.13), steady(50, 0.04))
    return mixer


@pytest.fixture(scope="module")
def effects(shared_dir, renderer):
    clips = {name: Clips(VoiceSettings(), shared_dir).effect(name) for name in SECONDS}
    assert not any(renderer.render(clip) for clip in clips.values() if not clip.frames)
    return {name: clip.read().tolist() for name, clip in clips.items()}


def test_lines_follow_each_other_and_never_overlap(mixer):
    mixer.play(np.full(500, 1, np.int16))
    mixer.play(np.full(100, 2, np.int16))
    assert play(mixer, 0.04) == [1] * 500 + [2] * 100 + [0] * 282


def test_a_cut_silences_speech_within_10_ms_and_spares_the_ambience(mixer):
    mixer.ambience(True)
    mixer.play(steady(9000, 2))
    mixer.play(steady(9000, 2))
    play(mixer, 0.5)
    mixer.cut()
    after = play(mixer, 0.5)
    assert max(after[frames_in(0.01) :]) == 1000
    assert min(after) > 0


def test_the_ambience_ducks_under_speech_and_comes_back_smoothly(mixer):
    mixer.ambience(True)
    assert play(mixer, 0.5)[-1] == 1000
    mixer.play(steady(0, 0.5))
    ducking = play(mixer, 1)
    assert min(ducking) == pytest.approx(1000 * DUCKED, abs=2)
    assert ducking[-1] == 1000
    assert max(abs(a - b) for a, b in pairwise(ducking)) <= 2
    mixer.ambience(False)
    assert play(mixer, 0.5)[-1] == 0
    assert mixer.silent


def test_a_click_sounds_in_the_very_next_block_over_speech(mixer):
    mixer.play(steady(9000, 1))
    mixer.click()
    assert play(mixer, 0.06) == [9050] * frames_in(0.04) + [9000] * frames_in(0.02)


def test_everything_at_its_loudest_does_not_clip():
    mixer = Mixer()
    mixer.load(steady(AMBIENCE_PEAK * FULL_SCALE, 1), steady(CLICK_PEAK * FULL_SCALE, 1))
    mixer.ambience(True)
    play(mixer, 0.5)
    mixer.play(steady(SPEECH_PEAK * FULL_SCALE, 1))
    mixer.click()
    assert 0.95 < peak(play(mixer, 0.1)) < 1


@pytest.mark.parametrize(("volume", "heard"), [(100, 8000), (50, 2000), (0, 0)])
def test_volume(mixer, volume, heard):
    mixer.set_volume(volume)
    mixer.play(steady(8000, 1))
    assert set(play(mixer, 0.1)) == {heard}


def test_effects_keep_their_length_and_headroom(effects):
    for name, samples in effects.items():
        assert len(samples) == frames_in(SECONDS[name])
        ceiling = {"click": CLICK_PEAK, "ambience": AMBIENCE_PEAK}.get(name, SPEECH_PEAK)
        assert 0.1 < peak(samples) <= ceiling


def test_no_two_signals_are_alike(effects):
    signals = [samples for name, samples in effects.items() if name.startswith("sound_")]
    for one, other in combinations(signals, 2):
        size = min(len(one), len(other))
        shared = sum(a * b for a, b in zip(one, other, strict=False)) / size / FULL_SCALE**2
        assert abs(shared) < 0.5 * rms(one[:size]) * rms(other[:size])


def test_the_shot_swells_in_and_is_no_bang(effects):
    shot = effects["sound_shot"]
    assert peak(shot[: frames_in(0.005)]) < 0.2 * peak(shot)
    assert max(abs(a - b) for a, b in pairwise(shot)) < 0.2 * max(shot)


def test_the_ambience_has_no_lull_even_where_it_loops(effects):
    loop, window = effects["ambience"] + effects["ambience"][:RATE], frames_in(0.05)
    levels = [rms(loop[at : at + window]) for at in range(0, len(loop) - window, window)]
    assert min(levels) > 0.6 * max(levels)
