"""What the table needs from the parts around it."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct

from companion.rules import Sheet

from .cues import Cue


class StorageError(Exception):
    """Nothing of this commit was saved. The message names the cause."""


class UnreadableEvening(StorageError):
    """The journal opened, but its parts do not make an evening."""


class Finished(Struct, frozen=True):
    sheet: Sheet
    evening: int  # evenings count up from 1, whatever the wall clock says


class Journal(Protocol):
    def load(self) -> dict[str, Any]:
        """The latest JSON value of every part ever committed."""

    def commit(self, event: str, parts: Mapping[str, Any], finished: Finished | None) -> None:
        """Durably replace these parts and keep the finished game: all of it, or StorageError."""


class Narrator(Protocol):
    """Called on the table's thread, so no method may wait for a voice or a device."""

    def text(self, cue: Cue, lang: str) -> str:
        """The subtitle; empty for a sound."""

    def length(self, cues: Sequence[Cue], lang: str) -> float:
        """Seconds that `say` would take over these cues, with or without a speaker."""

    def say(self, cues: Sequence[Cue], lang: str) -> None:
        """Speak after whatever is being spoken."""

    def cut(self) -> None:
        """Stop speaking, and drop what waits to be spoken."""

    def ambience(self, on: bool) -> None: ...

    def click(self) -> None:
        """Acknowledge a moderator's press at once, over any speech."""

    def prepare(self, lang: str, names: Sequence[str], volume: int) -> None:
        """Called at start and whenever one of these changes, so that clips can be made ahead."""
