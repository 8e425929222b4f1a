"""A cue as a sequence: its clips and the gaps between them, to the frame."""

from collections.abc import Callable, Container, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.table import SOUNDS, Cue
from companion.voice.audio import RATE, SECONDS, Samples, frames_in, padded, silence
from companion.voice.clips import Clip, Clips, Voice
from companion.voice.script import Phrase, Sentence, script

BEAT = frames_in(1.0)
PHRASE_GAP = frames_in(0.08)
LINE_GAP = frames_in(0.2)
SENTENCE_GAP = frames_in(0.35)
LONGEST_NAME = frames_in(1.3)  # a longer one is only shown


class Piece(Struct, frozen=True):
    """A clip, and silence up to `frames`."""

    frames: int
    clip: Clip | None = None
    awaited: Clip | None = None  # not rendered yet, so `frames` is an estimate

    def samples(self) -> Samples:
        return padded(self.clip.read() if self.clip else silence(0), self.frames)


class Sequencer:
    """With no `clips`, or with subtitles only, every length is estimated from the text."""

    def __init__(self, clips: Clips | None, render: Callable[[Clip], object] | None = None) -> None:
        """`render` makes a missing clip on the spot, which a live table never waits for."""
        self._words = clips.script if clips else script
        self._clips = None if not clips or clips.settings.subtitles_only else clips
        self._render = render

    def text(self, cue: Cue, lang: str) -> str:
        return self._words(lang).text(cue, self._recorded(lang))

    def length(self, cues: Iterable[Cue], lang: str) -> float:
        return sum(piece.frames for cue in cues for piece in self.pieces(cue, lang)) / RATE

    def pieces(self, cue: Cue, lang: str) -> list[Piece]:
        if cue.key == "beat":
            return [Piece(BEAT)]
        if cue.key in SOUNDS:
            clip = self._clips.effect(cue.key) if self._clips else None
            return [Piece(frames_in(SECONDS[cue.key]), clip)]
        sentences = self._words(lang).sentences(cue, self._recorded(lang))
        spoken = [pair for sentence in sentences for pair in self._spoken(sentence, lang)]
        pieces = []
        for n, (phrase, piece) in enumerate(spoken, 1):
            gap = SENTENCE_GAP if phrase.ends_sentence else PHRASE_GAP
            gap = LINE_GAP if n == len(spoken) else gap
            pieces.append(replace(piece, frames=piece.frames + gap))
            if cue.name and phrase.id.endswith(f"seat_{cue.seat}") and piece.clip:
                pieces += self._name(cue.name, lang, piece.clip.voice, gap)
        by_name = len(spoken) == 1 and self._words(lang).calls_by_name(cue)
        return pieces[-1:] if by_name else pieces

    def _recorded(self, lang: str) -> Sequence[Container[str]]:
        return self._clips.recorded(lang) if self._clips else ()

    def _spoken(self, sentence: Sentence, lang: str) -> list[tuple[Phrase, Piece]]:
        """In the best voice that has all of it ready. Failing that, the last voice is awaited."""
        readings = self._clips.readings(sentence, lang) if self._clips else []
        for reading in readings:
            if all(self._frames(clip) for _, clip in reading):
                return [(phrase, Piece(clip.frames, clip)) for phrase, clip in reading]
        seconds = self._words(lang).seconds
        if not readings:
            return [(phrase, Piece(frames_in(seconds(phrase)))) for phrase in sentence.rendered]
        return [(p, Piece(frames_in(seconds(p)), None, clip)) for p, clip in readings[-1]]

    def _name(self, name: str, lang: str, voice: Voice, gap: int) -> list[Piece]:
        """A name is said only by the voice that has just called its seat."""
        clip = self._clips.name(name, lang, voice) if self._clips else None
        frames = self._frames(clip) if clip else 0
        return [Piece(frames + gap, clip)] if frames and frames + gap <= LONGEST_NAME else []

    def _frames(self, clip: Clip) -> int:
        if self._render and clip.source and not clip.frames:
            self._render(clip)
        return clip.frames
