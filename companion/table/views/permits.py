"""Which view each browser may be sent, and what each link opens."""

from collections.abc import Mapping

from companion.table.core import Evening, SenderKind, digest, matches
from companion.table.dispatch import console_of
from companion.table.lending import awaited, loans, seats_shown
from companion.table.seating import Handover, handover_for, handovers, seat_on_card

Viewer = int | str  # a seat, or one of these
TABLE = "table"
CONSOLE = "console"
ASSISTANT = "assistant"
HOUSE_PHONE = "house_phone"  # what a link opens; the phone itself is sent a seat's views

VIEW_KINDS = ("seat", "console", "table")  # what a request may ask for with `as`

_CONSOLES: dict[SenderKind | None, Viewer] = {
    SenderKind.CONSOLE: CONSOLE,
    SenderKind.ASSISTANT: ASSISTANT,
}


def handover_screen(evening: Evening, browser: str) -> int | None:
    """Which hand-over screen a browser is on. The console's are its own, as they ask for a PIN."""
    holder = awaited(evening, browser)
    if holder is None:
        return None
    return 2 * holder + (browser == evening.access.console)


def on_screen(screen: int) -> Viewer:
    return f"handover {screen}"


class Permits:
    """A `browser` is the name of its key."""

    __slots__ = ("_evening", "_shown")

    def __init__(self, evening: Evening) -> None:
        self._evening, self._shown = evening, seats_shown(evening)

    def viewer(self, browser: str | None, kind: str) -> Viewer | None:
        """Whose view of this kind the browser may see, if any."""
        if kind == "table":
            return TABLE
        if not browser:
            return None
        if kind == "seat":
            mark = digest(browser)
            screen = handover_screen(self._evening, mark)
            return self._shown.get(mark) if screen is None else on_screen(screen)
        return _CONSOLES.get(console_of(self._evening, browser))

    def at_the_table(self, browser: str | None) -> bool:
        """Whether it holds a seat or a console."""
        return any(self.viewer(browser, kind) for kind in ("seat", "console"))

    def is_lent(self, browser: str | None) -> bool:
        return digest(browser or "") in self._evening.access.lent

    def seated_browsers(self) -> set[str]:
        """The digest of each browser that holds or borrows a seat."""
        evening = self._evening
        own = {evening.occupant(seat).browser for seat in evening.numbers}
        return own | {loan.browser for loan in loans(evening)}

    def seats_shown(self) -> Mapping[str, int]:
        return self._shown

    def seat_on_card(self, card: str) -> int | None:
        return seat_on_card(self._evening, card)

    def handover_for(self, token: str) -> Handover | None:
        return handover_for(self._evening, token)

    def console_for(self, key: str) -> Viewer | None:
        access = self._evening.access
        keys = {CONSOLE: access.console_key, ASSISTANT: access.assistant_key}
        if access.house_key:
            keys[HOUSE_PHONE] = access.house_key
        return next((viewer for viewer, right in keys.items() if matches(key, right)), None)

    @property
    def links(self) -> tuple[str, ...]:
        """The token of every link that may open something."""
        access = self._evening.access
        keys = access.console_key, access.assistant_key, access.house_key
        return (*access.cards, *keys, *(link.token for link in handovers(self._evening)))

    @property
    def cards(self) -> tuple[str, ...]:
        return self._evening.access.cards

    @property
    def console_key(self) -> str:
        return self._evening.access.console_key
