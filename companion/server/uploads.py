"""The only routes that take a large body: one file, with a limit, written to disk as it comes.

The body is the file itself, with no form round it. web/shared/upload.js sends it.
"""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from secrets import token_hex
from typing import Any

from flask import Response, current_app, request
from flask.typing import ResponseReturnValue
from msgspec import Struct
from werkzeug.exceptions import RequestEntityTooLarge

from companion.table import Refused

from . import context

MEGABYTE = 1024 * 1024
KEPT_FREE = 50 * MEGABYTE  # for the journal, whatever is uploaded
SIZE_HEADER = "X-Upload-Size"  # with no body, it asks whether a file of this size would be taken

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


def takes_upload(limit: int, admit: Callable[[], object]) -> Callable[[View], View]:
    """Give a POST view its body as a file, which is deleted afterwards unless the view moves it.

    `admit` raises to refuse the sender. It runs before the body is read, and again after.
    """
    upload = Upload(limit, admit)

    def decorate(view: View) -> View:
        @wraps(view)
        def receive(**arguments: Any) -> ResponseReturnValue:
            asked = request.headers.get(SIZE_HEADER, type=int)
            upload.check(max(asked or 0, request.content_length or 0))
            if asked is not None:
                return Response(status=204)
            request.max_content_length = limit
            with _body_on_disk() as file:
                admit()  # a game may have begun meanwhile
                return view(file, **arguments)

        vars(receive)["upload"] = upload
        return receive

    return decorate


def upload_of_route() -> Upload | None:
    view = current_app.view_functions.get(request.endpoint or "")
    return getattr(view, "upload", None)


@contextmanager
def _body_on_disk() -> Iterator[Path]:
    file = uploads_folder() / token_hex(8)
    try:
        try:
            file.touch(0o600, exist_ok=False)
            with file.open("wb") as written:
                shutil.copyfileobj(request.stream, written)
        except OSError:
            raise Refused("not_saved", "the file could not be written") from None
        yield file
    finally:
        with suppress(OSError):
            file.unlink()


def uploads_folder() -> Path:
    """For passing files. It is emptied at each start."""
    folder = context.services().uploads or Path(tempfile.gettempdir())
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder
