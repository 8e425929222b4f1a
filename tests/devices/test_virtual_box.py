from contextlib import ExitStack

import pytest

from companion.league.scoring import Uncounted, entry_for
from companion.reading import parse_json
from companion.rules import sheet_text
from companion.server.services import Services
from companion.store.sheets import read_game
from tests.support.server import Served
from tests.support.table import Night, refusal


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda night: stack.enter_context(
            Served(night, Services(virtual_box=night.simulator))
        )


def test_it_is_for_the_console_alone(encoder, serve):
    served = serve(encoder().sit_down())
    for client in (served.client(), served.phone(1), served.assistant()):
        replies = [client.get("/box"), client.get("/api/box")]
        replies.append(client.post("/api/box", {"button": "next"}))
        assert [reply.status for reply in replies] == [403] * 3
    assert served.console().post("/api/box", {"button": "next"}).status == 200
    assert served.night.step.kind == "roles"


def test_real_hardware_has_no_virtual_box():
    with Served() as served:
        assert served.console().get("/box").status == 404


@pytest.mark.parametrize(
    "body",
    [
        [],
        {},
        {"button": "yes"},
        {"button": "yes", "seat": 11},
        {"button": "long_pause", "seat": 1},
        {"pad": 99, "key": "1"},
        {"pad": 1},
        {"pad": 1, "key": "q"},
    ],
)
def test_a_bad_touch_is_refused(encoder, serve, body):
    assert serve(encoder()).console().post("/api/box", body).code == "bad_request"


def test_a_long_pause_opens_pairing(encoder, serve):
    night = encoder()
    serve(night).console().post("/api/box", {"button": "long_pause"})
    assert (night.public["pairing"], night.shutdowns) == (True, [])


def test_with_no_moderator_the_console_votes_for_its_own_seat_alone(encoder, serve):
    night = encoder("numpads", moderator=False).sit_down()
    console = serve(night).console("phone-3")
    night.deal().to_round_two().finish_turns().wait_for("ballot").wait(1)
    for touch in (
        {"button": "yes", "seat": 4},
        {"pad": 4, "key": "enter"},
        {"pad": 4, "plugged": False},
        {"pad": 11, "plugged": True},
    ):
        assert console.post("/api/box", touch).code == "forbidden"
    before = console.get("/api/box").json
    console.post("/api/box", {"pad": 3, "key": "enter"})
    night.by_pad(5, "press", yes=False)
    assert night.presses == ((3, True), (5, False))
    assert console.get("/api/box").json == before


def test_with_no_moderator_a_virtual_pad_cannot_be_tied_to_anothers_seat(encoder, serve):
    night = encoder(moderator=False).seat_all(buttons=False)
    console = serve(night).console("phone-2")
    console.post("/api/box", {"pad": 1, "plugged": True})
    console.post("/api/box", {"pad": 1, "key": "1"})
    assert console.post("/api/box", {"pad": 1, "key": "2"}).code == "forbidden"
    night.wait(1)
    console.post("/api/box", {"button": "next"})
    console.post("/api/box", {"pad": 1, "key": "3"})
    assert night.evening.pads == (("simulated-1", 2),)


def test_a_trial_opens_every_pad_for_one_game_that_no_league_counts(encoder, serve):
    night = encoder("numpads", moderator=False).sit_down()
    console = serve(night).console()
    night.console("trial", on=True)
    night.deal().to_round_two().finish_turns().wait_for("ballot").wait(1)
    assert all(pad["usable"] for pad in console.get("/api/box").json["pads"])
    assert console.post("/api/box", {"pad": 4, "key": "enter"}).status == 200
    assert night.presses == ((4, True),)
    assert refusal(night.console, "trial", on=False) == "not_now"
    night.console("call")
    night.console("next")
    written = parse_json(sheet_text(night.journal.finished[0].sheet).encode())
    with pytest.raises(Uncounted, match="trial"):
        entry_for(read_game(written)[0])
    night.deal()
    assert console.post("/api/box", {"pad": 4, "key": "enter"}).code == "forbidden"
    assert refusal(night.console, "trial", on=True) == "not_now"


def test_real_pins_have_no_trial():
    assert refusal(Night(moderator=False).console, "trial", on=True) == "not_now"
