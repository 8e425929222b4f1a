"""What a phone's Persian keyboard puts into a Wi-Fi name or password without being asked."""

import re
from collections.abc import Callable, Collection

from companion.reading import digits

from .config import WiFi

_DIGITS = str.maketrans(digits("fa", "0123456789") + "٠١٢٣٤٥٦٧٨٩", "0123456789" * 2)
_UNSEEN = re.compile("[\u200b\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069\ufeff]")

_SLIPS: dict[str, Callable[[str], str]] = {
    "unseen": lambda text: _UNSEEN.sub("", text).replace("\u00a0", " ").strip("\u200c"),
    "space": str.strip,
    "digits": lambda text: text.translate(_DIGITS),
}


def likely_meant(typed: WiFi, known: Collection[WiFi] = (), heard: Collection[str] = ()) -> WiFi:
    """Without the keyboard's slips. What is `known` to work, or is `heard` nearby, is no slip."""
    name_is_right = typed.name in (*heard, *(wifi.name for wifi in known))
    password_is_right = typed.password in (wifi.password for wifi in known)
    return WiFi(
        typed.name if name_is_right else _plain(typed.name),
        typed.password if password_is_right else _plain(typed.password),
    )


def slips(typed: WiFi, meant: WiFi) -> list[tuple[str, str]]:
    """Each difference, as ("name" or "password", and "unseen", "space" or "digits")."""
    found = []
    for part in ("name", "password"):
        if (text := getattr(typed, part)) != getattr(meant, part):
            for slip, undo in _SLIPS.items():
                if text != (text := undo(text)):
                    found.append((part, slip))
    return found


def _plain(text: str) -> str:
    for undo in _SLIPS.values():
        text = undo(text)
    return text
