"""Sines, and struck notes made of them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .pcm import RATE, frames_in

Wave = NDArray[np.float64]
Overtones = Sequence[tuple[float, float]]  # each a multiple of the pitch, and its strength


def sine(pitch: float, frames: int) -> Wave:
    return np.sin(2 * np.pi * pitch * np.arange(frames) / RATE)


def strike(
    wave: Wave, at: float, pitch: float, ring: float, overtones: Overtones, attack: float = 0.004
) -> None:
    """Add a note that begins `at` seconds in, and dies away over several times `ring`."""
    start = frames_in(at)
    size = min(len(wave) - start, frames_in(ring * 7))
    seconds = np.arange(size) / RATE
    envelope = np.minimum(1, seconds / attack) * np.exp(-seconds / ring)
    for multiple, strength in overtones:
        wave[start : start + size] += strength * envelope * sine(pitch * multiple, size)
