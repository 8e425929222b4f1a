import pytest

from companion.server.transport.streams import TABS_A_VIEWER
from tests.support.server import eventually

CHANGES = 300  # more views than the sockets' buffers hold


def test_a_stream_begins_with_the_view_and_follows_it(served, night):
    phone = served.phone(4)
    stream = phone.stream()
    assert "text/event-stream" in stream.headers["Content-Type"]
    assert stream.headers["Cache-Control"] == "no-store"
    assert stream.next_event() == phone.view("seat")
    night.console("deal", confirm=True)
    assert stream.next_event()["private"]["secret"]["role"] == "curtis"


@pytest.mark.parametrize(("behind", "first"), [(0, "roles"), (1, "lobby")])
def test_a_stream_leaves_out_only_the_view_that_the_phone_has(served, night, behind, first):
    phone = served.phone(4)
    view = phone.view("seat")
    stream = phone.stream(tab=f"a&have={view['boot']}.{view['version'] - behind}")
    eventually(lambda: len(served.parts.streams) == 1)
    night.console("deal", confirm=True)
    assert stream.next_event()["public"]["step"]["kind"] == first


def test_a_secret_press_wakes_no_other_phone(served, night):
    night.deal()
    speaker, neighbour = served.phone(1).stream(), served.phone(2).stream()
    speaker.next_event()
    before = neighbour.next_event()
    night.player(1, "speak")
    assert speaker.next_event()["private"]["task"]["speaking"]
    night.player(1, "finish")
    after = neighbour.next_event()
    assert (after["version"], after["public"]["step"]["seat"]) == (before["version"] + 1, 2)


def test_a_tabs_new_stream_releases_its_old_one(served):
    phone = served.phone(1)
    old, other = phone.stream(tab="a"), phone.stream(tab="b")
    assert old.next_event() == other.next_event()
    assert phone.stream(tab="a").next_event()
    assert old.next_event() is None
    assert len(served.parts.streams) == 2


def test_a_phone_cannot_release_anothers_stream(served, night):
    mine = served.phone(1).stream(tab="same")
    mine.next_event()
    served.phone(2).stream(tab="same").next_event()
    night.console("deal", confirm=True)
    assert mine.next_event()["public"]["step"]["kind"] == "roles"


def test_the_oldest_tab_gives_way(served):
    phone, streams = served.phone(1), []
    for tab in range(TABS_A_VIEWER + 2):
        streams.append(phone.stream(tab=tab))
        streams[-1].next_event()
    assert [streams[0].next_event(), streams[1].next_event()] == [None, None]
    assert len(served.parts.streams) == TABS_A_VIEWER


def test_a_phone_that_loses_its_seat_is_told_and_sent_nothing_more(served, night):
    night.deal()
    night.console("move_seat", seat=1, name="Substitute")
    stream = served.phone(1).stream()
    stream.next_event()
    night.console("seat_substitute", seat=1)
    assert [stream.next_event(), stream.next_event()] == ["gone", None]
    assert served.phone(1).stream().status == 403


def test_a_replaced_console_is_told(served):
    stream = served.console("old").stream("console")
    stream.next_event()
    served.console("new")
    assert [stream.next_event(), stream.next_event()] == ["gone", None]


def test_a_stream_follows_its_phone_through_a_swap(served, night):
    stream = served.phone(1).stream()
    stream.next_event()
    night.console("swap", seat=1, other=5)
    assert stream.next_event()["private"]["seat"] == 5


def test_a_borrowed_phone_is_sent_neither_seat_between_its_two_holders(served, night):
    night.deal().console("lend_seat", seat=7)
    night.box("pause")
    night.visitor("phone-2", "take_seat", token=night.private("console")["links"][0]["token"])
    stream = served.phone(2).stream()
    assert stream.next_event()["private"] == {"seat": 7, "handover": True, "lent": True}
    night.visitor("phone-2", "take_phone", holder=7)
    assert stream.next_event()["private"]["secret"]["role"] == "doctor"
    night.wait(121)
    while (seen := stream.next_event())["private"]["seat"] == 7:
        pass
    assert seen["private"] == {"seat": 2, "handover": True, "lent": False}


def test_a_closed_stream_is_forgotten(served):
    stream = served.phone(1).stream()
    stream.next_event()
    stream.close()
    eventually(lambda: not len(served.parts.streams))


def test_a_phone_that_stops_reading_holds_nobody_up_and_skips_to_the_latest(served, night):
    asleep, awake = served.phone(1).stream(), served.phone(3).stream()
    awake.next_event()
    for change in range(CHANGES):
        night.console("seat_player", seat=2, name=f"Name {change}")
        assert awake.next_event()["public"]["seats"][1]["name"] == f"Name {change}"
    read = 1
    while asleep.next_event()["public"]["seats"][1]["name"] != f"Name {change}":
        read += 1
    assert read < CHANGES


def test_onlookers_have_no_stream(served):
    assert served.client().stream("table").status == 400
    assert served.client().stream("seat").status == 403
