"""The owner's password, who has given it, and how fast anyone may guess."""

import math
import threading
import unicodedata
from collections.abc import Callable
from pathlib import Path

from werkzeug.security import check_password_hash, generate_password_hash

from companion.reading import ascii_digits
from companion.store.folder import plain_errors, replacing

from .messages import Problem

PASSWORD_FILE = "owner.password"
SHORTEST, LONGEST = 8, 200
IDLE_SECONDS = 30 * 60
MOST_SESSIONS = 8
GUESSES_EACH, GUESSES_IN_ALL, GUESS_SECONDS = 5, 20, 5 * 60

_HASH = "scrypt:16384:8:2"  # 16 MB, for a moment
_ARABIC_KEYS = str.maketrans("يك", "یک")


class GuessLimit:
    """By address, and for all together, since a device can change its address."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._wrong: list[tuple[float, str]] = []

    def judge(self, address: str, is_right: Callable[[], bool]) -> bool:
        """One at a time, so that guesses sent together all count. Raises Problem when barred."""
        with self._lock:
            now = self._clock()
            self._wrong = [guess for guess in self._wrong if guess[0] > now - GUESS_SECONDS]
            own = [guess for guess in self._wrong if guess[1] == address]
            for guesses, most in ((own, GUESSES_EACH), (self._wrong, GUESSES_IN_ALL)):
                if len(guesses) >= most:
                    minutes = math.ceil((guesses[0][0] + GUESS_SECONDS - now) / 60)
                    raise Problem("owner.too_many", minutes=minutes)
            if right := is_right():
                self._wrong = [guess for guess in self._wrong if guess[1] != address]
            else:
                self._wrong.append((now, address))
            return right


class Password:
    """A session lives in memory alone, so a power cut ends it."""

    def __init__(self, folder: Path, clock: Callable[[], float]) -> None:
        self.guesses = GuessLimit(clock)
        self._path, self._clock = folder / PASSWORD_FILE, clock
        self._last_seen: dict[str, float] = {}

    @property
    def is_set(self) -> bool:
        return self._path.exists()

    def set(self, typed: str) -> None:
        """Ends every session."""
        with plain_errors(self._path.parent), replacing(self._path) as draft:
            draft.write_text(generate_password_hash(_plain(typed), _HASH), "ascii")
        self._last_seen = {}

    def check(self, typed: str, address: str) -> None:
        if not self.guesses.judge(address, lambda: self._matches(typed)):
            raise Problem("owner.wrong_password")

    def open_session(self, browser: str) -> None:
        latest = sorted(self._last_seen.items(), key=lambda seen: seen[1])[1 - MOST_SESSIONS :]
        self._last_seen = dict(latest) | {browser: self._clock()}

    def close_session(self, browser: str) -> None:
        self._last_seen.pop(browser, None)

    def knows(self, browser: str) -> bool:
        if self._clock() - self._last_seen.get(browser, -math.inf) > IDLE_SECONDS:
            return False
        self._last_seen[browser] = self._clock()
        return True

    def seconds_idle(self) -> float:
        """Since any owner last asked for a page."""
        return self._clock() - max(list(self._last_seen.values()), default=-math.inf)

    def _matches(self, typed: str) -> bool:
        try:
            return check_password_hash(self._path.read_text("ascii"), _plain(typed[:LONGEST]))
        except (OSError, ValueError):  # a damaged file opens to nobody, until the password is reset
            return False


def check_new_password(typed: str, again: str) -> None:
    if len(_plain(typed)) < SHORTEST or len(typed) > LONGEST:
        raise Problem("owner.password_length", shortest=SHORTEST, longest=LONGEST)
    if typed != again:
        raise Problem("owner.passwords_differ")


def _plain(typed: str) -> str:
    """The same password, whichever phone's keyboard typed it."""
    return ascii_digits(unicodedata.normalize("NFKC", typed)).translate(_ARABIC_KEYS).strip()
