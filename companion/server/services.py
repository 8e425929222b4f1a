"""What the command line hands to the server from the parts that it may not import."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Protocol

from flask import Flask
from msgspec import Struct

from companion.league import League
from companion.table import Cue


class VirtualBox(Protocol):
    """Seat 0 is the moderator."""

    @property
    def keys(self) -> Iterable[str]: ...

    def buttons(self) -> list[tuple[str, int]]: ...
    def tap(self, name: str, seat: int) -> None: ...
    def long_pause(self) -> None: ...
    def pad_name(self, pad: int) -> str: ...
    def legend(self, moderator: bool) -> dict[str, str]: ...
    def plug(self, pad: int) -> None: ...
    def unplug(self, pad: int) -> None: ...
    def type(self, pad: int, keys: Iterable[str]) -> None: ...
    def lamps(self) -> dict[str, bool]: ...


def under_owner(path: str) -> bool:
    return f"{path}/".startswith("/owner/")


class Wifi(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def password(self) -> str: ...


class Services(Struct, frozen=True):
    """A route whose service is missing answers 404."""

    wifi: Wifi | None = None
    speech_wav: Callable[[Sequence[Cue], str], bytes] | None = None
    ambience_wav: Callable[[], bytes] | None = None
    music: Callable[[str], Path | None] = lambda scene: None
    logo: Path | None = None  # where it lies, if there is one
    league: League | None = None
    virtual_box: VirtualBox | None = None
    uploads: Path | None = None  # where a file is written as it arrives
    owner: Callable[[Flask], object] | None = None  # gives the app the routes of /owner
    is_owner: Callable[[str], bool] = lambda browser: False
    sign_owner_out: Callable[[str], None] = lambda browser: None
    # Given a player's spellings, forgets them in what restores and resets have replaced.
    forget_in_copies: Callable[[Sequence[str]], None] = lambda spellings: None
    owner_alone: bool = False  # the box could not start, so there is no game to serve
    awaits_owner: Callable[[], bool] = lambda: False  # then the front page leads to /owner
