import miniaudio
import pytest

from companion.table import FakeClock
from companion.voice.audio import silence
from companion.voice.playback import sound_card, speaker
from companion.voice.playback.speaker import LONGEST_RETRY_SECONDS, Speaker, Stream
from tests.support.voice import eventually


class Machine:
    """Simulated sound cards. A device's id is its name."""

    def __init__(self, monkeypatch):
        self.cards, self.open, self.busy, self.searches = [], [], False, 0
        self.clock = FakeClock()
        machine = self

        class FakeStream:
            def __init__(self, source, device_id):
                if machine.busy:
                    raise OSError("busy")
                self.name = device_id or "default"
                machine.open.append(self.name)

            @property
            def alive(self):
                return self.name in (*machine.cards, "default")

            def close(self):
                machine.open.remove(self.name)

        monkeypatch.setattr(speaker, "Stream", FakeStream)
        monkeypatch.setattr(speaker, "_devices", self._devices)
        monkeypatch.setattr(speaker, "_sound_cards", lambda: repr(self.cards).encode())

    def _devices(self):
        self.searches += 1
        return {name: name for name in self.cards}

    def plug(self, output, *cards):
        self.cards = list(cards)
        assert output.connect(silence) == bool(self.open)
        return self.open


@pytest.fixture
def machine(monkeypatch):
    return Machine(monkeypatch)


def test_a_usb_speaker_is_preferred_missed_and_taken_back(machine):
    output = Speaker(None, machine.clock)
    assert machine.plug(output) == []
    assert machine.plug(output, "Headphones") == ["default"]
    assert machine.plug(output, "Headphones", "USB Audio") == ["USB Audio"]
    assert machine.plug(output, "Headphones") == []
    assert machine.plug(output, "Headphones", "USB Audio") == ["USB Audio"]


@pytest.mark.parametrize(
    ("hdmi", "opened"), [("disconnected", "bcm2835 Headphones"), ("connected", "default")]
)
def test_the_headphone_socket_comes_before_an_empty_hdmi_port(
    machine, tmp_path, monkeypatch, hdmi, opened
):
    (tmp_path / "card1-HDMI-A-1").mkdir()
    (tmp_path / "card1-HDMI-A-1/status").write_text(f"{hdmi}\n")
    monkeypatch.setattr(sound_card, "SCREENS", tmp_path)
    output = Speaker(None, machine.clock)
    assert machine.plug(output, "vc4-hdmi-0", "bcm2835 Headphones") == [opened]


def test_a_named_device_is_the_only_one_used(machine, caplog):
    output = Speaker("head ph", machine.clock)
    assert machine.plug(output, "USB Audio") == []
    assert 'no sound device named "head ph"' in caplog.text
    assert machine.plug(output, "USB Audio", "Headphones") == ["Headphones"]


def test_a_busy_device_is_tried_again_now_and_then_with_one_failure(machine, caplog):
    output, machine.busy = Speaker(None, machine.clock), True
    for _ in range(60):
        machine.plug(output, "USB Audio")
        machine.clock.now += 0.5
    assert machine.searches <= 5
    assert caplog.text.count("busy") == 1
    machine.busy = False
    machine.clock.now += LONGEST_RETRY_SECONDS
    assert machine.plug(output, "USB Audio") == ["USB Audio"]


def test_a_real_stream_pulls_sound_and_dies_visibly_if_the_mixer_fails(caplog):
    asked = []

    def source(frames):
        asked.append(frames)
        if len(asked) > 3:
            raise RuntimeError("mixer")
        return silence(frames)

    stream = Stream(source, backends=[miniaudio.Backend.NULL])
    try:
        eventually(lambda: "the mixer failed" in caplog.text and not stream.alive)
    finally:
        stream.close()
    assert len(asked) == 4
