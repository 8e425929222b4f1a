from itertools import groupby

import numpy as np
import pytest

from companion.table import FakeClock
from companion.voice.audio import RATE, SCENES, effect, frames_in, save_wav
from companion.voice.clips import own_music
from companion.voice.playback import LiveNarrator
from companion.voice.playback.jukebox import LONGEST_SCENE_SECONDS, Jukebox
from companion.voice.playback.mixer import MUSIC_DUCKED, Mixer
from companion.voice.settings import VoiceSettings
from tests.support.table import Night
from tests.support.voice import FakeOutput, rms, tone

PITCHES = dict(zip(SCENES, (200, 400, 600, 800), strict=True))


class Room:
    """A jukebox whose music for each scene is a tone of its own."""

    def __init__(self, folder):
        for scene, pitch in PITCHES.items():
            save_wav(own_music(folder, scene), tone(1.5, 0.2, pitch=pitch))
        self.mixer, self.clock = Mixer(), FakeClock()
        self.mixer.set_music_gain(1)
        self.jukebox = Jukebox(self.mixer, lambda scene: own_music(folder, scene), self.clock)

    def hear(self, seconds):
        """The last tenth of a second."""
        for _ in range(round(seconds * 10)):
            self.jukebox.tend()
            heard = self.mixer.read(RATE // 10)
        return heard


def pitch_of(samples):
    return round(np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples), -1)


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path)


def test_music_loops_changes_with_the_scene_and_ends(room):
    for scene in ("lobby", "talk"):
        room.jukebox.want(scene)
        assert pitch_of(room.hear(5)) == PITCHES[scene]
    room.jukebox.want(None)
    assert not room.hear(1).any()
    assert room.mixer.silent


def test_it_is_ducked_under_speech_and_comes_back(room):
    room.jukebox.want("talk")
    full = rms(room.hear(3))
    room.mixer.play(tone(1, 0))
    assert rms(room.hear(0.2)) == pytest.approx(full * MUSIC_DUCKED, rel=0.02)
    assert rms(room.hear(3)) == pytest.approx(full, rel=0.02)


def test_the_loudest_of_everything_at_once_never_wraps_round(room):
    room.mixer.play_music(np.full(RATE * 3, 16000, np.int16))
    room.hear(2)
    room.mixer.play(np.full(RATE, 22000, np.int16))
    assert room.hear(0.1).min() > 0


def test_a_box_that_was_left_on_falls_silent(room):
    room.jukebox.want("ending")
    assert room.hear(2).any()
    room.clock.now += LONGEST_SCENE_SECONDS
    assert not room.hear(1).any()


def test_the_narrator_follows_the_table_and_its_setting(room, tmp_path):
    night, output = Night(), FakeOutput()
    narrator = LiveNarrator(VoiceSettings(), tmp_path, lambda *_: None, output=output)
    night.table.watch(narrator.follow)

    def heard():
        narrator._player.tend()
        narrator._jukebox.tend()
        return output.pull(1.5)[-RATE // 10 :]

    assert not heard().any()
    night.seat_all()
    assert pitch_of(heard()) == PITCHES["lobby"]
    night.deal().to_round_two().player(night.step.seat, "invite", guest=5)
    assert pitch_of(heard()) == PITCHES["talk"]
    night.console("settings", settings={"music": 0})
    assert not heard().any()


def test_a_shot_has_the_same_music_at_the_same_times_whatever_is_pressed():
    def scenes(**presses):
        night, played = Night(), []
        night.table.watch(lambda _: played.append((night.clock(), night.public["music"])))
        night.seat_all().deal().to_round_two()
        night.shoot(5, **presses)
        return [next(same) for _, same in groupby(played, lambda each: each[1])]

    saved = scenes(save=True)
    assert [scene for _, scene in saved if scene] == ["lobby", "closed_eyes", "closed_eyes"]
    assert saved == scenes(save=False) == scenes(guess=2)


@pytest.mark.parametrize("scene", SCENES)
def test_the_boxs_own_music_has_no_click_and_no_gap_even_where_it_loops(scene):
    music = effect(f"music_{scene}").astype(float)
    assert abs(music[0] - music[-1]) <= np.abs(np.diff(music)).max()
    window = frames_in(1)
    levels = [rms(music[at : at + window]) for at in range(0, len(music) - window, window)]
    assert min(levels) > (0.6 if scene == "talk" else 0.25) * max(levels)
