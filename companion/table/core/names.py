"""Players' names: how one is tidied, when two spellings are one name, and their order.

Unicode's data comes from ICU. It takes 12 MB, so a name in plain Persian or Latin letters is
settled without it.
"""

import re
import string
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

LONGEST_NAME = 40

_JOINERS = "\u200c\u200d"  # Persian spelling and emoji need them
_ALPHABET = "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی"
_ORDINARY = frozenset(_ALPHABET + string.ascii_letters + string.digits + ".,-_'()")
_ORDER = f" _-,.'()0آ{_ALPHABET}{string.ascii_lowercase}"
_PLAINLY_ORDERED = re.compile(f"[{re.escape(_ORDER)}A-Z0-9۰-۹\u200c]*")
# Persian spells one name in each of these ways, although they do not look alike.
_SPELLINGS = str.maketrans("يىئكۀةأإآؤ", "یییکههاااو", "ـ")
# Unicode files two empty shapes as symbols, and says so only in their names.
_SHOWS_NOTHING = (
    r"[[:Default_Ignorable_Code_Point:][:Cc:][:Cf:]"
    r"\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]"
)


def tidy_name(name: str) -> str:
    """The name as it is shown: one line, with nothing unseen. Empty if it would show nothing."""
    words = " ".join(unicodedata.normalize("NFC", name).split())
    tidy = " ".join("".join(filter(_is_kept, words)).split())
    # A mark needs something to sit on, and a private character has no shape of its own.
    shows = any(unicodedata.category(char) not in ("Mn", "Me", "Co") for char in name_key(tidy))
    return tidy if shows else ""


def name_key(name: str) -> str:
    """Equal for names that look the same, or differ by case, spacing, keyboard or vowel marks."""
    return "".join(map(_fold, unicodedata.normalize("NFKC", name).translate(_SPELLINGS)))


def name_order(names: Iterable[str]) -> Callable[[str], Any]:
    """A key that sorts these names as a Persian dictionary does."""
    plain = all(map(_PLAINLY_ORDERED.fullmatch, names))
    return _plain_order if plain else _collator().getSortKey


def _plain_order(name: str) -> tuple[list[tuple[int, int]], list[bool]]:
    """ICU's order, to which a test holds it: by letters and whole numbers, and then by case."""
    parts = re.findall(r"\d+|[^\u200c]", name)
    ranks = [
        (_ORDER.index("0"), int(p)) if p.isdecimal() else (_ORDER.index(p.lower()), 0)
        for p in parts
    ]
    return ranks, [part.isupper() for part in parts]


def _is_kept(char: str) -> bool:
    if char == " " or char.isdecimal() or char in _JOINERS:
        return True
    if char.translate(_SPELLINGS) in _ORDINARY:
        return True
    # A variation selector chooses how an emoji looks.
    return char in "\ufe0e\ufe0f" or not _is_unseen(char)


@lru_cache(maxsize=1024)
def _fold(char: str) -> str:
    # Unicode's look-alikes would make one name of پریا and ثریا, and of Ilia and Lila. So the
    # letters of these two alphabets stay apart, and only other characters are brought to them.
    if char in _ORDINARY:
        return char.lower()
    if char.isspace() or char in _JOINERS:
        return ""
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    if _is_unseen(char):
        return ""
    if unicodedata.name(char, "").startswith("ARABIC"):
        if unicodedata.combining(char):
            return ""
        base = unicodedata.normalize("NFD", char)[0]
        return _persian_shapes().get(_skeleton(base), char)
    for cased in (char.casefold(), char.upper()):
        if (shape := _skeleton(cased)).isascii():
            return shape.lower()
    return _skeleton(char).casefold() if not char.isalpha() else char.casefold()


def _is_unseen(char: str) -> bool:
    return unicodedata.category(char) == "Cs" or bool(_unseen().contains(char))


def _skeleton(text: str) -> str:
    return str(_look_alikes().getSkeleton(0, text))


@cache
def _persian_shapes() -> dict[str, str]:
    return {_skeleton(letter): letter for letter in _ALPHABET}


@cache
def _look_alikes() -> Any:
    import icu

    return icu.SpoofChecker()


@cache
def _unseen() -> Any:
    import icu

    unseen = icu.UnicodeSet(_SHOWS_NOTHING)
    unseen.freeze()  # for use from any thread
    return unseen


@cache
def _collator() -> Any:
    import icu

    collator = icu.Collator.createInstance(icu.Locale("fa"))
    collator.setAttribute(icu.UCollAttribute.NUMERIC_COLLATION, icu.UCollAttributeValue.ON)
    return collator
