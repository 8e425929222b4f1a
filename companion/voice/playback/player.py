"""Feeds the mixer on time, from a thread of its own, so that the table never waits for a disk."""

import threading
from collections import deque
from collections.abc import Callable, Iterable

from companion.voice.audio import RATE, frames_in
from companion.voice.clips import Clips

from .mixer import Mixer
from .sequencer import Piece
from .speaker import Output

AHEAD = frames_in(2.0)
EARLIEST_START = 0.25  # seconds before it is due
LONGEST_WAIT = 1.5  # seconds for a speaker or a clip; after that the line is left to its subtitle


class Player:
    def __init__(self, clips: Clips, output: Output, clock: Callable[[], float]) -> None:
        self.mixer = Mixer()
        self._clips, self._output, self._clock = clips, output, clock
        self._lock = threading.Lock()
        self._waiting: deque[tuple[float, Piece]] = deque()  # each with the time it is due
        self._free_at = 0.0
        self._loaded = False

    @property
    def waiting(self) -> bool:
        return bool(self._waiting)

    def say(self, pieces: Iterable[Piece]) -> None:
        with self._lock:
            self._free_at = max(self._free_at, self._clock())
            for piece in pieces:
                self._waiting.append((self._free_at, piece))
                self._free_at += piece.frames / RATE

    def cut(self) -> None:
        with self._lock:
            self._waiting.clear()
            self._free_at = 0.0
            self.mixer.cut()

    def tend(self) -> bool:
        """Keep the speaker open and fed. Returns whether there is one."""
        connected = self._output.connect(self.mixer.read)
        if not connected:
            self.mixer.cut()
        while self._feed(connected):
            pass
        if connected and not self._loaded:
            ambience, click = (self._clips.effect(name).read() for name in ("ambience", "click"))
            self.mixer.load(ambience, click)
            self._loaded = True
        return connected

    def _feed(self, connected: bool) -> bool:
        with self._lock:
            if not self._waiting:
                return False
            due, piece = first = self._waiting[0]
            backlog = self.mixer.backlog
            lateness = self._clock() + backlog / RATE - due
        if backlog > AHEAD or lateness < -EARLIEST_START:
            return False
        # On a first boot, a clip may be rendered just after it was asked for.
        if (clip := piece.awaited) and clip.frames:
            piece = Piece(max(piece.frames, clip.frames), clip)
        playable = connected and not piece.awaited
        if not playable and lateness < LONGEST_WAIT:
            return False
        samples = piece.samples() if playable else None
        with self._lock:
            if self._waiting and self._waiting[0] is first:  # else it was cut meanwhile
                self._waiting.popleft()
                if samples is not None:
                    self.mixer.play(samples)
        return True
