"""The evdev reader against emulated kernel devices. test_usb.py runs this under umockdev."""

import errno
import threading

import evdev
import pytest

from companion.devices import inspection, usb
from companion.devices.all_devices import Devices
from companion.devices.profile import Profile
from tests.support.devices import ScriptedTester
from tests.support.table import Night
from tests.support.usb import KEYBOARD_KEYS, Hub, eventually


class Listener:
    def __init__(self):
        self.pads, self.tied, self.edges, self.troubles = set(), set(), [], []
        self.unplug, self.trouble = self.pads.remove, self.troubles.append

    def plug(self, *pads):
        self.pads.update(pads)

    def key(self, pad, key, down):
        self.edges.append((pad, key, down))

    def is_tied(self, pad):
        return pad in self.tied

    def pressed(self):
        return [key for _, key, down in self.edges if down]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr(usb, "SCAN_SECONDS", 0.01)
    monkeypatch.setattr(inspection, "SCAN_SECONDS", 0.2)
    hub, scan = Hub(tmp_path), usb.UsbPads._scan

    def scan_between_plugs(reader):
        with hub.plugging:
            return scan(reader)

    monkeypatch.setattr(usb.UsbPads, "_scan", scan_between_plugs)
    return hub


@pytest.fixture
def grabbed(monkeypatch):
    """The devices on which the real grab succeeded."""
    devices, grab = [], evdev.InputDevice.grab
    monkeypatch.setattr(evdev.InputDevice, "grab", lambda it: (grab(it), devices.append(it)))
    return devices


@pytest.fixture
def heard(hub, grabbed):
    listener = Listener()
    reader = usb.UsbPads(listener)
    reader.start()
    yield listener
    reader.close()


def test_identical_pads_are_told_apart_by_socket_and_grabbed(hub, heard, grabbed):
    first, second = hub.plug("usb-1.1"), hub.plug("usb-1.2")
    hub.plug("usb-1.2", interface=1)
    hub.plug("usb-1.2", keys=[evdev.ecodes.KEY_MUTE], interface=2)
    eventually(lambda: len(grabbed) == 3)
    hub.type(first, "KP7")
    hub.type(second, "KPENTER")
    eventually(lambda: len(heard.edges) == 4)
    assert heard.pads == {"usb-1.1", "usb-1.2"}
    assert {edge[:2] for edge in heard.edges} == {("usb-1.1", "7"), ("usb-1.2", "enter")}


def test_numlock_and_autorepeat_are_ignored_and_other_codes_understood(hub, heard):
    pad = hub.plug("usb-1.1")
    eventually(lambda: heard.pads)
    hub.type(pad, "NUMLOCK")
    hub.send(pad, ("KP1", 1), ("KP1", 2), ("KP1", 2), ("KP1", 0))
    hub.type(pad, "NUMLOCK", "INSERT", "3", "BACKSPACE", "ENTER")
    eventually(lambda: "enter" in heard.pressed())
    assert heard.pressed() == ["1", "0", "3", ".", "enter"]


def test_after_lost_events_a_key_is_not_thought_to_be_held(hub):
    night = Night()
    pad = hub.plug("usb-1.1")
    devices = Devices(night.runner, Profile(numpads=True))
    devices.start()
    try:
        eventually(lambda: night.evening.live.pads)
        hub.send(pad, ("KP5", 1))
        eventually(lambda: night.step.kind == "pads")
        night.wait(1)  # or the next press would be the second half of this one
        hub.send_event(pad, evdev.ecodes.EV_SYN, evdev.ecodes.SYN_DROPPED, 0)
        hub.send(pad, ("KP5", 1))
        eventually(lambda: night.evening.pads == (("usb-1.1", 1),))
    finally:
        devices.close()


def test_a_keyboard_is_never_grabbed_and_is_dropped_at_its_first_letter(hub, heard, grabbed):
    hub.plug("isa0060/serio0", KEYBOARD_KEYS, bus=evdev.ecodes.BUS_I8042)
    keyboard = hub.plug("usb-1.1", KEYBOARD_KEYS)
    eventually(lambda: heard.pads)
    assert heard.pads == {"usb-1.1"}
    hub.type(keyboard, "ENTER", "1", "UP", "L", "KP5")
    eventually(lambda: not heard.pads)
    pad = hub.plug("usb-1.2")
    eventually(lambda: grabbed)
    assert [device.path for device in grabbed] == [pad]
    assert (heard.pads, heard.edges) == ({"usb-1.2"}, [])


