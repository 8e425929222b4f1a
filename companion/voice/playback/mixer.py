"""Speech in single file, ambience ducked under it, and a click on top. It has no clock."""

import threading
from collections import deque

import numpy as np

from companion.voice.audio import Samples, faded, frames_in, padded, silence

DUCKED = 0.4
_SWING = frames_in(0.25)  # for the ambience to go from nothing to full
_CUT_FADE = frames_in(0.008)  # a dead stop would pop


class Mixer:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queue: deque[Samples] = deque()
        self._played = 0  # of the queue's first clip
        self._loop, self._click = silence(1), silence(0)
        self._loop_at = 0
        self._clicking = silence(0)
        self._ambience, self._level = False, 0.0
        self._gain = 1.0

    def set_volume(self, percent: int) -> None:
        self._gain = (percent / 100) ** 2  # so that equal steps sound about equal

    def load(self, ambience: Samples, click: Samples) -> None:
        with self._lock:
            self._loop, self._click = ambience if len(ambience) else silence(1), click
            self._loop_at = 0

    @property
    def backlog(self) -> int:
        """Frames of speech still to play."""
        with self._lock:
            return sum(map(len, self._queue)) - self._played

    @property
    def silent(self) -> bool:
        return not (self._queue or len(self._clicking) or self._ambience or self._level)

    def play(self, samples: Samples) -> None:
        with self._lock:
            self._queue.append(samples)

    def cut(self) -> None:
        with self._lock:
            tail = self._speech(_CUT_FADE)
            self._queue, self._played = deque([faded(tail, 1, 0)] if len(tail) else []), 0

    def ambience(self, on: bool) -> None:
        self._ambience = on

    def click(self) -> None:
        with self._lock:
            self._clicking = self._click

    def read(self, frames: int) -> Samples:
        if self.silent:
            return silence(frames)
        with self._lock:
            speech = self._speech(frames)
            click, self._clicking = self._clicking[:frames], self._clicking[frames:]
            target = (DUCKED if len(speech) else 1.0) if self._ambience else 0.0
            bed = self._bed(frames, target)
        mixed = padded(speech, frames) + padded(click, frames) + bed
        return (mixed * self._gain).astype(np.int16)

    def _speech(self, frames: int) -> Samples:
        parts = [silence(0)]
        while self._queue and frames:
            parts.append(self._queue[0][self._played : self._played + frames])
            frames -= len(parts[-1])
            self._played += len(parts[-1])
            if self._played == len(self._queue[0]):
                self._queue.popleft()
                self._played = 0
        return np.concatenate(parts)

    def _bed(self, frames: int, target: float) -> Samples:
        """The next stretch of the ambience, as its level slides towards `target`."""
        start, reach = self._level, frames / _SWING
        self._level = max(start - reach, min(start + reach, target))
        stretch = self._loop.take(np.arange(frames) + self._loop_at, mode="wrap")
        self._loop_at = (self._loop_at + frames) % len(self._loop)
        return faded(stretch, start, self._level)
