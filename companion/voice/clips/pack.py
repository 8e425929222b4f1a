"""A recorded pack: which file is which line."""

import os
import re
import unicodedata
from pathlib import Path

from companion.reading import zips
from companion.table import name_key
from companion.voice.settings import VoiceSettings

# The first four come first, as they did when no other could be read.
SUFFIXES = (
    *(".wav", ".flac", ".mp3", ".ogg"),
    *(".3ga", ".3gp", ".3gpp", ".aac", ".aif", ".aiff", ".amr", ".awb", ".caf", ".m4a", ".mkv"),
    *(".mov", ".mp4", ".oga", ".opus", ".weba", ".webm", ".wma"),
)

_COPY = re.compile(r"\s*\((\d+)\)$")  # what a phone adds to a name that is taken


class Pack:
    """One language's recordings, as they lay when this was made."""

    def __init__(self, settings: VoiceSettings, lang: str) -> None:
        self.lines: dict[str, Path] = {}
        self.names: dict[str, Path] = {}  # by name_key
        self.skipped: dict[Path, str] = {}  # with the reason
        if settings.pack:
            folders = _subfolders(settings.pack, lang)
            for folder in folders + ([settings.pack] if lang == settings.pack_lang else []):
                for file in _files(folder):
                    self._add(self.lines, line_id(file.name), file)
                for names in _subfolders(folder, "names"):
                    for file in _files(names):
                        self._add(self.names, name_key(_COPY.sub("", file.stem)), file)

    def _add(self, found: dict[str, Path], key: str, file: Path) -> None:
        if file.suffix.lower() not in SUFFIXES:
            self.skipped[file] = "not a recording, by the end of its name"
        elif key in found:
            self.skipped[file] = f"{found[key].name} is used for this line"
        else:
            found[key] = file


def is_clutter(name: str) -> bool:
    return zips.is_clutter(name) or name.casefold() == "wording.json"


def line_id(name: str) -> str:
    """`Seat-03.wav.WAV`, `seat ۳.mp3` and `seat_3 (1).oga` are all seat_3."""
    stem = _COPY.sub("", unicodedata.normalize("NFKC", Path(name).stem).casefold())
    stem = stem.rpartition(".")[0] if stem.endswith(SUFFIXES) else stem
    words = re.findall(r"\d+|[^\W\d_]+", stem)
    return "_".join(str(int(word)) if word.isdecimal() else word for word in words)


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted((e for e in entries if not is_clutter(e.name)), key=lambda e: e.name)
    except OSError:
        return []  # a stick that is not plugged in: the other voices take over


def _subfolders(folder: Path, name: str) -> list[Path]:
    return [Path(e) for e in _entries(folder) if e.name.casefold() == name and Path(e).is_dir()]


def _files(folder: Path) -> list[Path]:
    """Of several takes of a line, the one that was saved last comes first."""

    def precedence(file: Path) -> tuple[int, bool]:
        copy = _COPY.search(file.stem)
        return -int(copy[1]) if copy else 0, file.suffix.lower() not in SUFFIXES[:4]

    return sorted((Path(e) for e in _entries(folder) if not Path(e).is_dir()), key=precedence)
