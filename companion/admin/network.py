"""Which of the box's addresses the players' phones can reach."""

import socket
from collections.abc import Iterable

from msgspec import Struct

EVERY_ADDRESS = "0.0.0.0"
HOTSPOT_ADDRESS = "10.42.0.1"  # as the helper sets it

_CONTAINERS = ("br-", "cni", "docker", "lxc", "lxd", "podman", "vboxnet", "veth", "virbr", "vmnet")
_TUNNELS = ("tailscale", "tap", "tun", "wg", "zt")
_MODEMS = ("usb", "ww")


class Interface(Struct, frozen=True):
    name: str
    address: str


def lan_address(host: str, override: str | None) -> str | None:
    """The address for the QR links, or None while the box is on no network."""
    if override:
        return override
    if host != EVERY_ADDRESS:
        return host
    return choose_address(connected_interfaces())


def choose_address(interfaces: Iterable[Interface]) -> str | None:
    reachable = [
        interface
        for interface in interfaces
        if not interface.name.startswith(_CONTAINERS + _TUNNELS)
        and not interface.address.startswith(("127.", "169.254."))
    ]
    return min(reachable, key=_preference).address if reachable else None


def connected_interfaces() -> list[Interface]:
    """Asks the kernel, and sends nothing: a café's network may have no route out."""
    import psutil  # slow to load, and no first request needs it

    try:
        states, addresses = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:  # one was unplugged this instant
        return []
    return [
        Interface(name, address.address)
        for name, state in states.items()
        if state.isup and "pointopoint" not in state.flags
        for address in addresses.get(name, ())
        if address.family == socket.AF_INET
    ]


def _preference(interface: Interface) -> tuple[int, str]:
    """A cable beats Wi-Fi: it leads to the table's router, while Wi-Fi may date from set-up."""
    name, address = interface.name, interface.address
    if name.startswith("wl"):
        return (0 if address == HOTSPOT_ADDRESS else 2), name
    if name.startswith(("eth", "en")):
        return 1, name
    return (4 if name.startswith(_MODEMS) else 3), name
