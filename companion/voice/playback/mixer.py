"""Speech in single file, music and ambience ducked under it, and a click. It has no clock."""

import threading
from collections import deque

import numpy as np

from companion.voice.audio import FULL_SCALE, Samples, faded, frames_in, padded, silence

DUCKED = 0.4
MUSIC_DUCKED = 0.25
_SWING = frames_in(0.25)  # for the ambience to go from nothing to full
_MUSIC_FALL, _MUSIC_RISE = frames_in(0.08), frames_in(1.5)  # it must not swell between two lines
_MUSIC_FADE = frames_in(0.6)
_CUT_FADE = frames_in(0.008)  # a dead stop would pop


class _Queue:
    """Stretches of sound, played end to end."""

    def __init__(self) -> None:
        self._stretches: deque[Samples] = deque()

    def __len__(self) -> int:
        return sum(map(len, self._stretches))

    def add(self, samples: Samples) -> None:
        self._stretches.append(samples)

    def take(self, frames: int) -> Samples:
        parts = [silence(0)]
        while self._stretches and frames:
            first = self._stretches.popleft()
            parts.append(first[:frames])
            if len(first) > frames:
                self._stretches.appendleft(first[frames:])
            frames -= len(parts[-1])
        return np.concatenate(parts)

    def fade_out(self, frames: int) -> None:
        tail = self.take(frames)
        self._stretches = deque([faded(tail, 1, 0)])


class Mixer:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._speech, self._music = _Queue(), _Queue()
        self._loop, self._click = silence(1), silence(0)
        self._loop_at = 0
        self._clicking = silence(0)
        self._ambience, self._level = False, 0.0
        self._music_gain = self._music_level = 0.0
        self._gain = 1.0

    def set_volume(self, percent: int) -> None:
        self._gain = (percent / 100) ** 2  # so that equal steps sound about equal

    def set_music_gain(self, gain: float) -> None:
        self._music_gain = gain

    def load(self, ambience: Samples, click: Samples) -> None:
        with self._lock:
            self._loop, self._click = ambience if len(ambience) else silence(1), click
            self._loop_at = 0

    @property
    def backlog(self) -> int:
        """Frames of speech still to play."""
        with self._lock:
            return len(self._speech)

    @property
    def music_backlog(self) -> int:
        with self._lock:
            return len(self._music)

    @property
    def silent(self) -> bool:
        sounding = self.backlog or self.music_backlog or len(self._clicking)
        return not (sounding or self._ambience or self._level)

    def play(self, samples: Samples) -> None:
        with self._lock:
            self._speech.add(samples)

    def cut(self) -> None:
        with self._lock:
            self._speech.fade_out(_CUT_FADE)

    def play_music(self, samples: Samples) -> None:
        with self._lock:
            self._music.add(samples)

    def end_music(self) -> None:
        with self._lock:
            self._music.fade_out(_MUSIC_FADE)

    def ambience(self, on: bool) -> None:
        self._ambience = on

    def click(self) -> None:
        with self._lock:
            self._clicking = self._click

    def read(self, frames: int) -> Samples:
        if self.silent:
            self._music_level = 0
            return silence(frames)
        with self._lock:
            speech = self._speech.take(frames)
            click, self._clicking = self._clicking[:frames], self._clicking[frames:]
            speaking = len(speech) > 0
            parts = speech, click, self._bed(frames, speaking), self._tune(frames, speaking)
        mixed = np.sum([padded(part, frames) for part in parts], axis=0) * self._gain
        # Only loud music can pass full scale, in the instant before it is ducked.
        sound: Samples = mixed.clip(-FULL_SCALE, FULL_SCALE).astype(np.int16)
        return sound

    def _bed(self, frames: int, speaking: bool) -> Samples:
        """The next stretch of the ambience, as its level slides to where it should be."""
        target = (DUCKED if speaking else 1.0) if self._ambience else 0.0
        start, reach = self._level, frames / _SWING
        self._level = max(start - reach, min(start + reach, target))
        stretch = self._loop.take(np.arange(frames) + self._loop_at, mode="wrap")
        self._loop_at = (self._loop_at + frames) % len(self._loop)
        return faded(stretch, start, self._level)

    def _tune(self, frames: int, speaking: bool) -> Samples:
        start, target = self._music_level, MUSIC_DUCKED if speaking else 1.0
        end = max(start - frames / _MUSIC_FALL, min(start + frames / _MUSIC_RISE, target))
        self._music_level = end
        return faded(self._music.take(frames), start * self._music_gain, end * self._music_gain)
