"""The sounds that are not speech, made from sines and seeded noise."""

import random
from collections.abc import Callable

import numpy as np

from .music import PIECES, compose
from .pcm import AMBIENCE_PEAK, CLICK_PEAK, FULL_SCALE, RATE, Samples, frames_in
from .tones import Wave, sine, strike

SECONDS = {
    "sound_close": 0.8,
    "sound_open": 0.8,
    "sound_warning": 0.45,
    "sound_time_up": 1.0,
    "sound_shot": 0.8,
    "click": 0.04,
    "ambience": 8.0,
    **{f"music_{scene}": piece.seconds for scene, piece in PIECES.items()},
}

# Overtones as (multiple of the pitch, strength). Small speakers play little under 200 Hz.
_CHIME = ((1, 1.0), (2, 0.35), (3, 0.12))
_BELL = ((1, 1.0), (2.76, 0.45), (5.4, 0.15))
_WOOD = ((1, 1.0), (2.3, 0.3))
_REED = ((1, 1.0), (2, 0.6), (3, 0.45), (4, 0.25), (5, 0.15))


def effect(name: str) -> Samples:
    if name.startswith("music_"):
        return compose(name.removeprefix("music_"))
    sound, peak = _RECIPES[name]
    wave = np.zeros(frames_in(SECONDS[name]))
    sound(wave)
    if name != "ambience":
        tail = len(wave) // 5
        wave[-tail:] *= np.linspace(1, 0, tail)
    gain = peak * FULL_SCALE / float(np.abs(wave).max())
    return (wave * gain).astype(np.int16)


def _close(wave: Wave) -> None:
    for n, pitch in enumerate((587.3, 440.0, 293.7)):
        strike(wave, 0.16 * n, pitch, 0.2, _CHIME)


def _open(wave: Wave) -> None:
    for n, pitch in enumerate((587.3, 740.0, 880.0, 1174.7)):
        strike(wave, 0.1 * n, pitch, 0.18, _CHIME)


def _warning(wave: Wave) -> None:
    for at in (0, 0.2):
        strike(wave, at, 1046.5, 0.04, _WOOD)


def _time_up(wave: Wave) -> None:
    """The bell on the restaurant's counter."""
    strike(wave, 0, 1568.0, 0.3, _BELL)


def _shot(wave: Wave) -> None:
    """A film score's stab: a clashing chord that swells in, with no crack of noise."""
    for pitch in (146.8, 207.7, 293.7, 311.1):
        strike(wave, 0, pitch, 0.2, _REED, attack=0.04)


def _click(wave: Wave) -> None:
    strike(wave, 0, 1900.0, 0.012, _WOOD, attack=0.001)


def _ambience(wave: Wave) -> None:
    """Rain over a low chord. Its drops are decoys for the click of a key."""
    chance, size = random.Random(1942), len(wave)
    noise = np.array([2 * chance.random() - 1 for _ in range(size)])
    # Whole cycles, and a filter that wraps round the loop's end, leave no seam.
    for delay in range(20):
        wave += 0.45 * 0.55**delay * np.roll(noise, delay)
    for pitch in (220, 293, 294, 349):
        wave += 0.11 * sine(pitch, size)
    for _ in range(110):
        at = chance.uniform(0, size / RATE - 0.03)
        strike(wave, at, chance.uniform(1200, 4200), 0.004, ((1, 0.7),), attack=0.0005)
    np.clip(wave, -1.1, 1.1, out=wave)


_RECIPES: dict[str, tuple[Callable[[Wave], None], float]] = {
    "sound_close": (_close, 0.6),
    "sound_open": (_open, 0.6),
    "sound_warning": (_warning, 0.5),
    "sound_time_up": (_time_up, 0.55),
    "sound_shot": (_shot, 0.6),
    "click": (_click, CLICK_PEAK),
    "ambience": (_ambience, AMBIENCE_PEAK),
}