def test_a_pad_that_claims_letters_is_grabbed_once_tied(hub, heard, grabbed):
    pad = hub.plug("usb-1.1", KEYBOARD_KEYS)
    eventually(lambda: heard.pads)
    hub.type(pad, "KP5")
    eventually(lambda: len(heard.edges) == 2)
    assert not grabbed
    heard.tied.add("usb-1.1")
    eventually(lambda: grabbed)
    hub.type(pad, "A")  # a keyboard after all
    eventually(lambda: grabbed[0].fd == -1)


def test_a_reader_that_fails_says_so_and_recovers(hub, heard, monkeypatch):
    pad = hub.plug("usb-1.1")
    eventually(lambda: heard.pads)
    with monkeypatch.context() as broken:
        broken.setattr(evdev.InputDevice, "read", lambda _: 1 / 0)
        hub.type(pad, "KP1")
        eventually(lambda: heard.troubles)
    assert "ZeroDivisionError" in heard.troubles[0]
    eventually(lambda: heard.troubles[-1] is None and heard.pads)
    hub.type(pad, "KP2")
    eventually(lambda: "2" in heard.pressed())


def test_enodev_is_an_unplugging_and_no_fault(hub, heard, monkeypatch):
    def gone(_):
        raise OSError(errno.ENODEV, "No such device")

    pad, unplugged = hub.plug("usb-1.1"), []
    eventually(lambda: heard.pads)
    heard.unplug = unplugged.append
    monkeypatch.setattr(evdev.InputDevice, "read", gone)
    hub.type(pad, "KP1")
    eventually(lambda: unplugged)
    assert (unplugged[0], heard.troubles) == ("usb-1.1", [])


@pytest.mark.parametrize(
    ("method", "number", "cure"),
    [("grab", errno.EBUSY, "systemctl stop"), ("__init__", errno.EACCES, "usermod -aG input")],
)
def test_a_pad_that_cannot_be_had_names_the_cure(hub, heard, monkeypatch, method, number, cure):
    def refuse(*_):
        raise OSError(number, "refused")

    with monkeypatch.context() as locked:
        locked.setattr(evdev.InputDevice, method, refuse)
        hub.plug("usb-1.1")
        eventually(lambda: heard.troubles)
    assert cure in heard.troubles[0]
    eventually(lambda: heard.troubles[-1] is None and heard.pads)


def test_ten_pads_are_tied_vote_at_once_and_survive_a_pulled_plug(hub):
    night = Night().seat_all(buttons=False)
    pads = {seat: hub.plug(f"usb-1.{seat}") for seat in range(1, 11)}
    devices = Devices(night.runner, Profile(numpads=True))
    devices.start()
    try:
        eventually(lambda: len(night.evening.live.pads) == 10)
        hub.type(pads[4], "KP9")
        for seat, pad in pads.items():
            eventually(lambda seat=seat: night.step.seat == seat)
            hub.type(pad, "KP5")
        eventually(lambda: night.step.seat is None)
        night.box("next")
        night.deal().to_round_two().finish_turns().wait_for("ballot").wait(1)

        hub.unplug(pads[3])
        eventually(lambda: night.evening.live.window.again)
        pads[3] = hub.plug("usb-2.1")
        eventually(lambda: night.public["seats"][2]["numpad"] == "on")
        night.wait(4)
        assert (night.step.seat, "once_more" in night.narrator.heard) == (1, True)

        for seat, pad in pads.items():
            hub.type(pad, "KPENTER" if seat % 2 else "KP0")
        eventually(lambda: len(night.presses) == 10)
        assert dict(night.presses) == {seat: bool(seat % 2) for seat in pads}
    finally:
        devices.close()


def test_after_a_power_cut_a_spare_pad_takes_nobodys_seat(hub):
    night = Night().seat_all()
    night.console("bind_pads")
    night.box("pad_key", pad="usb-1.2")
    night.wait_for("lobby").deal().boot()
    hub.plug("usb-1.1")
    hub.plug("usb-1.2")
    devices = Devices(night.runner, Profile(numpads=True))
    devices.start()
    eventually(lambda: len(night.evening.live.pads) == 2)
    devices.close()
    assert night.evening.pads == (("usb-1.2", 1),)


def test_the_selftest_names_a_dead_key(hub):
    good, bad = hub.plug("usb-1.1"), hub.plug("usb-1.2")
    keys = [*(f"KP{n}" for n in range(10)), "KPPLUS", "KPMINUS", "KPASTERISK", "KPDOT"]
    turns = iter([(good, *keys, "KPENTER"), (bad, *keys)])
    tester = ScriptedTester(lambda _: hub.type(*next(turns)), patience=2)
    inspection.inspect_pads(2, tester)
    assert "Pad 1" in tester.passes
    assert tester.faults == ["Pad 2 never sent: Enter"]
    assert "pads" not in [thread.name for thread in threading.enumerate()]
