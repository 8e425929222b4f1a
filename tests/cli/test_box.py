"""The order in which the box's parts are started."""

from companion.admin.config import Config
from companion.cli.running.box import Surroundings, open_box
from companion.devices.all_devices import Devices
from companion.server.services import Services
from companion.voice.playback import Recorder


def test_no_button_is_read_before_upkeep_has_had_its_chance_to_lock(tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr(Devices, "start", lambda _: started.append("devices"))
    around = Surroundings(Recorder(lambda: 0.0), lambda _: started.append("upkeep") or Services())
    with open_box(Config("127.0.0.1", 0, tmp_path, pins="mock"), around):
        assert started == ["upkeep", "devices"]
