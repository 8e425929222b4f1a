"""Redraw the shipped voice's clips that are missing or stale, and delete those of past lines.

pip install --group voice      # in a venv of its own; npm is needed too
python -m scripts.voice.draw [--lang L] [--only lines|names]
"""

import argparse
import json
import sys
from pathlib import Path

import numpy as np
import soundfile
from msgspec.structs import astuple

from companion.store import replacing
from companion.table import LANGUAGES
from companion.voice.audio import FULL_SCALE, RATE, SPEECH_PEAK, decode_plain, master
from companion.voice.clips.shipped import Drawn, read_index

from .plan import Planned, Unpronounced, planned_lines, planned_names, recipe, stale
from .synthesis import speak

COMPRESSION = 1.0  # of Ogg Vorbis, from 0 to 1: about 30 kbit/s
SILENCE = 10 ** (-45 / 20)  # of the level of speech


def evened(sound: np.ndarray) -> np.ndarray:
    """Halve the swings of level, in decibels, so that a sentence's soft end outlasts a café."""
    window = np.hanning(RATE // 20)
    level = np.sqrt(np.convolve(sound**2, window / window.sum(), "same"))
    loud = np.percentile(level, 90)
    return sound / np.sqrt(np.maximum(level / loud, 0.1))


def cut_short(sound: np.ndarray, seconds: float) -> np.ndarray:
    """Fade out this long before the voice dies away."""
    if not seconds:
        return sound
    step, fade = RATE // 50, RATE // 25
    levels = sound[: len(sound) // step * step].reshape(-1, step).std(axis=1)
    last = np.flatnonzero(levels > np.percentile(levels, 90) * SILENCE)[-1]
    end = (last + 1) * step - int(seconds * RATE)
    return sound * np.interp(np.arange(len(sound)), [end - fade, end], [1, 0])


def encode(sound: np.ndarray, file: Path) -> int:
    """Returns its frames. The codec overshoots, and the mixer has room for SPEECH_PEAK alone."""
    whole = np.int16(sound / np.abs(sound).max() * FULL_SCALE)
    clip = master(whole) / FULL_SCALE
    while True:
        soundfile.write(file, clip, RATE, compression_level=COMPRESSION)
        heard = decode_plain(file) / FULL_SCALE
        if (peak := np.abs(heard).max()) <= SPEECH_PEAK:
            return len(heard)
        clip *= 0.98 * SPEECH_PEAK / peak


def draw(clips: list[Planned], lang: str, threads: int) -> None:
    folder, how = clips[0].file.parent, recipe(lang)
    folder.mkdir(parents=True, exist_ok=True)
    index, todo = read_index(folder), stale(clips, lang)
    for done, clip in enumerate(todo, 1):
        print(f"{lang} {done}/{len(todo)} {clip.file.stem}", flush=True)
        sound = cut_short(speak(clip, how, threads), how.cut_of(clip.file))
        frames = encode(evened(sound), clip.file)
        index[clip.file.stem] = Drawn(clip.text, clip.pronunciation, how.digest(clip), frames)
        write_index(folder, index)
    for file in set(folder.glob("*.ogg")) - {clip.file for clip in clips}:
        file.unlink()
    write_index(folder, {clip.file.stem: index[clip.file.stem] for clip in clips})


def write_index(folder: Path, index: dict[str, Drawn]) -> None:
    """One clip a row, so that a change shows in a diff."""
    rows = (
        json.dumps({name: astuple(drawn)}, ensure_ascii=False)[1:-1]
        for name, drawn in index.items()
    )
    with replacing(folder / "index.json") as draft:
        draft.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lang", choices=LANGUAGES)
    parser.add_argument("--only", choices=("lines", "names"))
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    try:
        for kind, plan in (("lines", planned_lines), ("names", planned_names)):
            for lang in LANGUAGES:
                if args.only in (None, kind) and args.lang in (None, lang):
                    draw(plan(lang), lang, args.threads)
    except Unpronounced as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
