"""Samples: their one format, decoding, levelling, the sound effects and the music."""

from .decoding import LARGEST_BYTES, LONGEST_SECONDS, decode, decode_plain, decode_upload
from .effects import SECONDS, effect
from .mastering import master
from .music import SCENES, levelled
from .pcm import (
    AMBIENCE_PEAK,
    CLICK_PEAK,
    FULL_SCALE,
    RATE,
    SPEECH_PEAK,
    WAV_HEADER,
    Samples,
    faded,
    frames_in,
    padded,
    read_wav,
    save_wav,
    silence,
    wav_bytes,
    write_wav,
)
from .splitting import split_at_pauses
from .unusable import Reason, Unusable

__all__ = [
    "AMBIENCE_PEAK",
    "CLICK_PEAK",
    "FULL_SCALE",
    "LARGEST_BYTES",
    "LONGEST_SECONDS",
    "RATE",
    "SCENES",
    "SECONDS",
    "SPEECH_PEAK",
    "WAV_HEADER",
    "Reason",
    "Samples",
    "Unusable",
    "decode",
    "decode_plain",
    "decode_upload",
    "effect",
    "faded",
    "frames_in",
    "levelled",
    "master",
    "padded",
    "read_wav",
    "save_wav",
    "silence",
    "split_at_pauses",
    "wav_bytes",
    "write_wav",
]
