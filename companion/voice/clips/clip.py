"""One clip: a file that is ready to play, or one in the cache with the recipe for it."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from companion.voice.audio import (
    WAV_HEADER,
    Samples,
    Unusable,
    decode_plain,
    effect,
    read_wav,
    silence,
)

# "own" was recorded on the owner's page, and "pack" lies in the folder that the config names.
Voice = Literal["effect", "own", "pack", "piper", "shipped", "espeak"]


class Clip(Struct, frozen=True):
    path: Path
    voice: Voice
    source: str = ""  # the effect's name, the pack's file, the model, or espeak's voice
    text: str = ""
    pace: int = 0
    shipped_frames: int = 0

    @property
    def frames(self) -> int:
        """0 until it is rendered."""
        if self.voice == "shipped":
            return self.shipped_frames
        try:
            return max(0, self.path.stat().st_size - WAV_HEADER) // 2
        except OSError:
            return 0

    def read(self) -> Samples:
        """Empty if the file is missing or damaged."""
        try:
            return decode_plain(self.path) if self.voice == "shipped" else read_wav(self.path)
        except (OSError, Unusable):
            if self.source:
                with suppress(OSError):
                    self.path.unlink()  # damaged: the next rendering makes it again
            return effect(self.source) if self.voice == "effect" else silence(0)
