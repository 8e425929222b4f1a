"""NetworkManager and the radio, through `nmcli` and `iw`."""

import subprocess
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .files import write_whole
from .networks import Network

HOTSPOT_ADDRESS = "10.42.0.1"
HOTSPOT_ID, CAFE_ID = "secret-army-hotspot", "secret-army-wifi"
_PHONES = "10.42.0.0/24"
# Left to itself, NetworkManager may pick 13, which some phones cannot see.
CHANNELS = (1, 6, 11)
# In memory, so that a network which was never confirmed does not outlive a power cut.
PROFILE = Path("/run/NetworkManager/system-connections/secret-army.nmconnection")


@dataclass(frozen=True)
class Links:
    radio: str | None = None  # the Wi-Fi device
    radio_ready: bool = False
    profile: str = ""  # the UUID that the radio is on, or is trying
    wifi: bool = False
    cable: bool = False


@dataclass(frozen=True)
class Heard:
    name: str
    signal: int
    locked: bool
    channel: int


def run(*command: str) -> str:
    """No password is ever an argument, so an error may quote the command."""
    environment = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LC_ALL": "C"}
    return subprocess.check_output(
        command, env=environment, stdin=subprocess.DEVNULL, text=True, timeout=40
    )


@dataclass(frozen=True)
class NetworkManager:
    profile: Path = PROFILE
    run: Callable[..., str] = run

    def links(self) -> Links:
        devices = self._rows("TYPE,DEVICE,STATE,CON-UUID", "device")
        cable = any(kind == "ethernet" and state == "connected" for kind, _, state, _ in devices)
        for kind, name, state, uuid in devices:
            if kind == "wifi" and state != "unmanaged":
                return Links(name, state != "unavailable", uuid, state == "connected", cable)
        return Links(cable=cable)

    def wake_radio(self) -> None:
        """Raspberry Pi OS ships with it off."""
        self.run("nmcli", "radio", "wifi", "on")

    def listen(self) -> list[Heard]:
        heard = []
        for name, signal, security, channel in self._rows(
            "SSID-HEX,SIGNAL,SECURITY,CHAN", "device", "wifi", "list", "--rescan", "auto"
        ):
            text = bytes.fromhex(name).decode(errors="replace").strip("\0")
            heard.append(Heard(text, int(signal), bool(security), int(channel)))
        return heard

    def has_guests(self, radio: str) -> bool:
        return bool(self.run("iw", "dev", radio, "station", "dump").strip())

    def offer(self, network: Network | None, heard: Iterable[Heard]) -> None:
        """Makes this the box's one profile. The one before it goes down."""
        if network is None or network.mode == "router":
            self.profile.unlink(missing_ok=True)
        else:
            if network.country:
                with suppress(subprocess.SubprocessError):  # our channels are open everywhere
                    self.run("iw", "reg", "set", network.country)
            text = profile_text(network, quietest_channel(heard), self.links().radio or "")
            write_whole(self.profile, text)
        self.run("nmcli", "connection", "reload")

    def connect(self, network: Network) -> None:
        self.run("nmcli", "--wait", "0", "connection", "up", "uuid", network.uuid)

    def _rows(self, fields: str, *words: str) -> list[list[str]]:
        text = self.run("nmcli", "--terse", "--fields", fields, *words)
        # An empty line parts the lists of two radios.
        return [line.split(":", fields.count(",")) for line in text.splitlines() if line]


def quietest_channel(heard: Iterable[Heard]) -> int:
    noise = dict.fromkeys(CHANNELS, 0)
    for other in heard:
        for channel in CHANNELS:
            noise[channel] += other.signal if abs(other.channel - channel) < 5 else 0
    return min(CHANNELS, key=noise.__getitem__)


def profile_text(network: Network, channel: int, radio: str) -> str:
    hotspot = network.mode == "hotspot"
    sections: dict[str, dict[str, object]] = {
        "connection": {
            "id": HOTSPOT_ID if hotspot else CAFE_ID,
            "uuid": network.uuid,
            "type": "wifi",
            "autoconnect-priority": 100,
            "autoconnect-retries": 0,  # for ever
        },
        # As a list of bytes, a name needs no escapes.
        "wifi": {"ssid": "".join(f"{byte};" for byte in network.name.encode())},
        "ipv4": {"method": "auto", "may-fail": "false"},
        "ipv6": {"method": "disabled"},
    }
    if network.password:
        password = network.password.replace("\\", "\\\\").replace(" ", "\\s")
        sections["wifi-security"] = {"key-mgmt": "wpa-psk", "psk": password}
    if hotspot:
        # Plain WPA2 on 2.4 GHz is what every phone and the minimal firmware share.
        sections["wifi"] |= {"mode": "ap", "band": "bg", "channel": channel}
        sections["wifi-security"] |= {"proto": "rsn", "pairwise": "ccmp", "group": "ccmp", "pmf": 1}
        sections["ipv4"] = {"method": "shared", "address1": f"{HOTSPOT_ADDRESS}/24"}
        # One phone must not reach another: not over the radio, and not with the box as its router.
        sections["wifi"]["ap-isolation"] = 1
        sections["ipv4"]["routing-rule1"] = f"priority 100 to {_PHONES} iif {radio} type prohibit"
    else:
        sections["wifi"]["hidden"] = "true"  # asks for it by name, which finds either kind
    return "".join(
        f"[{name}]\n" + "".join(f"{key}={value}\n" for key, value in keys.items())
        for name, keys in sections.items()
    )


def hotspot_phones(root: Path = Path("/")) -> int:
    """Every Pi has the minimal firmware on its card, but only boards with the 43455 link to it."""
    try:
        board = (root / "proc/device-tree/compatible").read_text().split("\0")[0]
    except OSError:
        return 8
    firmware = root / f"lib/firmware/brcm/brcmfmac43455-sdio.{board}.bin"
    return 19 if firmware.resolve().name.endswith("-minimal.bin") else 8
