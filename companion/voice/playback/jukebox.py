"""Keeps the mixer supplied with the scene's music, a second at a time from the disk."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from companion.voice.audio import WAV_HEADER, Samples, faded, frames_in, silence

from .mixer import Mixer

AHEAD = frames_in(2.0)
LONGEST_SCENE_SECONDS = 20 * 60  # by then the players have gone home, and left the box on

_STRETCH = frames_in(1.0)


class Jukebox:
    """`want` may be called on any thread, and `tend` on the one that may wait for the disk."""

    def __init__(
        self, mixer: Mixer, file_of: Callable[[str], Path], clock: Callable[[], float]
    ) -> None:
        self._mixer, self._file_of, self._clock = mixer, file_of, clock
        self._wanted: tuple[str | None, float] = None, 0.0
        self._playing: str | None = None
        self._places: dict[str, int] = {}  # so that each talk takes the song up where it stopped

    def want(self, scene: str | None) -> None:
        self._wanted = scene, self._clock() + LONGEST_SCENE_SECONDS

    def tend(self) -> None:
        scene, until = self._wanted
        scene = scene if self._clock() < until else None
        if self._playing not in (None, scene):
            self._mixer.end_music()
            self._playing = None
        while scene and self._mixer.music_backlog < AHEAD and len(stretch := self._next(scene)):
            self._mixer.play_music(stretch if self._playing else faded(stretch, 0, 1))
            self._playing = scene

    def _next(self, scene: str) -> Samples:
        """Empty if there is no file yet."""
        with suppress(OSError), self._file_of(scene).open("rb") as file:
            for place in (self._places.get(scene, 0), 0):
                file.seek(WAV_HEADER + 2 * place)
                data = file.read(2 * _STRETCH)
                if frames := len(data) // 2:
                    self._places[scene] = place + frames
                    return np.frombuffer(data, np.int16, frames)
        return silence(0)
