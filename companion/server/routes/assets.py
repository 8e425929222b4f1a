"""The built files of web/. Their URL holds a stamp of them all, so a phone fetches each once."""

import gzip
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request

from companion import bundling
from companion.server.transport.zipping import takes_gzip

# A table of our own: the system's differs from one machine to the next.
_TEXT = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_TYPES = _TEXT | {".mp4": "video/mp4", ".png": "image/png", ".woff2": "font/woff2"}


class Assets:
    def __init__(self, root: Path = bundling.CHECKOUT) -> None:
        self._root = root
        self._folder: Path | None = None

    def install(self, app: Flask) -> None:
        app.add_url_rule("/static/<stamp>/<path:filename>", "static", self._serve)
        app.url_defaults(self._add_stamp)

    def _built(self) -> Path:
        """Found once, as that reads all of web/, and again if a later build has replaced it."""
        if not (self._folder and self._folder.exists()):
            self._folder = bundling.pages(self._root)
        return self._folder

    def _add_stamp(self, endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values.setdefault("stamp", self._built().name)

    def _serve(self, stamp: str, filename: str) -> Response:
        folder = self._built()
        path = _files(folder).get(filename) or abort(404)
        zipped = path.suffix in _TEXT and takes_gzip()
        body = _zipped(path) if zipped else path.read_bytes()
        reply = Response(body, mimetype=_TYPES[path.suffix], headers={"Vary": "Accept-Encoding"})
        current = stamp == folder.name  # a page left open over an upgrade asks under the old one
        reply.headers["Cache-Control"] = "max-age=31536000, immutable" if current else "no-store"
        if zipped:
            reply.content_encoding = "gzip"
        else:  # Safari plays a video only if it can ask for ranges of it
            reply.make_conditional(request, accept_ranges=True, complete_length=len(body))
        return reply


@lru_cache(maxsize=1)
def _files(folder: Path) -> dict[str, Path]:
    paths = (path for path in folder.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(folder).as_posix(): path for path in paths}


@lru_cache(maxsize=256)
def _zipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), mtime=0)
