"""Which clips the shipped voice must have, and how each is pronounced. It needs no model."""

import hashlib
import re
import tomllib
from fnmatch import fnmatch
from pathlib import Path

from msgspec import Struct
from msgspec.structs import astuple

from companion.voice.clips.shipped import FOLDER, read_index
from companion.voice.script import PAUSE_MARKS, WORD, Phrase, script

_EZAFE = ("\u0650", "\u0654")
_LATIN_MARKS = str.maketrans("،؛؟:", ",;?,", "«»")


class Recipe(Struct, frozen=True):
    model: str
    voices: list[str]
    style: int
    speed: float
    speeds: dict[str, float]
    cut_ends: dict[str, float]
    phonemes: dict[str, str]

    def mapped(self, ipa: str) -> str:
        for pattern, sounds in self.phonemes.items():
            ipa = re.sub(pattern, sounds, ipa)
        return ipa

    def speed_of(self, file: Path) -> float:
        return _matching(self.speeds, file, self.speed)

    def cut_of(self, file: Path) -> float:
        return _matching(self.cut_ends, file, 0)

    def digest(self, clip: "Planned") -> str:
        """Of what bears on this clip alone, so that a new rule redraws only what it changes."""
        sounds = self.mapped(clip.pronunciation) if clip.in_ipa else ""
        own = (self.speed_of(clip.file), self.cut_of(clip.file), sounds)
        recipe = ascii((self.model, self.voices, self.style, own))
        return hashlib.sha256(recipe.encode()).hexdigest()[:8]


class Planned(Struct, frozen=True):
    file: Path
    text: str
    pronunciation: str  # IPA, or for an English line its words as respelt for espeak-ng
    in_ipa: bool = True


class Unpronounced(Exception):
    """The message lists the words."""


def recipe(lang: str) -> Recipe:
    return Recipe(**tomllib.loads((FOLDER / "recipe.toml").read_text("utf-8"))[lang])


def planned_lines(lang: str) -> list[Planned]:
    phrases, folder = script(lang).all_rendered(), FOLDER / lang
    if lang == "en":
        return [
            Planned(folder / f"{p.id}.ogg", p.written, _ended(p, p.spoken), False) for p in phrases
        ]
    known = _table("fa-words.txt")
    words = {word for phrase in phrases for word in WORD.findall(phrase.written)}
    if unknown := sorted(word for word in words if not persian_word(word, known)):
        raise Unpronounced(f"add these to sounds/voice/fa-words.txt: {' '.join(unknown)}")
    return [
        Planned(folder / f"{p.id}.ogg", p.written, _ended(p, persian(p.written, known)))
        for p in phrases
    ]


def planned_names(lang: str) -> list[Planned]:
    """A name stands between its seat and the rest of the line, so its voice does not fall."""
    return [
        Planned(FOLDER / lang / "names" / f"{text.split(',')[0].lower()}.ogg", text, f"{ipa},")
        for text, ipa in _table("names.txt").items()
    ]


def stale(clips: list[Planned], lang: str) -> list[Planned]:
    """Of one folder's clips, those that are missing or were drawn from anything else."""
    index, how = read_index(clips[0].file.parent), recipe(lang)
    return [
        clip
        for clip in clips
        if clip.file.stem not in index
        or astuple(index[clip.file.stem])[:3] != (clip.text, clip.pronunciation, how.digest(clip))
        or not clip.file.is_file()
    ]


def persian(text: str, known: dict[str, str]) -> str:
    return WORD.sub(lambda word: persian_word(word[0], known), text).translate(_LATIN_MARKS)


def persian_word(word: str, known: dict[str, str]) -> str:
    """Empty if it is not known."""
    if word in known or not word.endswith(_EZAFE):
        return known.get(word, "")
    bare = known.get(word[:-1], "")
    if not bare or (word[-2] == "ی" and bare.endswith("je")):  # the ی was the ezafe already
        return bare
    return bare + ("je" if bare[-1] in "æeiouɒ" else "e")


def _ended(phrase: Phrase, pronunciation: str) -> str:
    """A seat is followed by more of its sentence. A number or a round is not."""
    if phrase.written[-1] in PAUSE_MARKS:
        return pronunciation
    return pronunciation + ("," if re.search(r"seat_\d+$", phrase.id) else ".")


def _matching(patterns: dict[str, float], file: Path, otherwise: float) -> float:
    name = "names" if file.parent.name == "names" else file.stem
    return next((value for pattern, value in patterns.items() if fnmatch(name, pattern)), otherwise)


def _table(name: str) -> dict[str, str]:
    rows = (FOLDER / name).read_text("utf-8").splitlines()
    return dict(row.split("\t") for row in rows if row and not row.startswith("#"))
