"""Which voices could say a sentence, best first, and where their clips lie."""

import hashlib
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from companion.table import name_key
from companion.voice.audio import SECONDS
from companion.voice.script import Phrase, Script, Sentence, script
from companion.voice.settings import VoiceSettings

from .clip import Clip, Voice
from .own import OwnLines, own_music
from .pack import Pack
from .piper_voices import chosen_model
from .shipped import shipped_line, shipped_name

# Raise this when the same source would sound different, so that old clips are made again.
CLIP_VERSION = 1

# A game's own lines are rendered before these.
_RARE = ("brief", "house_", "trouble_", "undo", "round_1", "round_20", "ending_", "winner_")
_FIRST = ("box_", "welcome")

Reading = list[tuple[Phrase, Clip]]  # a sentence, all in one voice


class Clips:
    """The voices as they were when first asked for. Make a new one to see a new recording."""

    def __init__(self, settings: VoiceSettings, data_dir: Path) -> None:
        self.folder = data_dir.absolute() / "clips"
        self.settings, self.data_dir = settings, data_dir
        self._own: dict[str, OwnLines] = {}
        self._packs: dict[str, Pack] = {}
        self._models: dict[str, Path | None] = {}
        self._stamps: dict[Path, str] = {}
        # Asked on the table's thread for every line, before the phones are told.
        self.readings = lru_cache(maxsize=256)(self._readings)
        self.name = lru_cache(maxsize=64)(self._name)

    def own(self, lang: str) -> OwnLines:
        if lang not in self._own:
            self._own[lang] = OwnLines(self.data_dir, script(lang))
        return self._own[lang]

    def script(self, lang: str) -> Script:
        return self.own(lang).script

    def pack(self, lang: str) -> Pack:
        if lang not in self._packs:
            self._packs[lang] = Pack(self.settings, lang)
        return self._packs[lang]

    def recorded(self, lang: str) -> list[Container[str]]:
        """The ids that each recorded voice has."""
        return [self.own(lang).playable, self.pack(lang).lines]

    def model(self, lang: str) -> Path | None:
        if lang not in self._models:
            self._models[lang] = chosen_model(self.settings, self.data_dir, lang)
        return self._models[lang]

    def effect(self, name: str) -> Clip:
        return Clip(self.folder / f"{name}-{CLIP_VERSION}.wav", "effect", name)

    def music(self, scene: str) -> Path:
        """The café's own, or else the box's, which is there once it has been rendered."""
        own = own_music(self.data_dir, scene)
        return own if own.is_file() else self.effect(f"music_{scene}").path

    def wanted(self, lang: str, names: Sequence[str] = ()) -> list[Clip]:
        """What an evening needs rendered, the most urgent first. Slow Piper comes last."""
        words = self.script(lang)
        rendered = words.all_rendered()
        # While the shipped voice has every line, espeak-ng is never asked for one.
        all_shipped = all(self._line("shipped", phrase, lang) for phrase in rendered)
        voices: tuple[tuple[Voice, Iterable[Phrase]], ...] = (
            ("pack", words.all_phrases()),
            ("espeak", [] if all_shipped else rendered),
            ("piper", rendered),
        )
        needs = [(phrase, voice) for voice, phrases in voices for phrase in phrases]
        needs.sort(key=lambda n: (not n[0].id.startswith(_FIRST), n[0].id.startswith(_RARE)))
        clips = [clip for phrase, voice in needs if (clip := self._line(voice, phrase, lang))]
        clips[3:3] = map(self.effect, SECONDS)
        for voice, phrases in voices:
            clips += filter(None, (self.name(name, lang, voice) for name in names if phrases))
        return sorted(dict.fromkeys(clips), key=lambda clip: clip.voice == "piper")

    def prune(self, lang: str, wanted: Sequence[Clip]) -> None:
        """Drop the clips of past guests, voices and scripts."""
        keep = {clip.path for clip in wanted}
        with suppress(OSError):
            for path in set((self.folder / lang).glob("*.wav")) - keep:
                path.unlink()

    def _readings(self, sentence: Sentence, lang: str) -> list[Reading]:
        """One for each voice that has every word of the sentence, best first."""
        voices: tuple[tuple[Voice, Sequence[Phrase]], ...] = (
            ("own", sentence.recorded),
            ("pack", sentence.recorded),
            ("piper", sentence.rendered),
            ("shipped", sentence.rendered),
            ("espeak", sentence.rendered),
        )
        readings = []
        for voice, phrases in voices:
            reading = [(p, clip) for p in phrases if (clip := self._line(voice, p, lang))]
            if len(reading) == len(phrases):
                readings.append(reading)
        return readings

    def _line(self, voice: Voice, phrase: Phrase, lang: str) -> Clip | None:
        own = self.own(lang)
        if voice == "own":
            take = own.playable.get(phrase.id)
            return Clip(take, "own") if take else None
        if voice == "pack":
            file = None if phrase.id in own.rewordings else self.pack(lang).lines.get(phrase.id)
            return self._from_pack(file, lang)
        if voice == "shipped":
            return shipped_line(phrase, lang) if self.settings.shipped_voice else None
        return self._synthesised(voice, phrase, lang)

    def _name(self, name: str, lang: str, voice: Voice) -> Clip | None:
        if voice == "pack":
            return self._from_pack(self.pack(lang).names.get(name_key(name)), lang)
        if voice == "shipped":
            return shipped_name(name, lang)
        phrase = script(lang).name_phrase(name)
        return self._synthesised(voice, phrase, lang) if phrase else None

    def _from_pack(self, file: Path | None, lang: str) -> Clip | None:
        return self._clip(lang, "pack", str(file.absolute()), self._stamp(file)) if file else None

    def _synthesised(self, voice: Voice, phrase: Phrase, lang: str) -> Clip | None:
        if voice == "espeak":
            words = script(lang)
            return self._clip(
                lang, voice, words.espeak_voice, "", phrase.spoken, words.words_a_minute
            )
        if voice == "piper" and (model := self.model(lang)):
            return self._clip(lang, voice, str(model), self._stamp(model), phrase.spoken)
        return None

    def _clip(
        self, lang: str, voice: Voice, source: str, stamp: str, text: str = "", pace: int = 0
    ) -> Clip:
        recipe = ascii((CLIP_VERSION, source, stamp, text, pace))
        digest = hashlib.sha256(recipe.encode()).hexdigest()
        return Clip(self.folder / lang / f"{voice}-{digest[:20]}.wav", voice, source, text, pace)

    def _stamp(self, file: Path) -> str:
        """As first seen, so that pulling out a pack's stick does not change the voice mid-game."""
        if file not in self._stamps:
            with suppress(OSError):
                status = file.stat()
                self._stamps[file] = f"{status.st_size} {status.st_mtime_ns}"
        return self._stamps.get(file, "")
