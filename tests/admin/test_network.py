import pytest

from companion.admin import network
from companion.admin.network import Interface, choose_address, connected_interfaces, lan_address

HOTSPOT = Interface("wlan0", "10.42.0.1")
CABLE = Interface("eth0", "192.168.8.2")
WIFI = Interface("wlp2s0", "192.168.1.30")
BRIDGE = Interface("br0", "192.168.5.4")
TETHER = Interface("usb0", "192.168.42.7")
UNREACHABLE = [
    Interface("lo", "127.0.0.1"),
    Interface("docker0", "172.17.0.1"),
    Interface("br-5c1f", "172.18.0.1"),
    Interface("tailscale0", "100.64.0.3"),
    Interface("wg0", "10.9.0.2"),
    Interface("eth1", "169.254.7.7"),
]
BEST_FIRST = [HOTSPOT, CABLE, WIFI, BRIDGE, TETHER]


@pytest.mark.parametrize("best", range(len(BEST_FIRST)))
def test_the_address_that_phones_share_wins_in_any_order(best):
    present = UNREACHABLE + BEST_FIRST[best:]
    assert choose_address(present) == choose_address(present[::-1]) == BEST_FIRST[best].address


def test_no_address_is_better_than_one_that_no_phone_can_reach():
    assert choose_address(UNREACHABLE) is None


def test_a_change_of_address_is_followed_unless_one_was_chosen(monkeypatch):
    present = [WIFI]
    monkeypatch.setattr(network, "connected_interfaces", lambda: present)
    assert lan_address("0.0.0.0", None) == WIFI.address
    present.append(CABLE)
    assert lan_address("0.0.0.0", None) == CABLE.address
    assert lan_address("127.0.0.1", None) == "127.0.0.1"
    assert lan_address("127.0.0.1", "box.lan") == "box.lan"


def test_the_kernel_lists_its_interfaces():
    assert Interface("lo", "127.0.0.1") in connected_interfaces()
