"""The one sample format, mono 16-bit at 22,050 Hz, and its WAV files."""

import io
import wave
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from companion.store import replacing

from .unusable import Unusable

Samples = NDArray[np.int16]

RATE = 22050
FULL_SCALE = 32767
WAV_HEADER = 44

# Speech, the ambience and a click stay under full scale together.
SPEECH_PEAK = 0.68
AMBIENCE_PEAK = 0.19
CLICK_PEAK = 0.12
MUSIC_PEAK = 0.5


def frames_in(seconds: float) -> int:
    return round(seconds * RATE)


def silence(frames: int) -> Samples:
    return np.zeros(frames, np.int16)


def padded(samples: Samples, frames: int) -> Samples:
    """Exactly that long: cut short, or filled with silence."""
    whole = silence(frames)
    whole[: len(samples)] = samples[:frames]
    return whole


def faded(samples: Samples, start: float, end: float) -> Samples:
    """With a gain that slides from `start` to `end`."""
    return (samples * np.linspace(start, end, len(samples), endpoint=False)).astype(np.int16)


def write_wav(file: BinaryIO, blocks: Iterable[Samples]) -> None:
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        for block in blocks:
            wav.writeframesraw(block.tobytes())


def wav_bytes(blocks: Iterable[Samples]) -> bytes:
    file = io.BytesIO()
    write_wav(file, blocks)
    return file.getvalue()


def read_wav(path: Path) -> Samples:
    """A whole file in our own format; anything else is an OSError."""
    try:
        with path.open("rb") as file, wave.open(file) as wav:
            shape, frames = wav.getparams()[:3], wav.getnframes()
            data = wav.readframes(frames)
    except (wave.Error, EOFError, RuntimeError) as error:
        raise OSError(f"{path} is not a WAV file") from error
    if shape != (1, 2, RATE) or len(data) != 2 * frames:
        raise OSError(f"{path} is cut short or in another format")
    return np.frombuffer(data, np.int16)


def save_wav(path: Path, samples: Samples) -> None:
    """Whole or not at all, even if the plug is pulled."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(wav_bytes([samples]))
    except OSError as error:
        raise Unusable("cannot_save", f"cannot write to {path.parent}: {error.strerror}") from error
