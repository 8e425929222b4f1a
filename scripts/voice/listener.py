"""Whisper-small as a listener, and how many letters it gets wrong."""

import hashlib
import json
import re
import unicodedata
from functools import cache

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from companion.table import Cue
from companion.voice.script import script

from .synthesis import CACHE

MODEL = "openai/whisper-small"
RATE = 16000
WINDOW = 30 * RATE

_BATCH = 6
_HOP = 160  # samples to a frame of features
_FOLDER = CACHE / "whisper-small-int8"
# Persian spells one sound in up to four ways.
_ALIKE = str.maketrans("يكآأإئؤثصذضظطحغعةۀ", "یکااایوسسزززتهقاهه", "ء")


class Transcripts:
    """What was heard, kept between runs by a digest of the sound."""

    def __init__(self, threads: int) -> None:
        self._file, self._threads = CACHE / "heard.jsonl", threads
        rows = self._file.read_text("utf-8").splitlines() if self._file.exists() else []
        self.known = {tuple(key): text for key, text in map(json.loads, rows)}

    def hear(self, sounds: dict[tuple[str, ...], np.ndarray], lang: str) -> list[str]:
        new = [key for key in sounds if key not in self.known]
        for keys in (new[at : at + _BATCH] for at in range(0, len(new), _BATCH)):
            texts = _transcribe([sounds[key] for key in keys], lang, self._threads)
            with self._file.open("a", encoding="utf-8") as file:
                for key, text in zip(keys, texts, strict=True):
                    self.known[key] = text
                    print(json.dumps([key, text], ensure_ascii=False), file=file)
        return [self.known[key] for key in sounds]


def digest(sound: np.ndarray) -> str:
    return hashlib.sha256(sound.tobytes()).hexdigest()[:12]


def letters(text: str, lang: str) -> str:
    """With numbers spelt out: spacing, digits and the choice among alike letters are not heard."""

    def spelt(figures: re.Match[str]) -> str:
        numbers = [int(figures[0])] if int(figures[0]) <= 20 else map(int, figures[0])
        said = (script(lang).sentences(Cue("digit", number=number)) for number in numbers)
        return "".join(sentences[0].rendered[0].written for sentences in said)

    text = re.sub(r"\d+", spelt, text).casefold().translate(_ALIKE)
    return "".join(char for char in text if unicodedata.category(char)[0] == "L")


def edits(said: str, heard: str) -> int:
    row = list(range(len(heard) + 1))
    for i, letter in enumerate(said, 1):
        above, row = row, [i]
        for j, other in enumerate(heard, 1):
            row.append(min(above[j] + 1, row[-1] + 1, above[j - 1] + (letter != other)))
    return row[-1]


def likelihoods(sound: np.ndarray, texts: list[str], lang: str, threads: int) -> list[float]:
    """For each text, the log of the chance that Whisper would write it for this sound."""
    model, tokenizer = _model(threads)
    heard = model.encode(_features([sound]))
    start = [tokenizer.token_to_id(token) for token in _start(lang)]
    written = (tokenizer.encode(f" {text}", add_special_tokens=False).ids for text in texts)
    aligned = (model.align(heard, start, [ids], len(sound) // _HOP)[0] for ids in written)
    return [float(np.log(result.text_token_probs).sum()) for result in aligned]


def _transcribe(sounds: list[np.ndarray], lang: str, threads: int) -> list[str]:
    """Greedy, with no prompt: Whisper is told the language and nothing of the script."""
    model, tokenizer = _model(threads)
    results = model.generate(
        _features(sounds),
        [[*_start(lang), "<|notimestamps|>"]] * len(sounds),
        beam_size=1,
        no_repeat_ngram_size=12,  # or it can loop on one syllable
    )
    return [tokenizer.decode(result.sequences_ids[0]).strip() for result in results]


def _start(lang: str) -> list[str]:
    return ["<|startoftranscript|>", f"<|{lang}|>", "<|transcribe|>"]


def _features(sounds: list[np.ndarray]) -> ctranslate2.StorageView:
    padded = (np.pad(sound, (0, WINDOW - len(sound))).astype(np.float32) for sound in sounds)
    features = np.stack([FeatureExtractor()(sound)[:, : WINDOW // _HOP] for sound in padded])
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(features))


@cache
def _model(threads: int) -> tuple[ctranslate2.models.Whisper, Tokenizer]:
    if not _FOLDER.exists():
        converter = ctranslate2.converters.TransformersConverter(
            MODEL, copy_files=["tokenizer.json"]
        )
        converter.convert(str(_FOLDER), quantization="int8")
    model = ctranslate2.models.Whisper(str(_FOLDER), compute_type="int8", intra_threads=threads)
    return model, Tokenizer.from_file(str(_FOLDER / "tokenizer.json"))
