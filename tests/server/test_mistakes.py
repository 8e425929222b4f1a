"""Addresses as people type them."""

import socket
import ssl

import pytest

from tests.support.server import PATIENCE, Served


@pytest.fixture(scope="module")
def lobby():
    with Served() as served:
        yield served


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/table/", "/table"),
        ("/Rules", "/rules"),
        ("/RULES/?lang=en", "/rules?lang=en"),
        ("/play.", "/play"),
        ("/S/aB_c/", "/s/aB_c"),
        ("/Nowhere/", None),
        ("/%2Felsewhere.test/", None),
    ],
)
def test_a_mistyped_address_leads_to_the_page_that_was_meant(lobby, typed, meant):
    reply = lobby.client().get(typed)
    assert (reply.status, reply.headers["Location"]) == (302 if meant else 404, meant)


def test_https_is_hung_up_on_at_once(lobby):
    with (
        socket.create_connection(("127.0.0.1", lobby.port), PATIENCE) as line,
        pytest.raises((ssl.SSLError, ConnectionResetError)),
    ):
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).wrap_socket(line, server_hostname="pi.test")
    assert lobby.client().get("/healthz").status == 200
