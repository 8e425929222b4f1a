"""Who sits where, and which links and browsers open what."""

from functools import lru_cache
from hashlib import sha256
from hmac import compare_digest

from msgspec import Struct

MODERATOR = 0  # in place of a seat, for the moderator's pad, phone or entry


class Occupant(Struct, frozen=True):
    name: str = ""
    browser: str = ""  # a digest; empty with no phone
    confirmed: bool = False
    bot: bool = False


class Pin(Struct, frozen=True):
    salt: str
    digest: str
    wrong: int = 0  # tries since the last right one

    def __repr__(self) -> str:
        return "<secret Pin>"  # four digits are soon found from their digest


class Access(Struct, frozen=True):
    cards: tuple[str, ...]
    console_key: str
    assistant_key: str
    console: str = ""
    assistant: str = ""
    trusted: bool = True  # false after pairing by the button, or a forgotten PIN, mid-game
    printed_for: str = ""  # the address on the printed cards
    lent: tuple[str, ...] = ()  # browsers that were lent, until their owners take them back
    house: str = ""  # the house phone, where it is not the console's
    house_key: str = ""  # for one to pair with, once
    pin: Pin | None = None  # the moderator's, for taking a lent console back


@lru_cache(maxsize=64)
def digest(browser: str) -> str:
    return sha256(browser.encode(errors="replace")).hexdigest()[:32]


def matches(given: str, token: str) -> bool:
    return compare_digest(given.encode(errors="replace"), token.encode())
