"""The files of web/. Their URL holds a stamp of them all, so a phone fetches each once."""

import gzip
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request

from companion.server.transport.module_joining import join_modules
from companion.server.transport.zipping import takes_gzip

# A table of our own: the system's is slow to load, and differs from one machine to the next.
_TEXT = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_TYPES = _TEXT | {
    ".ico": "image/x-icon",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".wav": "audio/wav",
    ".webm": "video/webm",
}

_KEPT = 128  # zipped answers


class Assets:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._zipped = lru_cache(maxsize=_KEPT)(self._zip)

    def install(self, app: Flask) -> None:
        app.add_url_rule("/static/<stamp>/<path:filename>", "static", self._serve)
        app.url_defaults(self._add_stamp)

    @cached_property
    def _files(self) -> dict[str, Path]:
        paths = sorted(path for path in self._folder.rglob("*") if path.suffix in _TYPES)
        return {path.relative_to(self._folder).as_posix(): path for path in paths}

    @cached_property
    def _stamp(self) -> str:
        mark = sha256()
        for name, path in self._files.items():
            mark.update(name.encode() + path.read_bytes())
        return mark.hexdigest()[:10]

    def _add_stamp(self, endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values.setdefault("stamp", self._stamp)

    def _path(self, filename: str) -> Path:
        return self._files.get(filename) or abort(404)

    def _text(self, filename: str) -> str:
        return self._path(filename).read_text(encoding="utf-8")

    def _read(self, filename: str) -> bytes:
        """Scripts and styles lose their comments and spacing, and may be asked for joined."""
        from rcssmin import cssmin
        from rjsmin import jsmin

        if filename.endswith(".css"):  # a+b.css is those two sheets
            stems = dict.fromkeys(filename.removesuffix(".css").split("+"))
            return str(cssmin("".join(self._text(f"{stem}.css") for stem in stems))).encode()
        if filename.endswith(".joined.js"):
            return str(jsmin(join_modules(filename.replace(".joined", ""), self._text))).encode()
        if filename.endswith(".js"):
            return str(jsmin(self._text(filename))).encode()
        return self._path(filename).read_bytes()

    def _zip(self, filename: str) -> bytes:
        return gzip.compress(self._read(filename), mtime=0)

    def _serve(self, stamp: str, filename: str) -> Response:
        suffix = Path(filename).suffix
        zipped = suffix in _TEXT and takes_gzip()
        body = self._zipped(filename) if zipped else self._read(filename)
        reply = Response(body, mimetype=_TYPES[suffix], headers={"Vary": "Accept-Encoding"})
        current = stamp == self._stamp  # a page left open over an upgrade asks under the old one
        reply.headers["Cache-Control"] = "max-age=31536000, immutable" if current else "no-store"
        if zipped:
            reply.content_encoding = "gzip"
        else:  # Safari plays a video only if it can ask for ranges of it
            reply.make_conditional(request, accept_ranges=True, complete_length=len(body))
        return reply
