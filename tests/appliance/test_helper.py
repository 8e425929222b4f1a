"""The root helper, through its client. NetworkManager is simulated; scripts/boot-test has it."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from boxsystem import helper, migrations, network_manager, networks
from boxsystem.switching import CONFIRM_SECONDS, CONNECT_SECONDS, LOST_SECONDS

from companion.admin.network import HOTSPOT_ADDRESS
from companion.admin.system import Network, System, SystemRefused
from tests.support.simulated_box import SimulatedBox

HOTSPOT = Network("hotspot", "میز\u200cچهار; [x]", "open sesame", "IR")
CAFE = Network("cafe", "Cafe", "saffron-and-tea", "DE")
ROUTER = Network("router")


@pytest.fixture
def box(tmp_path_factory):
    box = SimulatedBox(tmp_path_factory.mktemp("box"))
    yield box
    box.close()


def settle_on(box, network):
    box.ask(System.try_network, network)
    box.wait(10)
    assert box.ask(System.confirm_network).confirmed == network


def refusal(box, call, *arguments):
    with pytest.raises(SystemRefused) as refused:
        box.ask(call, *arguments)
    return refused.value.reason


def test_each_written_card_raises_its_own_wifi_until_a_network_is_confirmed(box):
    seen = []
    for _ in range(2):
        networks.save(box.saved, networks.Saved(needs_setup=True))
        box.cut_power()
        box.wait(10)
        seen.append(box.ask(System.network).setup_wifi)
    assert seen[0].password != seen[1].password
    assert (seen[1].password.isdecimal(), len(seen[1].password)) == (True, 8)
    box.cut_power()
    box.wait(10)
    assert (box.on, box.ask(System.network).setup_wifi) == (seen[1].name, seen[1])
    assert box.active["ipv4"]["address1"] == f"{HOTSPOT_ADDRESS}/24"

    settle_on(box, HOTSPOT)
    box.cut_power()
    box.wait(10)
    assert (box.on, box.country, box.ask(System.network).setup_wifi) == (HOTSPOT.name, "IR", None)
    assert box.saved.stat().st_mode & 0o077 == box.profile.stat().st_mode & 0o077 == 0


def test_a_network_that_was_set_up_by_hand_is_left_alone(box):
    box.wait(3600)
    assert (box.radio_on, box.profile.exists()) == (False, False)
    box.ask(System.try_network, CAFE)
    box.wait(CONFIRM_SECONDS + 5)
    assert not box.profile.exists()


@pytest.mark.parametrize("new", [CAFE, ROUTER], ids=["cafe", "router"])
def test_a_change_that_is_not_confirmed_in_two_minutes_is_rolled_back(box, new):
    box.cable = True
    settle_on(box, HOTSPOT)
    assert box.ask(System.try_network, new).seconds_left == 120
    box.wait(2)
    assert box.on == HOTSPOT.name
    assert refusal(box, System.confirm_network) == "not_connected"
    assert refusal(box, System.try_network, new) == "change_waiting"
    box.wait(117)
    assert (box.on, box.ask(System.network).connected) == (new.name or None, True)
    box.wait(4)
    assert refusal(box, System.confirm_network) == "no_change"
    state = box.ask(System.network)
    assert (box.on, box.country) == (HOTSPOT.name, "IR")
    assert (state.confirmed, state.trying, state.rolled_back) == (HOTSPOT, None, "not_confirmed")


@pytest.mark.parametrize("fault", [SimulatedBox.cut_power, SimulatedBox.restart_helper])
@pytest.mark.parametrize("after", [0, 3, 30, 119])
def test_a_change_does_not_outlive_a_power_cut_or_a_crash(box, fault, after):
    settle_on(box, HOTSPOT)
    box.ask(System.try_network, CAFE)
    box.wait(after)
    fault(box)
    box.wait(5)
    assert box.on == HOTSPOT.name


def test_a_wrong_password_cannot_be_confirmed_by_cable_and_is_given_up_early(box):
    box.cable = True
    settle_on(box, HOTSPOT)
    box.ask(System.try_network, Network("cafe", "Cafe", "saffron-and-coffee", "IR"))
    box.wait(30)
    assert refusal(box, System.confirm_network) == "not_connected"
    box.wait(CONNECT_SECONDS - 25)
    assert (box.on, box.ask(System.network).rolled_back) == (HOTSPOT.name, "not_connected")


def test_the_owner_can_go_back_at_once(box):
    settle_on(box, CAFE)
    box.ask(System.try_network, HOTSPOT)
    box.wait(10)
    box.ask(System.roll_back_network)
    box.wait(5)
    assert box.on == "Cafe"


def test_when_the_cafes_wifi_is_lost_the_setup_wifi_stands_in_until_it_is_back(box):
    settle_on(box, CAFE)
    cafe = box.nearby.pop("Cafe")
    box.wait(LOST_SECONDS - 20)
    assert box.on is None
    box.wait(40)
    assert box.on == box.ask(System.network).setup_wifi.name
    box.nearby["Cafe"], box.guests = cafe, True
    box.wait(3600)
    assert box.on.startswith("SecretArmy-")
    box.guests = False
    box.wait(LOST_SECONDS + 20)
    assert (box.on, box.ask(System.network).setup_wifi) == ("Cafe", None)


def test_with_the_routers_cable_out_the_setup_wifi_stands_in(box):
    assert refusal(box, System.try_network, ROUTER) == "no_cable"
    box.cable = True
    settle_on(box, ROUTER)
    box.cable = False
    box.wait(LOST_SECONDS + 20)
    assert box.on.startswith("SecretArmy-")
    box.cable = True
    box.wait(15)
    assert box.on is None


def test_the_stand_in_has_a_new_password_each_time(box):
    box.cable = True
    settle_on(box, ROUTER)
    passwords = set()
    for interruption in (lambda: None, box.cut_power, lambda: None):
        box.cable = False
        box.wait(LOST_SECONDS + 20)
        passwords.add(box.active["wifi-security"]["psk"])
        interruption()
        box.cable = True
        box.wait(15)
    assert len(passwords) == 3


def test_the_hotspot_is_told_to_keep_phones_apart_and_a_cafes_wifi_is_not(box):
    settle_on(box, HOTSPOT)
    assert box.active["wifi"]["ap-isolation"] == "1"
    assert box.active["ipv4"]["routing-rule1"].endswith("to 10.42.0.0/24 iif wlan0 type prohibit")
    settle_on(box, CAFE)
    assert "routing-rule1" not in box.active["ipv4"]


def test_a_damaged_choice_raises_the_setup_wifi(box):
    box.saved.write_text('{"confirmed": {"mo')
    box.cut_power()
    box.wait(10)
    assert box.on.startswith("SecretArmy-")


def test_the_hotspot_outlasts_a_late_network_manager_a_failed_scan_and_a_refused_country(box):
    settle_on(box, HOTSPOT)
    box.cut_power()
    box.broken = {"nmcli"}
    box.wait(30)
    assert refusal(box, System.network) == "failed"
    box.broken = {"--rescan", "iw"}
    box.wait(10)
    assert box.on == HOTSPOT.name


@pytest.mark.parametrize(("busy", "channel"), [([], 1), ([1, 13], 6), ([2, 6], 11), ([6, 11], 1)])
def test_the_hotspot_takes_the_quietest_of_channels_1_6_and_11(box, busy, channel):
    box.nearby = {f"Next door {each}": ("", each, 60) for each in busy}
    settle_on(box, HOTSPOT)
    assert box.active["wifi"]["channel"] == str(channel)


def test_a_hotspot_lists_what_it_heard_before_it_began(box):
    box.nearby |= {"کافه: ۲": ("", 6, 90), "": ("hidden-one", 6, 99)}
    settle_on(box, HOTSPOT)
    heard = [(each.name, each.locked) for each in box.ask(System.scan)]
    assert heard == [("کافه: ۲", False), ("Cafe", True)]
    box.has_radio = False
    assert refusal(box, System.scan) == refusal(box, System.try_network, CAFE) == "no_wifi"


@pytest.mark.parametrize(
    ("network", "reason"),
    [
        (Network("cafe", "", "12345678", "IR"), "bad_name"),
        (Network("cafe", "ک" * 17, "12345678", "IR"), "bad_name"),
        (Network("cafe", "two\nlines", "12345678", "IR"), "bad_name"),
        (Network("cafe", "Cafe", "1234567", "IR"), "bad_password"),
        (Network("cafe", "Cafe", "12345678\n[ipv4]", "IR"), "bad_password"),
        (Network("hotspot", "Table", "", "IR"), "bad_password"),
        (Network("hotspot", "Table", "۱۲۳۴۵۶۷۸", "IR"), "bad_password"),
        (Network("hotspot", "Table", "12345678", "ZZ"), "bad_country"),
        (Network("hotspot", "Table", "12345678", ""), "bad_country"),
        (Network("router", country="--help"), "bad_country"),
        (Network("bridge"), "failed"),
    ],
)
def test_bad_arguments_change_nothing(box, network, reason):
    assert refusal(box, System.try_network, network) == reason
    assert box.ask(System.network).trying is None


@pytest.mark.parametrize(
    "line",
    [
        b"reboot",
        b"\xff",
        b"[" * 2000,
        b'{"verb": "shell"}',
        b'{"verb": ["reboot"]}',
        b'{"verb": "reboot", "now": "yes"}',
        b'{"verb": "try_network", "mode": "router"}',
    ],
    ids=lambda line: repr(line[:20]),
)
def test_only_the_fixed_verbs_are_taken(box, line):
    def send(system):
        with socket.socket(socket.AF_UNIX) as caller:
            caller.connect(str(system.helper))
            caller.sendall(line + b"\n")
            return json.loads(caller.recv(1000))

    assert box.ask(send) == {"refused": "failed", "detail": "no such request"}
    box.wait(10)
    assert box.systemctl == []


@pytest.mark.parametrize(
    ("call", "done"),
    [
        (System.restart_service, "restart secret-army.service"),
        (System.reboot, "reboot"),
        (System.power_off, "poweroff"),
    ],
)
def test_power_waits_for_the_page_to_reply_and_a_double_tap_counts_once(box, call, done):
    box.ask(call)
    box.wait(1)
    box.ask(call)
    assert box.systemctl == []
    box.wait(10)
    assert box.systemctl == [done]


def test_a_laptop_says_that_it_is_no_box(monkeypatch, tmp_path):
    monkeypatch.delenv("SECRET_ARMY_HELPER", raising=False)
    monkeypatch.delenv("SECRET_ARMY_LAUNCHER", raising=False)
    laptop = System.find()
    assert not laptop.is_box
    for call in (laptop.network, laptop.update, lambda: laptop.install_update(tmp_path)):
        with pytest.raises(SystemRefused, match="not_a_box"):
            call()


def test_the_hotspot_of_the_first_release_is_taken_over_while_it_stays_up(box, tmp_path):
    old = tmp_path / "old"
    old.write_text(
        "[connection]\nid=secret-army-hotspot\nuuid=1234\n[wifi]\nband=bg\nmode=ap\n"
        "ssid=SecretArmy-abc\n[wifi-security]\npsk=abcdefghjkmn\n"
    )
    networks.save(box.saved, networks.Saved(migrations.adopted(old, "GB")))
    box.cut_power()
    box.wait(10)
    assert (box.on, box.active["connection"]["uuid"]) == ("SecretArmy-abc", "1234")
    assert box.active["wifi-security"]["psk"] == "abcdefghjkmn"
    assert int(box.active["wifi"]["channel"]) in (1, 6, 11)


@pytest.mark.parametrize(
    ("board", "chosen", "phones"),
    [
        ("4-model-b", "minimal", 19),
        ("4-model-b", "standard", 8),
        ("3-model-b", "minimal", 8),
        ("model-zero-2-w", "minimal", 8),
    ],
)
def test_19_phones_are_promised_only_where_the_minimal_firmware_runs(
    tmp_path, board, chosen, phones
):
    firmware = tmp_path / "lib/firmware/brcm"
    firmware.mkdir(parents=True)
    (firmware / "cyfmac43455-sdio.bin").symlink_to(f"cyfmac43455-sdio-{chosen}.bin")
    (firmware / "brcmfmac43455-sdio.raspberrypi,4-model-b.bin").symlink_to("cyfmac43455-sdio.bin")
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/compatible").write_text(f"raspberrypi,{board}\0brcm,bcm2837\0")
    assert network_manager.hotspot_phones(tmp_path) == phones


@pytest.mark.parametrize("program", ["helper", "launcher", "port80"])
def test_what_root_runs_needs_no_installed_package(program):
    file = Path(helper.__file__).parents[1] / program
    shebang, flags = file.read_text().split()[:2]
    assert (shebang, flags) == ("#!/usr/bin/python3", "-EsS")
    imports = f"import boxsystem.{program}, boxsystem.hotspot, boxsystem.update_file"
    subprocess.run([sys.executable, flags, "-c", imports], cwd=file.parent, check=True)
