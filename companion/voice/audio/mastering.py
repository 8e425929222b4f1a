"""A recording to a clip: trimmed, and as loud as every other."""

import numpy as np
from msgspec import Struct
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .pcm import FULL_SCALE, SPEECH_PEAK, Samples, faded, frames_in
from .unusable import Unusable

LOUDNESS = 0.19  # RMS while there is speech, as a share of full scale

WINDOW = frames_in(0.01)
_MARGIN = 3  # windows kept round the speech, for soft consonants
SYLLABLE = 6  # windows of unbroken sound
_REACH = 25  # windows from a syllable to a consonant that belongs to it
_QUIETEST_SPEECH = 0.002 * FULL_SCALE


class Levels(Struct, frozen=True):
    """A recording, measured in windows of 10 ms."""

    levels: NDArray[np.float32]
    loud: float
    threshold: float  # between the room and the voice
    syllables: list[int]  # the windows at which unbroken sound begins


def measure(samples: Samples) -> Levels:
    windows = samples[: len(samples) // WINDOW * WINDOW].reshape(-1, WINDOW)
    if len(windows) < SYLLABLE:
        raise Unusable("silent", "holds no sound")
    # RMS about the mean: a cheap microphone adds a constant offset.
    levels = windows.std(axis=1, dtype=np.float32)
    # What lasts a syllable sets the scale, and a knock on the microphone does not.
    held = sliding_window_view(levels, SYLLABLE).min(axis=1)
    loud = float(held.max())
    if loud < _QUIETEST_SPEECH:
        raise Unusable("silent", "holds no sound")
    room = float(np.quantile(levels, 0.05))
    threshold = min(max(loud * 0.02, room * 2.5), loud * 0.15)
    return Levels(levels, loud, threshold, np.flatnonzero(held > threshold).tolist())


def master(samples: Samples) -> Samples:
    found = measure(samples)
    heard = np.flatnonzero(found.levels > found.threshold)
    # A lone blip far from any syllable is the record button.
    earliest, latest = found.syllables[0] - _REACH, found.syllables[-1] + SYLLABLE + _REACH
    heard = heard[(earliest <= heard) & (heard < latest)]
    speech = samples[max(0, heard[0] - _MARGIN) * WINDOW : (heard[-1] + 1 + _MARGIN) * WINDOW]
    levels = found.levels[heard]
    voiced = np.minimum(levels[levels > found.loud * 0.1], 1.5 * found.loud)
    drive = LOUDNESS / SPEECH_PEAK / np.sqrt(np.mean(voiced**2))
    # tanh rounds off the peaks, so that speech can be loud in a café and still never clip.
    rounded = np.tanh((speech - speech.mean()) * drive)
    clip: Samples = (SPEECH_PEAK * FULL_SCALE * rounded).astype(np.int16)
    edge = WINDOW // 2
    clip[:edge], clip[-edge:] = faded(clip[:edge], 0, 1), faded(clip[-edge:], 1, 0)
    return clip
