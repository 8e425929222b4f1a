"""The narrator's words: a cue as a subtitle, and as the phrases that are spoken for it."""

import copy
import re
import tomllib
import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from string import ascii_lowercase

from companion.reading import digits
from companion.rules import MOST_PLAYERS
from companion.table import NUMBERS, SOUNDS, Cue, tidy_name

from .phrases import VOWEL_MARKS, Part, Phrase, Sentence, Wording, breaths, parse

LONGEST_SPOKEN_NAME = 20

_SEATS = range(1, MOST_PLAYERS + 1)
_LETTERS = re.compile(r"[\w\u200c]+")
_ALPHABETS = {"fa": "ARABIC", "en": "LATIN"}
_PERSIAN_LETTERS = str.maketrans("يىك", "ییک", "ـ")


class Script:
    """`packs`, wherever it is asked for, is the ids that each recorded voice has, best first."""

    def __init__(self, lang: str) -> None:
        source = tomllib.loads((files("companion.sounds") / f"{lang}.toml").read_text("utf-8"))
        self.lang = lang
        self.captions: dict[str, str] = source["captions"]
        self.espeak_voice: str = source["espeak"]["voice"]
        self.words_a_minute: int = source["espeak"]["words_a_minute"]
        self.rewordings: Mapping[str, str] = {}
        self._letters_a_second: float = source["espeak"]["letters_a_second"]
        self._source = source
        self._wordings = cache(self._parse)  # a start needs only a line or two
        # Asked on the table's thread for every line, before the phones are told.
        self._phrase = lru_cache(maxsize=512)(self._pronounced)
        self._older = {key: parse(key, text) for key, text in source.get("older_packs", {}).items()}

    @property
    def lines(self) -> dict[str, list[Wording]]:
        return {key: self._wordings(key) for key in self._source["lines"]}

    @property
    def short_forms(self) -> dict[str, list[Wording]]:
        return {key: self._wordings(key, short=True) for key in self._source["short"]}

    def _parse(self, key: str, short: bool = False) -> list[Wording]:
        texts = self._source["short"].get(key, []) if short else self._source["lines"][key]
        stem = f"{key}_short" if short else key
        return [
            parse(f"{stem}_{ascii_lowercase[n]}" if n else stem, text)
            for n, text in enumerate([texts] if isinstance(texts, str) else texts)
        ]

    def reworded(self, rewordings: Mapping[str, str]) -> "Script":
        """A copy in which these phrases, by id, have a café's own words."""
        words = copy.copy(self)
        words.rewordings = rewordings
        return words

    def text(self, cue: Cue, packs: Sequence[Container[str]] = ()) -> str:
        if cue.key in SOUNDS:
            return ""
        return " ".join(
            "".join(self._shown(part, cue) + part.after for part in row)
            for row in self._pick(cue, packs).rows
        )

    def sentences(self, cue: Cue, packs: Sequence[Container[str]] = ()) -> list[Sentence]:
        return [self._sentence(row, cue) for row in self._pick(cue, packs).rows]

    def all_phrases(self, *, variety: bool = True) -> Iterator[Phrase]:
        """Every clip of a recorded pack; without `variety`, each line's first full wording."""
        yield from (self._filled("{seat}", n) for n in _SEATS)
        yield from (self._filled("{number}", n) for n in range(len(self._source["numbers"])))
        yield from (self._filled("{round}", n) for n in NUMBERS["round"])
        for key in self.lines:
            yield from self.phrases_of(key, variety=variety)
            if variety:
                yield from self.phrases_of(key, variety=True, short=True)

    def phrases_of(self, key: str, *, variety: bool = False, short: bool = False) -> list[Phrase]:
        """A line's own clips in a recorded pack, without the seats and numbers."""
        wordings = self._wordings(key, short=short)[: None if variety else 1]
        parts = (part for wording in wordings for row in wording.rows for part in row)
        return [self._said(part, 0) for part in parts if part.id]

    def all_rendered(self) -> list[Phrase]:
        """Every clip of a synthesised voice."""
        found: dict[str, Phrase] = {}
        for key, wordings in (*self.lines.items(), *self.short_forms.items()):
            for group in (g for wording in wordings for row in wording.rows for g in breaths(row)):
                for numbers in product(*(_numbers_for(part, key) for part in group)):
                    phrase = self._joined(group, numbers)
                    found[phrase.id] = phrase
        return list(found.values())

    def calls_by_name(self, cue: Cue) -> bool:
        return cue.short and cue.key in self._source["by_name"]

    def name_phrase(self, name: str) -> Phrase | None:
        """The name as plain words of this language's alphabet, or None if it is anything else."""
        plain = unicodedata.normalize("NFKC", tidy_name(name)).translate(_PERSIAN_LETTERS)
        plain = " ".join(re.sub("[-.\u200c]", " ", plain).split())
        letters = re.sub("[ '’]", "", plain)
        sayable = all(
            unicodedata.category(char)[0] in "LM"
            and unicodedata.name(char, "").startswith(_ALPHABETS[self.lang])
            for char in letters
        )
        if not (sayable and letters and len(plain) <= LONGEST_SPOKEN_NAME):
            return None
        return Phrase("name", name, plain.title() if plain.isupper() else plain)

    def seconds(self, phrase: Phrase) -> float:
        """An estimate, from the text alone."""
        return 0.15 + len(phrase.written) / self._letters_a_second

    def in_digits(self, number: object) -> str:
        return digits(self.lang, number)

    def _pick(self, cue: Cue, packs: Sequence[Container[str]]) -> Wording:
        """A café's own words or voice are never given up for a shorter line."""
        forms = [self._wordings(cue.key, short=True) if cue.short else [], self._wordings(cue.key)]
        picked = (self._pick_among(wordings, cue, packs) for wordings in forms if wordings)
        return max(picked, key=lambda wording: self._ownership(wording, cue, packs))

    def _ownership(self, wording: Wording, cue: Cue, packs: Sequence[Container[str]]) -> int:
        """2 if it was reworded or recorded on the owner's page, and 1 if a pack has it."""
        if any(id in self.rewordings for id in wording.ids) or self._has(packs[:1], wording, cue):
            return 2
        return int(self._has(packs, wording, cue))

    def _pick_among(
        self, wordings: list[Wording], cue: Cue, packs: Sequence[Container[str]]
    ) -> Wording:
        """Of the wordings that a café has made its own, so that its voice does not come and go."""
        if own := [w for w in wordings if any(id in self.rewordings for id in w.ids)]:
            own += [w for w in wordings if w not in own and self._has(packs[:1], w, cue)]
            return own[cue.take % len(own)]
        for pack in filter(None, packs):
            if recorded := [w for w in wordings if self._has([pack], w, cue)]:
                return recorded[cue.take % len(recorded)]
            if (older := self._older.get(cue.key)) and self._has([pack], older, cue):
                return older
        return wordings[cue.take % len(wordings)]

    def _has(self, packs: Sequence[Container[str]], wording: Wording, cue: Cue) -> bool:
        parts = [part for row in wording.rows for part in row]
        ids = [part.id or _slot_id(part.text, _number_of(cue, part)) for part in parts]
        return any(all(id in pack for id in ids) for pack in packs)

    def _sentence(self, row: tuple[Part, ...], cue: Cue) -> Sentence:
        return Sentence(
            tuple(self._said(part, _number_of(cue, part)) for part in row),
            tuple(self._joined(g, [_number_of(cue, part) for part in g]) for g in breaths(row)),
        )

    def _joined(self, group: Sequence[Part], numbers: Sequence[int]) -> Phrase:
        phrases = list(map(self._said, group, numbers))
        if len(phrases) == 1:
            return phrases[0]
        text = "".join(p.written + part.after for p, part in zip(phrases, group, strict=True))
        return self._phrase("-".join(phrase.id for phrase in phrases), text.rstrip())

    def _said(self, part: Part, number: int) -> Phrase:
        if part.id:
            return self._phrase(part.id, self.rewordings.get(part.id, part.text))
        return self._filled(part.text, number)

    def _pronounced(self, id: str, written: str) -> Phrase:
        pronounce = self._source["pronounce"]
        spoken = _LETTERS.sub(lambda word: pronounce.get(word[0], word[0]), written)
        return Phrase(id, written, re.sub("[«»]", "", spoken))

    def _filled(self, slot: str, number: int) -> Phrase:
        words = self._source["numbers"]
        ordinals = self._source.get("ordinals", words)
        pattern = self._source.get(slot.strip("{}"), "{number}")
        cardinal, ordinal = (
            (words[number], ordinals[number]) if number < len(words) else [number] * 2
        )
        return self._phrase(
            _slot_id(slot, number), pattern.format(number=cardinal, ordinal=ordinal)
        )

    def _shown(self, part: Part, cue: Cue) -> str:
        number = _number_of(cue, part)
        if part.id or part.text == "{round}":
            return VOWEL_MARKS.sub("", self._said(part, number).written)
        pattern: str = self._source.get(part.text.strip("{}"), "{number}")
        shown = VOWEL_MARKS.sub("", pattern.format(number=self.in_digits(number)))
        name = tidy_name(cue.name) if part.text == "{seat}" else ""
        return f"{shown}{self._source['comma']} \u2068{name}\u2069" if name else shown


def _slot_id(slot: str, number: int) -> str:
    return f"{slot.strip('{}')}_{number}"


def _numbers_for(part: Part, key: str) -> Sequence[int]:
    if part.id:
        return [0]
    return _SEATS if part.text == "{seat}" else NUMBERS.get(key, _SEATS)


def _number_of(cue: Cue, part: Part) -> int:
    if part.id:
        return 0
    number = cue.seat if part.text == "{seat}" or cue.number is None else cue.number
    if number is None:
        raise ValueError(f"the cue {cue.key} has nothing for {part.text}")
    return number


@cache
def script(lang: str) -> Script:
    return Script(lang)
