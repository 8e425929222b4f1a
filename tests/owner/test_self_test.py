"""The live self-test, with mock pins standing in for a real header."""

from contextlib import closing

import pytest
from gpiozero.pins.mock import MockFactory
from msgspec.structs import replace

from companion.admin import selftest
from companion.devices import pins
from companion.devices.all_devices import Devices
from companion.devices.keymap import USED_KEYS
from companion.devices.profile import Button, load_profile
from tests.support.owner import OwnedBox, says
from tests.support.server import eventually
from tests.support.table import Night


class Bench:
    def __init__(self, folder, header):
        night = Night()
        night.devices = Devices(night.runner, load_profile("arcade"), simulate=False)
        night.devices.start()
        self.night, self.header, self.owned = night, header, OwnedBox(folder, night=night)
        self.phone = self.owned.signed_in()

    def do(self, what):
        test = self.owned.owner.self_test
        ids = {"part": test.part_id, "question": test.question_id} if test else {}
        self.phone.post("/owner/self-test", data={"do": what, **ids})
        return ids

    def asked(self, text):
        test = self.owned.owner.self_test
        eventually(lambda: (prompt := test.prompt) and text in prompt.text("en"))

    def press(self, pin):
        self.night.clock.now += 1
        self.header.pin(pin).drive_low()
        self.header.pin(pin).drive_high()

    def ended(self):
        eventually(lambda: not self.owned.owner.self_test.running)
        return self.phone.get("/owner/self-test")


@pytest.fixture
def bench(tmp_path, monkeypatch):
    header = MockFactory()
    monkeypatch.setattr(pins, "_real_factory", lambda: header)
    monkeypatch.setattr(selftest, "output_devices", lambda: ["USB Audio"])
    made = Bench(tmp_path / "data", header)
    with closing(made.owned):
        made.do("start")
        made.asked("Did you hear")
        yield made
        made.do("stop")
        made.ended()


def test_it_walks_the_running_boxs_speaker_buttons_and_lamps_and_the_table_hears_none(bench):
    profile, before = load_profile("arcade"), bench.night.table.snapshot
    assert [cue.key for cue in bench.owned.spoken[0]] == ["box_ready"]
    first = bench.do("yes")
    for button, pin in profile.buttons.items():
        bench.asked(f"Press {button}.")
        bench.press(pin)
    for name, pin in profile.lamps.items():
        bench.asked(name.replace("_", " "))
        bench.phone.post("/owner/self-test", data={"do": "yes", **first})  # a late double tap
        assert [lit for lit in profile.lamps.values() if bench.header.pin(lit).state] == [pin]
        bench.do("no" if name == "time" else "yes")
    page = bench.ended()
    (fault,) = (m for v, m in bench.owned.owner.self_test.parts[1][1] if v == "FAULT")
    assert "چراغ «وقت»" in fault.text("fa")
    assert page.text.index(fault.text("fa")) < page.text.index('<li class="ok">')
    assert bench.night.table.snapshot is before
    assert bench.header.pin(profile.lamps["ready"]).state


def test_a_part_can_be_skipped(bench):
    bench.do("yes")
    bench.asked("Press Next.")
    bench.do("skip")
    assert says(bench.ended(), "selftest.left_out")


def test_a_game_that_begins_takes_the_buttons_back_at_once(bench):
    bench.do("yes")
    bench.asked("Press Next.")
    bench.night.seat_all().deal()
    bench.press(load_profile("arcade").buttons[Button("pause")])
    assert bench.night.evening.paused
    assert says(bench.ended(), "owner_self_test.broken_off")


def test_number_pads_are_tried_without_starting_to_tie_them(laptop):
    laptop.upkeep.config = replace(
        laptop.upkeep.config,
        pins="auto",
        profile="numpads",
        voice=replace(laptop.upkeep.config.voice, subtitles_only=True),
    )
    laptop.night.simulator.plug(1)
    laptop.signed_in().post("/owner/self-test", data={"do": "start"})
    test = laptop.owner.self_test
    eventually(lambda: test.prompt)
    assert test.prompt.text("fa").endswith("\n\u20680 1 2 3 4 5 6 7 8 9 + - * . Enter\u2069")
    laptop.night.simulator.type(1, USED_KEYS)
    eventually(lambda: not test.running)
    assert [message.key for _, message in test.parts[2][1]][:2] == [
        "selftest.pads_found",
        "selftest.pad",
    ]
    assert "simulated-1" not in laptop.signed_in().get("/owner/self-test").text  # its USB path
    assert laptop.night.step.kind == "lobby"


def test_health_keeps_a_fault_until_a_test_finds_it_gone(bench):
    def is_told():
        return "آخرین آزمایش" in bench.owned.signed_in().get("/owner/health").text

    def answer(what):
        bench.do(what)
        bench.asked("Press")
        bench.do("stop")
        bench.ended()

    answer("no")
    bench.owned.boot()
    bench.phone = bench.owned.signed_in()
    assert is_told()
    for what, stands in (("skip", True), ("yes", False), ("no", True)):
        bench.do("start")
        bench.asked("Did you hear")
        answer(what)
        assert is_told() is stands
    bench.do("forget")
    assert not is_told()
