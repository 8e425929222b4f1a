"""A speaker that a test pulls sound from, and recordings to put in a pack."""

import threading
import time
import wave

import numpy as np

from companion.editions import LINES, SEAT_LINES
from companion.table import NUMBER_LINES, NUMBERS, Cue
from companion.voice.audio import RATE, silence


class FakeOutput:
    def __init__(self, plugged=True):
        self.plugged = plugged
        self.source = None

    def connect(self, source):
        self.source = source if self.plugged else None
        return self.plugged

    def close(self):
        self.source = None

    def pull(self, seconds):
        return self.source(round(seconds * RATE))


class Reports:
    """Stands in for the table's `report`."""

    def __init__(self):
        self.told = []
        self._lock = threading.Lock()

    def __call__(self, key, value):
        with self._lock:
            self.told.append((key, value))

    def of(self, key):
        with self._lock:
            return [value for told, value in self.told if told == key]


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.005)
    return result


def every_cue():
    for key in LINES:
        if key in SEAT_LINES:
            yield from (Cue(key, seat) for seat in range(1, 13))
        elif key in NUMBER_LINES:
            yield from (Cue(key, number=number) for number in NUMBERS[key])
        else:
            yield Cue(key)


def tone(seconds, level=0.3, rate=RATE, pitch=440):
    turns = 2 * np.pi * pitch / rate * np.arange(int(seconds * rate))
    return (32767 * level * np.sin(turns)).astype(np.int16)


def joined(*parts):
    return np.concatenate(parts)


def record(path, seconds=0.5, level=0.3, rate=RATE, channels=1, lead_in=0.0):
    """A WAV file of a tone, with `lead_in` seconds of silence on each side."""
    hush = silence(int(lead_in * rate))
    mono = joined(hush, tone(seconds, level, rate), hush)
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as wav:
        wav.setparams((channels, 2, rate, 0, "NONE", ""))
        wav.writeframes(mono.repeat(channels).tobytes())
    return path


def peak(samples):
    return np.abs(np.asarray(samples, float)).max(initial=0) / 32767


def rms(samples):
    return np.sqrt(np.mean(np.asarray(samples, float) ** 2)) / 32767
