"""The parts of the hotspot that change nothing outside a test's folder."""

import re

import pytest
import zxingcpp
from boxsystem import hotspot
from boxsystem import wifi_card as card
from PIL import Image

from companion.admin.config import WiFi, read_config
from companion.admin.config_template import template

HOTSPOT = WiFi("SecretArmy-abc", "abcdefghjkmn")


@pytest.fixture
def config(tmp_path):
    return tmp_path / "config.toml"


@pytest.mark.parametrize(
    "text",
    [
        template(),
        template().replace("#name", "name").replace("#password", "password"),
        'port = 81\n[ WiFi ] # ours\n  name = "کافه"\n',
        'wifi = {name = "Cafe"}',
        "port = ۸۱ # ours\nshutdown = True",
        "",
    ],
    ids=["template", "cafe", "last", "inline", "persian", "empty"],
)
def test_the_hotspot_goes_on_the_cards_and_comes_off_with_every_comment_kept(config, text):
    config.write_text(text, "utf-8")
    before = read_config(config)
    card.remember(config, WiFi("Earlier", "12345678"))
    card.remember(config, HOTSPOT)
    assert read_config(config).wifi == HOTSPOT
    card.forget(config)
    assert read_config(config) == before
    assert re.findall("#.*", config.read_text("utf-8")) == re.findall("#.*", text)


def test_a_hotspot_that_the_first_release_wrote_comes_off(config):
    config.write_text(
        "# before the hotspot: [wifi]\n# Ours.\n"
        '# before the hotspot: name = "Cafe"\n[table]\nplayers = 9\n\n'
        "# The box's own hotspot. install.sh --no-hotspot takes it out again.\n"
        '[wifi]\nname = "SecretArmy-abc"\npassword = "abcdefghjkmn"\n'
    )
    card.remember(config, HOTSPOT)
    card.forget(config)
    assert (read_config(config).wifi, read_config(config).table.players) == (WiFi("Cafe"), 9)


def test_each_box_has_its_own_password():
    passwords = {hotspot.invent().password for _ in range(50)}
    assert len(passwords) == 50
    assert {len(password) for password in passwords} == {12}


def test_the_printed_code_scans(config, capsys):
    config.write_text('[wifi]\nname = "Tea;Room"\npassword = "one:two,three"')
    card.show(config)
    *rows, _, password = capsys.readouterr().out.splitlines()
    halves = [[c in lit for c in row] for row in rows for lit in ("█▀", "█▄")]
    screen = Image.frombytes(
        "L", (len(halves[0]), len(halves)), bytes(255 * lit for row in halves for lit in row)
    )
    scanned = zxingcpp.read_barcode(screen.resize((400, 400), Image.Resampling.NEAREST))
    assert scanned.text == r"WIFI:T:WPA;S:Tea\;Room;P:one\:two\,three;;"
    assert password == "Password: one:two,three"


@pytest.mark.parametrize(
    ("change", "devices", "outcome"),
    [
        ("on", "ethernet:Wired\nwifi:Cafe", "asked"),
        ("on", "ethernet:Wired\nwifi:\nwifi-p2p:", ""),
        ("on", "ethernet:Wired", "this machine has no Wi-Fi"),
        ("off", "wifi:secret-army-hotspot", "asked"),
        ("off", "wifi:Cafe", ""),
        ("off", "wifi:secret-army-wifi", ""),
        ("gone", "wifi:secret-army-wifi", "asked"),
    ],
)
def test_a_connection_is_never_cut_unasked(change, devices, outcome):
    try:
        found = "asked" if hotspot.question(change, lambda *_: devices) else ""
    except SystemExit as refusal:
        found = refusal.code
    assert found == outcome
