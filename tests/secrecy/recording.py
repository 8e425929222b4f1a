"""What a neighbour on the Wi-Fi can make of a recording of it."""

import gzip
import re
import socket
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException, HTTPResponse
from urllib.parse import unquote_to_bytes

from tests.support.meter import Meter
from tests.support.server import PATIENCE, Client

# Any private view, intent or owner's page holds one of these. Nothing public does.
MARKS = ['"secret":{"role', '"cards":["', '"intent":"press"', '"intent": "press"']


class Recording(Meter):
    """A relay in front of the box that keeps every byte, in both directions."""

    @contextmanager
    def measuring(self, lengths):
        """Adds the lengths of the one call that is made inside to this set."""
        yield
        sent, received = self.exchanges[-1]
        lengths.add((len(sent), len(received)))

    def requests(self):
        return [bytes(sent) for sent, _ in list(self.exchanges)]

    def readable(self, *secrets):
        """Those of the secrets and MARKS that can be read, as they are or once unpacked."""
        raw = [bytes(side) for exchange in self.exchanges for side in exchange]
        texts = [*raw, *map(unquote_to_bytes, raw), *(text.replace(b"+", b" ") for text in raw)]
        for text in raw:
            for length, start in _zipped_bodies(text):
                with suppress(OSError, EOFError):
                    texts.append(gzip.decompress(text[start : start + length]))
        whole = b"\n".join(texts)
        return [secret for secret in (*secrets, *MARKS) if secret.encode() in whole]

    def replay(self):
        """Send every sealed request again. Gives how many there were, and how many were taken."""
        sealed = [request for request in self.requests() if request.startswith(b"POST /sealed")]
        return len(sealed), sum(self._status_of(request) == 200 for request in sealed)

    def impostor(self):
        """A browser with a key of its own, and the headers to pass for each that was recorded."""
        found = (re.search(rb"(?im)^cookie: (.*)\r$", request) for request in self.requests())
        cookies = {cookie[1].decode() for cookie in found if cookie}
        # The public keys are there for all to see, so they too are tried as the cookie of old.
        keys = [sent[-32:].hex() for sent in self.requests() if sent.startswith(b"POST /hello")]
        cookies |= {f"secret_army={form}{key}" for key in keys for form in ("", "key:")}
        return Client(self.target), [{"Cookie": cookie} for cookie in sorted(cookies)]

    def _status_of(self, request):
        with socket.create_connection(("127.0.0.1", self.target), PATIENCE) as line:
            with suppress(OSError):  # the box need not read all of what it refuses
                line.sendall(request)
            with closing(HTTPResponse(line)) as response, suppress(OSError, HTTPException):
                response.begin()
                return response.status
        return None


def _zipped_bodies(received):
    for head in re.finditer(rb"(?s)HTTP/1\.1 \d{3} .*?\r\n\r\n", received):
        if length := re.search(rb"(?i)content-length: (\d+)", head[0]):
            yield int(length[1]), head.end()
