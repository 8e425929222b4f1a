"""The relay that the tests of the seal rely on."""

from contextlib import closing
from http.client import HTTPConnection

from tests.secrecy.recording import Recording
from tests.support.server import PATIENCE, Served
from tests.support.table import Night


def test_requests_are_in_order_of_time_when_a_browser_goes_back_to_an_older_line():
    with (
        Served(Night()) as served,
        Recording(served.port) as recording,
        closing(HTTPConnection("127.0.0.1", recording.port, PATIENCE)) as older,
        closing(HTTPConnection("127.0.0.1", recording.port, PATIENCE)) as newer,
    ):
        for number, line in enumerate([older, newer, older]):
            line.request("GET", f"/healthz?{number}")
            line.getresponse().read()
        paths = [request.split()[1] for request in recording.requests()]
    assert paths == [b"/healthz?0", b"/healthz?1", b"/healthz?2"]
