"""The only routes that take a large body: one file, with a limit, written to disk as it comes.

The body is the file itself, with no form round it. web/shared/upload.js sends it.
"""

import io
import shutil
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from functools import wraps
from pathlib import Path
from typing import IO, Any

from flask import Flask, Response, current_app, request
from flask.typing import ResponseReturnValue
from msgspec import Struct
from werkzeug.exceptions import RequestEntityTooLarge

from companion.table import Refused

from . import context

MEGABYTE = 1024 * 1024
KEPT_FREE = 50 * MEGABYTE  # for the journal, whatever is uploaded
SIZE_HEADER = "X-Upload-Size"  # with no body, it asks whether a file of this size would be taken
SPOOL = "secret_army.spool"

View = Callable[..., ResponseReturnValue]


class Upload(Struct, frozen=True):
    limit: int
    admit: Callable[[], object]

    def check(self, size: int) -> None:
        self.admit()
        if size > self.limit:
            raise RequestEntityTooLarge(f"this file may be {self.limit / MEGABYTE:g} MB at most")
        if shutil.disk_usage(uploads_folder()).free < size + KEPT_FREE:
            raise Refused("not_saved", "there is no room for this file")


class Spool:
    """A body on its way to disk, in the shape that waitress wants of a buffer."""

    def __init__(self) -> None:
        descriptor, name = tempfile.mkstemp(dir=uploads_folder())
        self.path, self.failed = Path(name), False
        self._file, self._length = io.FileIO(descriptor, "r+"), 0

    def __len__(self) -> int:
        return self._length

    def append(self, data: bytes) -> None:
        self._length += len(data)
        try:
            self.failed = self.failed or self._file.write(data) != len(data)
        except OSError:
            self.failed = True

    def getfile(self) -> IO[bytes]:
        return self._file

    def close(self) -> None:
        self._file.close()
        with suppress(OSError):
            self.path.unlink()


def takes_upload(limit: int, admit: Callable[[], object]) -> Callable[[View], View]:
    """Give a POST view its body as a file, which is deleted afterwards unless the view moves it.

    `admit` raises to refuse the sender. It runs before any of the body is read, on the thread
    that serves every socket, so it must be quick.
    """
    upload = Upload(limit, admit)

    def decorate(view: View) -> View:
        @wraps(view)
        def receive(**arguments: Any) -> ResponseReturnValue:
            asked = request.headers.get(SIZE_HEADER, type=int)
            if SPOOL in request.environ:  # its size was checked before it was taken
                admit()
            else:
                upload.check(max(asked or 0, request.content_length or 0))
            if asked is not None:
                return Response(status=204)
            with closing(request.environ.get(SPOOL) or _spool_small_body(limit)) as spool:
                if spool.failed:
                    raise Refused("not_saved", "the file could not be written")
                return view(spool.path, **arguments)

        vars(receive)["upload"] = upload
        return receive

    return decorate


def upload_of_route() -> Upload | None:
    view = current_app.view_functions.get(request.endpoint or "")
    return getattr(view, "upload", None)


def open_spool(app: Flask, environ: dict[str, Any], size: int) -> Spool | None:
    """Somewhere to put a large body, if its route takes one from this sender."""
    with suppress(Exception), app.request_context(environ):  # any refusal means no
        if upload := upload_of_route():
            upload.check(size)
            return Spool()
    return None


def _spool_small_body(limit: int) -> Spool:
    request.max_content_length = limit
    spool = Spool()
    while block := request.stream.read(MEGABYTE):
        spool.append(block)
    return spool


def uploads_folder() -> Path:
    """For passing files. It is emptied at each start."""
    folder = context.services().uploads or Path(tempfile.gettempdir())
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder
