"""Players' names: how one is tidied, when two spellings are one name, and their order.

Unicode's data comes from ICU. The league stores `name_key`, so a change to it needs a migration.
"""

import string
import unicodedata
from functools import lru_cache

import icu

LONGEST_NAME = 40

_JOINERS = "\u200c\u200d"  # Persian spelling and emoji need them
_ALPHABET = "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی"
_ORDINARY = frozenset(_ALPHABET + string.ascii_letters + string.digits + ".,-_'()")
# Persian spells one name in each of these ways, although they do not look alike.
_SPELLINGS = str.maketrans("يىئكۀةأإآؤ", "یییکههاااو", "ـ")
# Unicode files two empty shapes as symbols, and says so only in their names.
_UNSEEN = icu.UnicodeSet(
    r"[[:Default_Ignorable_Code_Point:][:Cc:][:Cf:]"
    r"\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]"
)
_UNSEEN.freeze()  # for use from any thread
_LOOK_ALIKES = icu.SpoofChecker()
_PERSIAN_SHAPES = {_LOOK_ALIKES.getSkeleton(0, letter): letter for letter in _ALPHABET}
_COLLATOR = icu.Collator.createInstance(icu.Locale("fa"))
_COLLATOR.setAttribute(icu.UCollAttribute.NUMERIC_COLLATION, icu.UCollAttributeValue.ON)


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


def name_order(name: str) -> bytes:
    """A key that sorts names as a Persian dictionary does."""
    return bytes(_COLLATOR.getSortKey(name))


def _is_kept(char: str) -> bool:
    # A variation selector chooses how an emoji looks.
    return char in f"{_JOINERS}\ufe0e\ufe0f" or not _is_unseen(char)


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
        return _PERSIAN_SHAPES.get(_skeleton(base), char)
    for cased in (char.casefold(), char.upper()):
        if (shape := _skeleton(cased)).isascii():
            return shape.lower()
    return _skeleton(char).casefold() if not char.isalpha() else char.casefold()


def _is_unseen(char: str) -> bool:
    return unicodedata.category(char) == "Cs" or bool(_UNSEEN.contains(char))


def _skeleton(text: str) -> str:
    return str(_LOOK_ALIKES.getSkeleton(0, text))
