"""The seal: libsodium's crypto_box round a request and its reply.

docs/programmer/http.md has the format. web/shared/seal.js is the browser's side.
"""

import struct
from collections.abc import Iterator

from nacl.public import Box

HELLO_PATH = "/hello"
SEALED_PATH = "/sealed"

KEY_BYTES = 32
BLOCK = 512  # every frame is padded to a multiple of this
CHUNK = 64 * 1024  # the most that a frame holds
NUMBER = struct.Struct(">I")
LARGEST_FRAME = Box.NONCE_SIZE + NUMBER.size + CHUNK

# These are the browser's own word on where a request comes from, so a page may not set them.
OUTER_HEADERS = ("host", "origin", "sec-fetch-site", "cookie")

_NONCE = struct.Struct(">?II15x")


def browser_name(public_key: bytes) -> str:
    """What the table, and every route, knows the browser by."""
    return f"key:{public_key.hex()}"


class Exchange:
    """One request and its reply. A frame opens only in its own place in its own exchange."""

    def __init__(self, box: Box, number: int, *, replying: bool) -> None:
        self._box, self._number, self._replying = box, number, replying
        self._sealed = self._opened = 0

    def seal(self, data: bytes) -> Iterator[bytes]:
        """Frames, each after its length."""
        for start in range(0, len(data), CHUNK):
            chunk = data[start : start + CHUNK]
            padded = NUMBER.pack(len(chunk)) + chunk + bytes(-len(chunk) % BLOCK)
            nonce = _NONCE.pack(self._replying, self._number, self._sealed)
            self._sealed += 1
            frame = self._box.encrypt(padded, nonce).ciphertext
            yield NUMBER.pack(len(frame)) + frame

    def open(self, frame: bytes) -> bytes:
        """Raises nacl's CryptoError."""
        nonce = _NONCE.pack(not self._replying, self._number, self._opened)
        self._opened += 1
        padded = self._box.decrypt(frame, nonce)
        return padded[NUMBER.size :][: int.from_bytes(padded[: NUMBER.size])]
