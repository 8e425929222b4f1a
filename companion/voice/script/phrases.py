"""A line of the script, taken apart: what is shown, what a person records, what a voice renders."""

import re

from msgspec import Struct
from msgspec.structs import replace

PAUSE_MARKS = ",.:;!?،؛؟"
VOWEL_MARKS = re.compile("[\u064e-\u0652]")
WORD = re.compile(r"[\w\u200c\u064b-\u0654]+")  # with its marks

_SLOT = re.compile(r"(\{seat\}|\{number\}|\{round\})")
_BETWEEN = " " + PAUSE_MARKS


class Phrase(Struct, frozen=True):
    """What one clip says."""

    id: str  # the name of its file in a recorded pack
    written: str  # for a person to read aloud
    spoken: str  # for espeak-ng and Piper

    @property
    def ends_sentence(self) -> bool:
        return self.written[-1] in ".!?؟"


class Sentence(Struct, frozen=True):
    """What one voice says without another coming in. It may hold several full stops."""

    recorded: tuple[Phrase, ...]  # a person records each seat once, and the words round it
    rendered: tuple[Phrase, ...]  # a synthesiser's clips meet only where a speaker would pause


class Part(Struct, frozen=True):
    """Words, or a slot for a seat, a number or a round."""

    id: str  # empty for a slot
    text: str
    after: str = ""  # the spaces and punctuation up to the next part

    @property
    def pauses(self) -> bool:
        return (self.text + self.after).rstrip()[-1] in PAUSE_MARKS


class Wording(Struct, frozen=True):
    rows: tuple[tuple[Part, ...], ...]

    @property
    def ids(self) -> list[str]:
        return [part.id for row in self.rows for part in row if part.id]


def parse(stem: str, text: str) -> Wording:
    """Words are named `stem`, or `stem_1`, `stem_2` ... where a slot or a line break parts them."""
    rows = [_parts(row) for row in text.strip().splitlines()]
    total = sum(not _SLOT.fullmatch(part.text) for row in rows for part in row)
    ids = iter([stem] if total == 1 else [f"{stem}_{n + 1}" for n in range(total)])
    return Wording(
        tuple(
            tuple(p if _SLOT.fullmatch(p.text) else replace(p, id=next(ids)) for p in row)
            for row in rows
        )
    )


def breaths(row: tuple[Part, ...]) -> list[list[Part]]:
    """The row, cut where a speaker would pause."""
    groups: list[list[Part]] = [[]]
    for part in row:
        groups[-1].append(part)
        if part.pauses:
            groups.append([])
    return [group for group in groups if group]


def _parts(row: str) -> list[Part]:
    parts: list[Part] = []
    for bit in _SLOT.split(row):
        words = bit.lstrip(_BETWEEN)
        if parts:
            parts[-1] = replace(parts[-1], after=parts[-1].after + bit.removesuffix(words))
        if words:
            parts.append(Part("", words.rstrip(), words.removeprefix(words.rstrip())))
    return parts
