"""The keys that the box shares with open pages. They live in memory alone."""

from collections import Counter

from msgspec import Struct
from nacl.public import Box, PrivateKey, PublicKey

from .seal import browser_name

MOST_SESSIONS = 256
OVERTAKEN = 1000  # a request may arrive after this many later ones


class Session(Struct, eq=False):
    browser: str
    address: str
    box: Box
    highest: int = 0
    taken: int = 0  # bit n is set once the request `highest - n` has come

    def take(self, number: int) -> bool:
        """False for a number that has come before, or that is too old to tell."""
        if number > self.highest:
            self.taken = (self.taken << min(number - self.highest, OVERTAKEN)) % 2**OVERTAKEN
            self.highest = number
        behind = self.highest - number
        if behind >= OVERTAKEN or self.taken >> behind & 1:
            return False
        self.taken |= 1 << behind
        return True


class Sessions:
    """Each has a fresh key of the box's, so nothing sealed for a forgotten one opens again."""

    def __init__(self) -> None:
        self._open: dict[bytes, Session] = {}  # the longest quiet comes first

    def begin(self, browsers_key: bytes, address: str) -> bytes:
        """The box's public key, which also names the session. Raises CryptoError for a bad key."""
        own = PrivateKey.generate()
        session = Session(browser_name(browsers_key), address, Box(own, PublicKey(browsers_key)))
        if len(self._open) >= MOST_SESSIONS:
            addresses = {name: held.address for name, held in self._open.items()}
            greediest = Counter(addresses.values()).most_common(1)[0][0]
            del self._open[next(name for name, by in addresses.items() if by == greediest)]
        self._open[bytes(own.public_key)] = session
        return bytes(own.public_key)

    def find(self, name: bytes) -> Session | None:
        if session := self._open.pop(name, None):
            self._open[name] = session
        return session
