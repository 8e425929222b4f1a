"""Simulated cards: a folder for /proc/asound, and amixer's words in place of amixer."""

from types import SimpleNamespace

import miniaudio
import pytest

from companion.voice.audio import silence
from companion.voice.playback import sound_card, speaker
from tests.support.voice import eventually

CONTROLS = """\
Simple mixer control 'Speaker',0
  Capabilities: pvolume pswitch pswitch-joined
  Front Left: Playback 17 [46%] [-20.00dB] [off]
Simple mixer control 'Mic',0
  Capabilities: pvolume pvolume-joined cvolume pswitch
Simple mixer control 'PCM',1
  Capabilities: pvolume
Simple mixer control 'Headset',0
  Capabilities: cvolume cswitch
"""


@pytest.fixture
def machine(tmp_path, monkeypatch):
    for card, name in enumerate(["Headphones", "vc4hdmi0", "Device"]):
        (tmp_path / f"card{card}").mkdir()
        (tmp_path / f"card{card}/id").write_text(name + "\n")
    (tmp_path / "card2/usbid").touch()
    machine = SimpleNamespace(set=[], opened=[])

    def amixer(*command):
        machine.set += [" ".join(command[1:])] * ("sset" in command)
        return CONTROLS

    def device(device_id, **_):
        machine.opened.append(speaker._id_text(device_id))
        return SimpleNamespace(start=lambda _: None, backend="ALSA")

    monkeypatch.setattr(sound_card, "CARDS", tmp_path)
    monkeypatch.setattr(sound_card, "_run", amixer)
    monkeypatch.setattr(speaker, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(miniaudio, "PlaybackDevice", device)
    return machine


@pytest.mark.parametrize(
    ("listed", "opened", "level"),
    [(":0,0", ":0,0", "0dB"), (":1,0", "sysdefault:CARD=1", "0dB"), (":2,0", ":2,0", "100%")],
    ids=["socket", "hdmi", "usb"],
)
def test_a_card_is_opened_by_a_name_that_works_then_unmuted_and_turned_up(
    machine, listed, opened, level
):
    speaker.Stream(silence, speaker._device_id(listed))
    eventually(lambda: len(machine.set) == 4)
    assert machine.opened == [opened]
    assert machine.set == 2 * [
        f"--card {listed[1]} sset 'Speaker',0 playback {level} unmute",
        f"--card {listed[1]} sset 'PCM',1 playback {level}",
    ]


def test_a_machine_with_no_amixer_still_speaks(monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("PATH", str(tmp_path))
    sound_card.turn_up("7")
    assert "may be quiet" in caplog.text
