"""Saying something with no table running: for a self-test, a box that cannot start, or a file."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from companion.table import Cue
from companion.voice.audio import frames_in, silence, wav_bytes
from companion.voice.clips import Clips, Renderer
from companion.voice.settings import VoiceSettings

from .mixer import Mixer
from .recorder import NoVoice
from .sequencer import Piece, Sequencer
from .speaker import Output, Speaker


def speak_once(
    settings: VoiceSettings,
    data_dir: Path,
    cues: Sequence[Cue],
    lang: str,
    volume: int = 80,
    *,
    output: Output | None = None,
) -> bool:
    """Blocks. True if all of it was played on a sound device."""
    if settings.subtitles_only:
        return False
    output = output or Speaker(settings.device)
    mixer = Mixer()
    mixer.set_volume(volume)
    try:
        if not output.connect(mixer.read):
            return False
        with tempfile.TemporaryDirectory(prefix="secret-army-") as scratch:
            pieces = _rendered(Clips(settings, data_dir), cues, lang)
            if any(piece.awaited for piece in pieces):  # the data folder may be the very trouble
                pieces = _rendered(Clips(settings, Path(scratch)), cues, lang)
            for piece in pieces:
                mixer.play(piece.samples())
        mixer.play(silence(frames_in(0.2)))  # lets the device's buffer run out
        while mixer.backlog:
            if not output.connect(mixer.read):
                return False
            time.sleep(0.05)
        return not any(piece.awaited for piece in pieces)
    finally:
        output.close()


def write_line(settings: VoiceSettings, data_dir: Path, cue: Cue, lang: str, file: Path) -> str:
    """Save a line as the box would speak it, and return its words. Raises NoVoice and OSError."""
    clips = Clips(replace(settings, subtitles_only=False), data_dir)
    with Renderer() as renderer:
        sequencer = Sequencer(clips, renderer.render)
        pieces = sequencer.pieces(cue, lang)
    for piece in pieces:
        if piece.awaited:
            raise NoVoice(renderer.errors.get(piece.awaited.path, "the line has no clip"))
    file.write_bytes(wav_bytes(piece.samples() for piece in pieces))
    return sequencer.text(cue, lang)


def _rendered(clips: Clips, cues: Sequence[Cue], lang: str) -> list[Piece]:
    with Renderer() as renderer:
        sequencer = Sequencer(clips, renderer.render)
        return [piece for cue in cues for piece in sequencer.pieces(cue, lang)]
