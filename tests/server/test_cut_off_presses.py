"""One phone, cut off at the worst moment. It runs the page's own delivery code."""

from contextlib import contextmanager

import pytest

from companion.server import context
from companion.server.app import create_app
from tests.support.network.pages import LockstepNetwork, Pages
from tests.support.table import Night

SEAT = 4
TICK = 0.25


class Voter:
    """The only phone at a table of pads, on a link that is perfect unless it is cut."""

    def __init__(self, night, pages):
        self.night, self._pages, self._cut_until = night, pages, 0
        self._app = create_app(night.runner)
        self._network = LockstepNetwork(self._app, pages, night.clock, {SEAT: self})

    def arrival(self, now):
        return max(now, self._cut_until)

    def cut(self, seconds):
        self._cut_until = self.night.clock.now + seconds

    def does(self, does, **command):
        self._pages.tell(does, phone="voter", **command)
        self._exchange()

    def _exchange(self):
        for _ in range(3):  # there, and back
            self._network.run()

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.night.wait(TICK)
            context.parts(self._app).presence.review()
            self._exchange()

    def wait_for(self, kind, seat=None):
        for _ in range(400):
            if self.night.step.kind == kind and seat in (None, self.night.step.seat):
                return
            self.wait(TICK)
        raise AssertionError(f"stuck at {self.night.step.kind}")


@contextmanager
def voter():
    night = Night(moderator=False).seat_all().deal().to_round_two()
    night.phones_report = False
    with Pages("lockstep") as pages:
        pages.open("voter", SEAT)
        phone = Voter(night, pages)
        phone.wait(10)
        yield phone


def test_a_pad_holder_whose_phone_is_cut_off_as_eyes_close_is_told_and_asked_again():
    with voter() as phone:
        phone.cut(60)
        phone.night.finish_turns()
        phone.wait_for("ballot")
        assert f"device_lost {SEAT}" in phone.night.narrator.heard


def test_a_pad_holders_press_counts_if_the_cut_comes_just_after_eyes_close():
    with voter() as phone:
        night = phone.night.finish_turns()  # its view is already on the way
        phone.cut(night.evening.timer.ends - night.clock.now + 4.5)
        phone.wait_for("ballot")
        phone.wait(1)
        phone.does("tap", intent="press", args={"yes": True})
        phone.wait_for("ballot", 2)
        assert night.ballots == ((1, (SEAT,)),)


@pytest.mark.parametrize("locked", [True, False])
def test_nobody_waits_for_a_pad_holders_phone_that_went_while_eyes_were_open(locked):
    with voter() as phone:
        if locked:
            phone.does("hide")
        else:
            phone.cut(600)
            phone.wait(7)
        phone.night.finish_turns()
        phone.wait_for("ballot", 2)
        assert f"device_lost {SEAT}" not in phone.night.narrator.heard


@pytest.mark.parametrize("lost", [0.005, -0.005, 0.9])
def test_a_slow_press_keeps_its_window_when_the_phones_clock_has_slipped(lost):
    """The first to show the slip is a view on an old stream, which bounds it on one side only."""
    with voter() as phone:
        night = phone.night.finish_turns()
        phone.wait_for("ballot")
        phone.wait(1)
        night.runner.report("speaker", False)  # any change will do
        phone.cut(5)
        phone.does("slip", seconds=lost)
        phone.does("tap", intent="press", args={"yes": True})
        phone.wait_for("ballot", 2)
        assert night.ballots == ((1, (SEAT,)),)
        assert "once_more" not in night.narrator.heard
