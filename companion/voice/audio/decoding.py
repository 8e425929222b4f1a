"""A file of sound to samples: what phones and messengers save, within limits on size and time."""

import subprocess
from pathlib import Path

import miniaudio
import numpy as np

from .pcm import RATE, Samples
from .unusable import Unusable

LONGEST_SECONDS = 60
LARGEST_BYTES = 64 * 1024 * 1024
TIMEOUT_SECONDS = 60

_FRAME_BYTES = 4  # as decoded, in stereo
# Containers that hold their own sound. A playlist would have ffmpeg open other files.
_CONTAINERS = "aac,aiff,amr,asf,avi,caf,flac,matroska,mov,mp3,ogg,w64,wav"


def decode(path: Path, longest: int = LONGEST_SECONDS) -> Samples:
    """Any recording. A pack of WAV, FLAC, MP3 and Ogg Vorbis plays where there is no ffmpeg."""
    try:
        return decode_plain(path, longest)
    except Unusable as error:
        if error.reason != "not_sound":
            raise
    return _through_ffmpeg(path, longest)


def decode_plain(path: Path, longest: int = LONGEST_SECONDS) -> Samples:
    """WAV, FLAC, MP3 or Ogg Vorbis, in this process."""
    data = _read(path)
    sound = bytearray()
    try:
        for block in miniaudio.stream_memory(data, nchannels=2, sample_rate=RATE):
            sound += block
            _check_length(len(sound) // _FRAME_BYTES, longest)
    except miniaudio.MiniaudioError:
        raise Unusable("not_sound", "not readable as sound") from None
    return _mono(sound)


def decode_upload(path: Path, longest: int) -> Samples:
    """Always by ffmpeg, which knows a container from the noise inside it."""
    _check_file(path)
    return _through_ffmpeg(path, longest)


def _mono(stereo: bytes | bytearray) -> Samples:
    """A microphone that is wired backwards gives one channel upside down, and the two cancel."""
    left, right = np.frombuffer(stereo, np.int16).reshape(-1, 2).T
    if not len(left):
        return left
    # About their means, since a cheap microphone adds the same offset to both.
    together = np.einsum("i,i", left, right, dtype=np.float64) / len(left)
    mix = np.subtract if together < left.mean() * right.mean() else np.add
    mono: Samples = (mix(left, right, dtype=np.int32) // 2).astype(np.int16)
    return mono


def _read(path: Path) -> bytes:
    _check_file(path)
    try:
        return path.read_bytes()
    except OSError as error:
        raise Unusable("not_sound", f"cannot be read: {error.strerror}") from None


def _check_file(path: Path) -> None:
    try:
        if not path.is_file():
            raise Unusable("failed", "not a file")
        if path.stat().st_size > LARGEST_BYTES:
            raise Unusable("too_large", "larger than 64 MB")
    except OSError as error:
        raise Unusable("failed", f"cannot be read: {error.strerror}") from None


def _check_length(frames: int, longest: int) -> None:
    if frames > longest * RATE:
        raise Unusable("too_long", f"longer than {longest} s")


def _through_ffmpeg(path: Path, longest: int) -> Samples:
    command = [
        *("ffmpeg", "-nostdin", "-loglevel", "error", "-threads", "1"),
        *("-max_alloc", str(2 * LARGEST_BYTES)),
        *("-protocol_whitelist", "file", "-format_whitelist", _CONTAINERS),
        *("-i", f"file:{path.absolute()}", "-map", "0:a:0"),
        *("-fs", str(_FRAME_BYTES * RATE * (longest + 1))),
        *("-ac", "2", "-ar", str(RATE), "-f", "s16le", "-"),
    ]
    try:
        done = subprocess.run(command, capture_output=True, timeout=TIMEOUT_SECONDS, check=False)
    except FileNotFoundError:
        raise Unusable("no_ffmpeg", "not readable without ffmpeg: apt install ffmpeg") from None
    except subprocess.TimeoutExpired:
        raise Unusable("too_slow", f"not decoded after {TIMEOUT_SECONDS} s") from None
    if b"matches no streams" in done.stderr:
        raise Unusable("silent", "holds no sound")
    if done.returncode or not done.stdout:
        raise Unusable("not_sound", "not readable as sound")
    _check_length(len(done.stdout) // _FRAME_BYTES, longest)
    return _mono(done.stdout)
