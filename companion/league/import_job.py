"""An uploaded file of games, on its way into the league: first a preview, then the import.

Both run in a child process at the lowest priority. In a thread, they would share Python's lock
with the table, and each press would wait its turn.
"""

import os
import secrets
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from companion.table import Refused, StorageError

from .importing import Choices, ImportReport
from .league import League, open_league
from .transfer import BadArchive, read_archive

LONGEST_RUN = 30 * 60


class ImportState(msgspec.Struct, frozen=True):
    stage: Literal["none", "reading", "preview", "adding", "done", "refused"] = "none"
    token: str = ""  # a confirmation names the preview that it answers
    report: ImportReport | None = None
    refusal: str = ""  # a BadArchive's code, or "storage"
    cause: str = ""


class ImportJob:
    """One upload at a time. Any thread may read `state`."""

    def __init__(self, league: League) -> None:
        self.state = ImportState()
        self._league = league
        self._path = league.folder / "uploads" / "games.zip"  # a start empties that folder
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    @property
    def running(self) -> bool:
        return self.state.stage in ("reading", "adding")

    def preview(self, upload: Path, today: date) -> None:
        """Takes the file over."""
        with self._lock:
            if self.running:
                raise Refused("import_running", "another file is being read")
            self._path.parent.mkdir(0o700, exist_ok=True)
            shutil.move(upload, self._path)
            self._start(ImportState("reading", secrets.token_hex(8)), None, today)

    def confirm(self, token: str, choices: Choices, today: date) -> None:
        """A second tap, or the answer to an older preview, does nothing."""
        with self._lock:
            if (self.state.stage, self.state.token) == ("preview", token):
                self._start(ImportState("adding", token), choices, today)

    def cancel(self) -> None:
        with self._lock:
            if not self.running:
                self.state = ImportState()
                self._path.unlink(missing_ok=True)

    def wait(self, seconds: float) -> None:
        if self._thread:
            self._thread.join(seconds)

    def _start(self, state: ImportState, choices: Choices | None, today: date) -> None:
        self.state = state
        self._thread = threading.Thread(target=self._run, args=(choices, today), daemon=True)
        self._thread.start()

    def _run(self, choices: Choices | None, today: date) -> None:
        program = [sys.executable, "-P", "-c", f"import {__name__} as job; job.work()"]
        try:
            answer = subprocess.run(
                [*program, self._path, self._league.folder],
                input=msgspec.json.encode((choices, today)),
                stdout=subprocess.PIPE,
                timeout=LONGEST_RUN,
                check=True,
            )
            state = msgspec.json.decode(answer.stdout, type=ImportState)
        except (OSError, subprocess.SubprocessError, msgspec.DecodeError):
            state = ImportState("refused", refusal="storage")
        with suppress(OSError, StorageError):
            if state.stage != "preview":
                self._path.unlink()
                self._league.refresh_regulars()
        self.state = replace(state, token=self.state.token)


def work() -> None:
    """The child process. With no choices on its input, it only previews."""
    with suppress(OSError):
        os.nice(19)
    path, folder = map(Path, sys.argv[1:])
    choices, today = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[Choices | None, date])
    try:
        entries, league = read_archive(path), open_league(folder)
        if choices is None:
            state = ImportState("preview", report=league.preview(entries, today))
        else:
            state = ImportState("done", report=league.add(entries, choices, today))
    except BadArchive as bad:
        state = ImportState("refused", refusal=bad.code, cause=bad.cause)
    except StorageError as error:
        state = ImportState("refused", refusal="storage", cause=str(error))
    sys.stdout.buffer.write(msgspec.json.encode(state))
