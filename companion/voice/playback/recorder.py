"""A narrator on a handed-in clock, who writes down what the table would hear."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Self

from msgspec import Struct

from companion.table import Cue
from companion.voice.audio import RATE, Samples, frames_in, write_wav
from companion.voice.clips import Clips, Renderer
from companion.voice.script import script

from .mixer import Mixer
from .sequencer import Piece, Sequencer

SHORTEST_PAUSE = frames_in(1.0)  # that the transcript mentions
_BLOCK = frames_in(0.05)


class NoVoice(Exception):
    """A line could not be rendered. The message names the cause."""


class Event(Struct):
    at: int  # in frames
    kind: str  # a cue's key, click, cut, ambience_on or ambience_off
    lang: str
    text: str = ""
    pieces: Sequence[Piece] = ()
    end: int = 0


class Recorder:
    """With `clips`, each line is rendered when first needed; without, lengths are estimates."""

    def __init__(self, clock: Callable[[], float], clips: Clips | None = None) -> None:
        self._clock, self._began, self._clips = clock, clock(), clips
        self._renderer = Renderer()
        self._sequencer = Sequencer(clips, self._renderer.render)
        self._events: list[Event] = []
        self._lang = "fa"
        self._free_at = 0
        self._ambience = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the child process that renders, if there is one."""
        self._renderer.close()

    def text(self, cue: Cue, lang: str) -> str:
        return self._sequencer.text(cue, lang)

    def length(self, cues: Sequence[Cue], lang: str) -> float:
        return self._sequencer.length(cues, lang)

    def say(self, cues: Sequence[Cue], lang: str) -> None:
        self._lang = lang
        for cue in cues:
            if not (pieces := self._sequencer.pieces(cue, lang)):
                continue  # its short form is silence
            at = max(self._free_at, self._now())
            self._free_at = at + sum(piece.frames for piece in pieces)
            text = self.text(cue, lang)
            self._events.append(Event(at, cue.key, lang, text, pieces, self._free_at))

    def cut(self) -> None:
        now = self._now()
        if self._free_at <= now + 1:  # a frame may be lost in rounding
            return
        self._events = [event for event in self._events if not event.pieces or event.at < now]
        self._free_at = now
        for event in self._events:
            if event.end > now:
                event.end = now
                self._note("cut")

    def ambience(self, on: bool) -> None:
        if on != self._ambience:
            self._ambience = on
            self._note("ambience_on" if on else "ambience_off")

    def click(self) -> None:
        self._note("click")

    def prepare(self, lang: str, names: Sequence[str], volume: int) -> None:
        self._lang = lang

    def events(self) -> list[Event]:
        return sorted(self._events, key=lambda event: event.at)

    def transcript(self) -> list[str]:
        """Each line, sound, pause and change of ambience, after its time as minutes:seconds."""
        rows: list[tuple[int, str]] = []
        quiet_since = None
        for event in self.events():
            if event.pieces:
                if quiet_since is not None and event.at - quiet_since >= SHORTEST_PAUSE:
                    rows.append((quiet_since, _pause(event.at - quiet_since, event.lang)))
                quiet_since = event.end
            if event.kind == "beat":
                rows.append((event.at, _pause(event.end - event.at, event.lang)))
            else:
                rows.append(
                    (event.at, _plain(event.text) or f"[{script(event.lang).captions[event.kind]}]")
                )
        return [f"{_stamp(at)}  {text}" for at, text in sorted(rows, key=lambda row: row[0])]

    def write_wav(self, path: Path, longest_silence: float | None = 2.0) -> None:
        """Silence with no ambience is shortened to `longest_silence` seconds; None keeps it all."""
        self.close()
        if not self._clips:
            raise NoVoice("this recorder was made without clips")
        for clip in (piece.awaited for event in self._events for piece in event.pieces):
            if clip:
                raise NoVoice(self._renderer.errors.get(clip.path, "a line has no clip"))
        with path.open("wb") as file:
            write_wav(file, self._mixed(self._clips, longest_silence))

    def _mixed(self, clips: Clips, longest_silence: float | None) -> Iterator[Samples]:
        mixer, at = Mixer(), 0
        ambience, click = (clips.effect(name).read() for name in ("ambience", "click"))
        mixer.load(ambience, click)
        events = self.events()
        ending = Event(max((max(e.at, e.end) for e in events), default=0) + RATE, "end", "")
        spare = quiet = frames_in(longest_silence or 0)
        for event in [*events, ending]:
            while at < event.at:
                frames = min(_BLOCK, event.at - at)
                at += frames
                quiet = quiet - frames if mixer.silent else spare
                if quiet >= 0 or longest_silence is None:
                    yield mixer.read(frames)
            for piece in event.pieces:
                mixer.play(piece.samples())
            if event.kind == "cut":
                mixer.cut()
            elif event.kind == "click":
                mixer.click()
            elif event.kind.startswith("ambience_"):
                mixer.ambience(event.kind == "ambience_on")

    def _now(self) -> int:
        return frames_in(self._clock() - self._began)

    def _note(self, kind: str) -> None:
        self._events.append(Event(self._now(), kind, self._lang))


def _plain(subtitle: str) -> str:
    """Without the marks that set a name apart on a screen: a terminal would print them."""
    return subtitle.translate({0x2068: None, 0x2069: None})


def _pause(frames: int, lang: str) -> str:
    words = script(lang)
    return f"[{words.captions['pause'].format(seconds=words.in_digits(f'{frames / RATE:.1f}'))}]"


def _stamp(frames: int) -> str:
    minutes, tenths = divmod(round(frames * 10 / RATE), 600)
    return f"{minutes:02}:{tenths / 10:04.1f}"
