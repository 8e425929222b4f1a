"""A step that is answered with closed eyes, from its line until every phone is heard from."""

from msgspec import Struct


class Window(Struct, frozen=True):
    """One taking of the present step. It begins afresh whenever the step is said."""

    called: float | None = None  # when its line begins
    started: bool = False  # by a moderator who narrates, once he has said that line
    pressed: frozenset[int] = frozenset()  # a secret
    ended: float | None = None  # its time is up, and it waits for the phones
    heard: frozenset[int] = frozenset()  # the seats whose phones have sent all that they had
    again: bool = False  # somebody had nothing to answer with
    named: int = 0  # how often the box has said whom it waits for
    complete: bool = False  # the wait is over, and the table is being told so
