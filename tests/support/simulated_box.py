"""The real helper and its real client, on a simulated NetworkManager and a fake clock."""

import configparser
import socket
import subprocess
import threading

from boxsystem.helper import Helper
from boxsystem.network_manager import NetworkManager

from companion.admin.system import System
from companion.table import FakeClock


class SimulatedBox:
    def __init__(self, folder):
        self.saved = folder / "network.json"
        self.profile = folder / "profile"
        self.clock = FakeClock()
        self.nearby = {"Cafe": ("saffron-and-tea", 1, 70)}  # password, channel, signal
        self.has_radio, self.radio_on, self.cable, self.guests = True, False, False, False
        self.country, self.systemctl, self.broken = None, [], set()
        self.system = System(helper=folder / "socket")
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(str(self.system.helper))
        self._listener.listen()
        self.cut_power()

    def close(self):
        self._listener.close()

    def cut_power(self):
        self.profile.unlink(missing_ok=True)
        self._loaded = self.active = None
        self.restart_helper()

    def restart_helper(self):
        self._helper = Helper(NetworkManager(self.profile, self._run), self.saved, self.clock)

    def wait(self, seconds):
        end = self.clock.now + seconds
        while (due := self.clock.now + self._helper.tick()) <= end:
            self.clock.now = due
        self.clock.now = end

    def ask(self, call, *arguments):
        """Calls the client while the helper answers."""
        helper = threading.Thread(target=self._helper.attend, args=(self._listener, 10))
        helper.start()
        try:
            return call(self.system, *arguments)
        finally:
            helper.join()

    @property
    def on(self):
        """The name of the Wi-Fi that the box makes or is on."""
        return self._name(self.active) if self._works(self.active) else None

    def _works(self, profile):
        if not profile:
            return False
        password = profile.get("wifi-security", "psk", fallback="")
        password = password.replace("\\s", " ")
        theirs = self.nearby.get(self._name(profile), [None])[0]
        return profile["wifi"].get("mode") == "ap" or theirs == password

    def _name(self, profile):
        return bytes(map(int, profile["wifi"]["ssid"].split(";")[:-1])).decode()

    def _run(self, *command):
        if self.broken & set(command):
            raise subprocess.CalledProcessError(8, command)
        match command:
            case ("nmcli", _, _, _, "device"):
                return self._devices()
            case ("nmcli", _, _, _, "device", "wifi", "list", *_):
                deaf = self.active and self.active["wifi"].get("mode") == "ap"
                return "\n".join(  # as if each were heard by another radio
                    f"{name.encode().hex()}:{signal}:{password and 'WPA2'}:{channel}\n"
                    for name, (password, channel, signal) in self.nearby.items()
                    if not deaf
                )
            case ("nmcli", "radio", "wifi", "on"):
                self.radio_on = True
            case ("nmcli", "connection", "reload"):
                self._loaded = configparser.ConfigParser(interpolation=None)
                self._loaded.read(self.profile)
                if self._uuid(self._loaded) != self._uuid(self.active):
                    self.active = None
            case ("nmcli", "--wait", "0", "connection", "up", "uuid", uuid):
                assert uuid == self._uuid(self._loaded)
                self.active = self._loaded
            case ("iw", "reg", "set", country):
                self.country = country
            case ("iw", "dev", "wlan0", "station", "dump"):
                return "Station 02:00:00:00:01:00\n" * self.guests
            case ("systemctl", "--no-block", *words):
                self.systemctl.append(" ".join(words))
            case _:
                raise AssertionError(command)
        return ""

    def _uuid(self, profile):
        return profile.get("connection", "uuid", fallback="") if profile else ""

    def _devices(self):
        if not self._works(self.active):
            self.active = None
        state = "connected" if self.active else "disconnected" if self.radio_on else "unavailable"
        return (
            f"ethernet:eth0:{'connected' if self.cable else 'unavailable'}:\n"
            + f"wifi:wlan0:{state}:{self._uuid(self.active)}\n" * self.has_radio
            + "loopback:lo:connected (externally):1\n"
        )
