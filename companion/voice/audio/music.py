"""The box's own music: four quiet loops, composed here, and the level of a café's own."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from .pcm import FULL_SCALE, MUSIC_PEAK, Samples, frames_in
from .tones import Overtones, Wave, strike
from .unusable import Unusable

LOUDNESS = 0.12  # RMS, as a share of full scale

_TAIL_SECONDS = 12
_QUIETEST = 0.0005 * FULL_SCALE
_BLOCK = frames_in(10)  # a whole song as floats would not fit in a Pi's memory twice
_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}

_GUITAR = ((1, 1.0), (2, 0.5), (3, 0.2), (4, 0.08))
_SANTUR = ((1, 1.0), (1.004, 0.6), (2, 0.5), (3, 0.35), (4, 0.2), (6, 0.08))
_REEDS = ((1, 1.0), (1.005, 0.7), (2, 0.4), (3, 0.25), (5, 0.06))
_SOFT = ((1, 1.0), (2, 0.3))


class Part(Struct, frozen=True):
    """One instrument. Its notes share each bar evenly; "-" is a rest, and "+" joins a chord."""

    bars: str  # parted by "|"
    overtones: Overtones
    ring: float
    level: float = 1
    attack: float = 0.006


class Piece(Struct, frozen=True):
    bar_seconds: float
    parts: Sequence[Part]

    @property
    def seconds(self) -> float:
        return self.bar_seconds * (self.parts[0].bars.count("|") + 1)


_CHORDS = {
    "Dm": "D3 F4+A3+D4",
    "Gm": "G3 G4+Bb3+D4",
    "A": "A3 E4+A3+C#4",
    "Bb": "Bb3 F4+Bb3+D4",
    "F": "F3 F4+A3+C4",
    "D": "D3 F#4+A3+D4",
    "G": "G3 G4+B3+D4",
    "Bm": "B3 F#4+B3+D4",
}


def _waltz(chords: str) -> str:
    bars = (_CHORDS[name].split() for name in chords.split())
    return "|".join(f"{bass} {chord} {chord}" for bass, chord in bars)


def _ripples(*figures: str) -> str:
    return "|".join(f"{figure} {figure}" for figure in figures for _ in range(2))


PIECES = {
    # A slow café waltz.
    "lobby": Piece(
        2.0,
        (
            Part(_waltz("Dm Dm Gm Gm A A Dm Dm Bb Bb F F Gm A Dm A"), _GUITAR, 0.3, 0.5),
            Part(
                "A4 - D5|F5 E5 D5|Bb4 - -|- D5 Bb4|A4 - C#5|E5 - G5|F5 - -|- - -|"
                "F5 - D5|Bb4 D5 F5|C5 - -|A4 - C5|Bb4 A4 G4|E4 - C#5|D5 - -|- - -",
                _REEDS,
                0.6,
                0.6,
                attack=0.12,
            ),
        ),
    ),
    # Unbroken, and at the pitch of speech, to cover two voices.
    "talk": Piece(
        2.0,
        (
            Part(
                _ripples(
                    *("D4 A4 F4 A4 D5 A4", "D4 Bb4 G4 Bb4 D5 Bb4", "C4 G4 E4 G4 C5 G4"),
                    *("C4 A4 F4 A4 C5 A4", "D4 Bb4 F4 Bb4 D5 Bb4", "C#4 A4 E4 A4 C#5 A4"),
                ),
                _SANTUR,
                0.3,
            ),
            Part("D3|A3|G3|D3|C3|G3|F3|C3|Bb3|F3|A3|E3", _REEDS, 1.2, 0.7, attack=0.3),
        ),
    ),
    # The rain's own chord, with no beat that could pass for a press.
    "closed_eyes": Piece(
        4.0,
        (
            Part("D3+A3|D3+Bb3|D3+A3|D3+G3|D3+Bb3|D3+A3", _REEDS, 1.6, attack=1.5),
            Part("- F4|- D4|- E4|- D4|- F4|- E4", _SOFT, 1.5, 0.7, attack=1.0),
        ),
    ),
    # The lobby's waltz turns to the major, whoever has won.
    "ending": Piece(
        1.6,
        (
            Part(_waltz("D D G G A A D D Bm Bm G G D A D A"), _GUITAR, 0.28, 0.5),
            Part(
                "A4 - D5|F#5 E5 D5|B4 - -|- D5 B4|A4 - C#5|E5 F#5 G5|F#5 - -|- - -|"
                "F#5 - D5|B4 D5 F#5|G5 - -|B4 - D5|F#5 E5 D5|E5 - C#5|D5 - -|- - -",
                _SANTUR,
                0.5,
                0.6,
            ),
        ),
    ),
}

SCENES = tuple(PIECES)


def compose(scene: str) -> Samples:
    """One seamless loop."""
    piece = PIECES[scene]
    size = frames_in(piece.seconds)
    wave = np.zeros(size + frames_in(_TAIL_SECONDS))
    for part in piece.parts:
        _play(wave, part, piece.bar_seconds)
    wave[: len(wave) - size] += wave[size:]  # the last notes ring on into the first
    return levelled((wave[:size] * (FULL_SCALE / np.abs(wave).max())).astype(np.int16))


def levelled(music: Samples) -> Samples:
    """As loud as all other music. Raises Unusable if it is silent."""
    blocks = [music[at : at + _BLOCK] for at in range(0, len(music), _BLOCK)]
    power = sum(float(block.var()) * len(block) for block in blocks) / max(len(music), 1)
    if power < _QUIETEST**2:
        raise Unusable("silent", "holds no sound")
    drive, peak = LOUDNESS / MUSIC_PEAK / power**0.5, MUSIC_PEAK * FULL_SCALE
    return np.concatenate([(peak * np.tanh(block * drive)).astype(np.int16) for block in blocks])


def _play(wave: Wave, part: Part, bar_seconds: float) -> None:
    for number, bar in enumerate(part.bars.split("|")):
        for beat, chord in enumerate(beats := bar.split()):
            at, notes = (number + beat / len(beats)) * bar_seconds, chord.split("+")
            share = part.level / len(notes) ** 0.5
            overtones = [(multiple, strength * share) for multiple, strength in part.overtones]
            for note in notes if chord != "-" else ():
                strike(wave, at, _pitch(note), part.ring, overtones, part.attack)


def _pitch(note: str) -> float:
    """Of a note such as "Bb3" or "C#5"."""
    step = _STEPS[note[0]] + note.count("#") - note.count("b") + 12 * (int(note[-1]) - 4)
    return 440 * 2 ** ((step - _STEPS["A"]) / 12)
