"""Taking, checking, removing and rewording a café's own lines. A failure changes nothing."""

import json
import shutil
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from msgspec import Struct

from companion.table import tidy_name
from companion.voice.audio import LONGEST_SECONDS, RATE, Unusable
from companion.voice.clips import Clip, OwnLines
from companion.voice.script import PAUSE_MARKS, VOWEL_MARKS, script

from .child import run_child
from .order import Line, lines_to_record

LONGEST_PAGE_SECONDS = 300
LONGEST_WORDING = 300
# In place of ".wav", for the cuts of a page whose pauses did not match its lines.
GUESSED = ".guess"

# A line that takes less than this share of its usual time, or more than its inverse, is in doubt.
_ODD_LENGTH = 0.5
_ODD_SECONDS = 0.7
_ONE_CHANGE = threading.Lock()


class BadWording(Exception):
    def __init__(self, reason: Literal["no_words", "too_many_words", "fixed"]) -> None:
        super().__init__(reason)
        self.reason = reason


class Cut(Struct, frozen=True):
    """A line of a long recording, which waits to be checked."""

    line: Line
    clip: Clip
    doubtful: bool  # much longer or shorter than its words
    guessed: bool  # after a cough, a repeat or a missing line, it may be its neighbour


class Recordings:
    """One language's. `changed` is called after every change, for the narrator to take it up."""

    def __init__(self, data_dir: Path, lang: str, changed: Callable[[], None]) -> None:
        self._data_dir, self._words, self._changed = data_dir, script(lang), changed
        self._unchecked = data_dir.absolute() / "clips" / "unchecked" / lang

    def lines(self) -> list[Line]:
        return lines_to_record(self._own())

    def clip(self, line: Line) -> Clip | None:
        take = self._own().takes.get(line.id)
        return Clip(take, "own") if take else None

    def take(self, line: Line, upload: Path) -> None:
        """Blocks. Raises Unusable."""
        with self._changing() as own:
            _make_clips(upload, LONGEST_SECONDS, {own.folder / f"{line.id}.wav": line})

    def cut(self, lines: Sequence[Line], upload: Path) -> None:
        """Part one recording of these lines, to be checked. Blocks. Raises Unusable."""
        with self._changing():
            _make_clips(upload, LONGEST_PAGE_SECONDS, {self._unchecked_file(n): n for n in lines})

    def cuts(self, lines: Sequence[Line]) -> list[Cut]:
        clips = [(line, clip) for line in lines if (clip := self._cut_of(line))]
        letters = sum(len(line.text) for line, _ in clips)
        frames = sum(clip.frames for _, clip in clips)
        return [
            Cut(
                line,
                clip,
                doubtful=_is_odd(clip.frames, frames * len(line.text) / letters),
                guessed=clip.path.suffix == GUESSED,
            )
            for line, clip in clips
        ]

    def settle(self, lines: Sequence[Line], kept: Sequence[str]) -> None:
        """The cuts with these ids become takes, and the other cuts of these lines are dropped."""
        with self._changing() as own:
            own.folder.mkdir(parents=True, exist_ok=True)
            for cut in self.cuts(lines):
                if cut.line.id in kept:
                    shutil.move(cut.clip.path, own.folder / f"{cut.line.id}.wav")
                else:
                    cut.clip.path.unlink()

    def remove(self, line: Line) -> None:
        with self._changing() as own:
            (own.folder / f"{line.id}.wav").unlink(missing_ok=True)

    def reword(self, line: Line, typed: str, *, keep_take: bool = False) -> None:
        """Empty text brings back the standard words. A take of the old words goes with them."""
        if not line.rewordable:
            raise BadWording("fixed")
        if len(typed.replace("\r\n", "\n")) > LONGEST_WORDING:  # as a browser counts
            raise BadWording("too_many_words")
        standard = next(p.written for p in self._words.all_phrases() if p.id == line.id)
        text = tidy_name(typed).lstrip(PAUSE_MARKS + " ") if typed.strip() else standard
        if not any(map(str.isalpha, text)):
            raise BadWording("no_words")
        if VOWEL_MARKS.sub("", standard) == text:
            text = standard
        if text != line.text:
            with self._changing() as own:
                others = {id: words for id, words in own.rewordings.items() if id != line.id}
                own.save_rewordings(others if text == standard else {**others, line.id: text})
                if cut := self._cut_of(line):
                    cut.path.unlink()
                if not keep_take:
                    (own.folder / f"{line.id}.wav").unlink(missing_ok=True)

    def _own(self) -> OwnLines:
        return OwnLines(self._data_dir, self._words)

    def _unchecked_file(self, line: Line) -> Path:
        return self._unchecked / f"{line.id}.wav"

    def _cut_of(self, line: Line) -> Clip | None:
        file = self._unchecked_file(line)
        clips = (Clip(path, "own") for path in (file.with_suffix(GUESSED), file))
        return next((clip for clip in clips if clip.frames), None)

    @contextmanager
    def _changing(self) -> Iterator[OwnLines]:
        with _ONE_CHANGE:
            try:
                own = self._own()
                for left in (*own.folder.glob("*.part"), *self._unchecked.glob("*.part")):
                    left.unlink()  # half written when the plug was pulled
                yield own
            except OSError as error:
                raise Unusable("cannot_save", f"cannot save: {error.strerror}") from error
        self._changed()


def _is_odd(frames: int, usual: float) -> bool:
    far = abs(frames - usual) > _ODD_SECONDS * RATE
    return far and not _ODD_LENGTH < frames / usual < 1 / _ODD_LENGTH


def _make_clips(upload: Path, longest: int, targets: Mapping[Path, Line]) -> None:
    letters = {str(path): len(line.text) for path, line in targets.items()}
    run_child("lines", upload, longest, json.dumps(letters))
