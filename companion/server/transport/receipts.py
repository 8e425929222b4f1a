"""The answers given to each page, so that an intent which is sent again is not done again."""

import threading
from collections.abc import Callable

from msgspec import Struct, field

from companion.table import Refused, SharedTable

MOST_PAGES = 128
MOST_UNANSWERED = 100

Answer = bool | Refused


class _Page(Struct):
    answers: dict[int, Answer] = field(default_factory=dict)  # in rising order
    lock: threading.Lock = field(default_factory=threading.Lock)


class Receipts:
    def __init__(self, table: SharedTable) -> None:
        self._table = table
        self._pages: dict[tuple[str, str], _Page] = {}  # the longest quiet comes first
        self._lock = threading.Lock()

    def once(self, browser: str, name: str, number: int, ask: Callable[[], Answer]) -> Answer:
        """Ask, unless this intent of the page, or a later one, has been answered."""
        page = self._page(browser, name)
        with page.lock:
            answers = page.answers
            if answers and number <= max(answers):
                return answers.get(number, Refused("stale"))
            answers[number] = ask()
            if len(answers) > MOST_UNANSWERED:
                del answers[min(answers)]
            return answers[number]

    def _page(self, browser: str, name: str) -> _Page:
        with self._lock:
            page = self._pages.pop((browser, name), None) or _Page()
            if len(self._pages) >= MOST_PAGES:  # visitors make room before players do
                permits = self._table.snapshot.permits
                del self._pages[min(self._pages, key=lambda key: permits.at_the_table(key[0]))]
            self._pages[browser, name] = page
            return page
