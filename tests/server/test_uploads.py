import socket
import tracemalloc
import zlib
from contextlib import closing
from http.client import HTTPResponse

import pytest
from flask import request

from companion.server import uploads
from companion.server.client import Answer
from companion.server.services import Services
from companion.server.transport.seal import BLOCK
from companion.server.uploads import MEGABYTE, takes_upload
from companion.table import Refused
from tests.support.server import PATIENCE, Served, eventually

LIMIT = 6 * MEGABYTE
MINE = {"X-Mine": "yes"}


@pytest.fixture
def served(tmp_path):
    def admit():
        if "X-Mine" not in request.headers:
            raise Refused("forbidden")

    with Served(services=Services(uploads=tmp_path)) as served:

        @served.app.post("/api/file")
        @takes_upload(LIMIT, admit)
        def take(file):
            checksum = 0
            with file.open("rb") as opened:
                while block := opened.read(65536):
                    checksum = zlib.crc32(block, checksum)
            return [str(file.parent), checksum]

        yield served


def announce(served, path, size, headers=MINE, sent=0):
    """A connection that has sent a sealed request's head, and about `sent` bytes of its body."""
    sealed, exchange = served.client().seal("POST", path, bytes(size), headers)
    line = socket.create_connection(("127.0.0.1", served.port), PATIENCE)
    head = f"POST /sealed HTTP/1.0\r\nContent-Length: {len(sealed)}\r\n\r\n"
    line.sendall(head.encode() + sealed[: 2 * BLOCK + sent])
    return line, exchange


@pytest.mark.parametrize("size", [0, 100, LIMIT])
def test_a_file_goes_to_disk_and_not_to_memory(served, tmp_path, size):
    body = (bytes(range(256)) * (size // 256 + 1))[:size]
    phone = served.client()
    sealed = phone.seal("POST", "/api/file", body, MINE)
    phone.seal = lambda *_: sealed  # so that only the box's memory is counted
    tracemalloc.start()
    reply = phone.request("POST", "/api/file")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert reply.json == [str(tmp_path), zlib.crc32(body)]
    assert peak < LIMIT / 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("path", "size", "headers", "status"),
    [
        ("/api/file", LIMIT + 1, MINE, 413),
        ("/api/file", LIMIT, {}, 403),
        ("/api/intent", LIMIT, MINE, 413),
    ],
)
def test_any_other_large_body_is_refused_before_it_is_sent(served, path, size, headers, status):
    line, exchange = announce(served, path, size, headers)
    with line:
        response = HTTPResponse(line)
        response.begin()
        with closing(Answer(response, exchange)) as answer:
            assert answer.status == status


def test_a_page_can_ask_first(served, monkeypatch):
    def ask(size, headers=MINE):
        return served.client().request("POST", "/api/file", b"", headers | {"X-Upload-Size": size})

    assert [ask(LIMIT).status, ask(LIMIT + 1).status, ask(1, {}).status] == [204, 413, 403]
    monkeypatch.setattr(uploads, "KEPT_FREE", 2**60)
    assert ask(1).code == "not_saved"


def test_an_upload_that_is_cut_off_leaves_nothing(served, tmp_path):
    with announce(served, "/api/file", LIMIT, sent=200_000)[0]:
        eventually(lambda: any(file.stat().st_size for file in tmp_path.iterdir()))
    eventually(lambda: not list(tmp_path.iterdir()))
