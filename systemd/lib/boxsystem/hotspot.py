"""The installer's part in the box's own Wi-Fi. The helper then keeps it up.

hotspot question on COUNTRY     print what to ask before this change, if it may cut a login
hotspot question off|gone
hotspot adopt                   take over the hotspot of the first release
hotspot keys                    print its name and password, which a second run keeps
hotspot start COUNTRY           with the name and password on standard input
hotspot remove
hotspot remove-profiles         at an uninstall: the hotspot, or a café's Wi-Fi
hotspot choose-firmware
"""

import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from . import networks
from .answers import Refused
from .migrations import OLD_COUNTRY, OLD_PROFILE, adopt
from .network_manager import CAFE_ID, HOTSPOT_ID, PROFILE, hotspot_phones, run
from .networks import SAVED, Network, Saved

# The Wi-Fi firmware of the Pi 3B+, 4 and 5. Every Pi's card has it.
FIRMWARE = "cyfmac43455-sdio.bin"
# Easy to read out and to type: no capitals, and no 0, o, 1, l or i.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
START_SECONDS = 90

_COULD_NOT_RUN = (OSError, subprocess.SubprocessError)


def question(change: str, run: Callable[..., str] = run) -> str:
    """sudo and tmux hide which link a login uses, so any Wi-Fi connection may be the one."""
    try:
        devices = run("nmcli", "--get-values", "TYPE,CONNECTION", "device").splitlines()
    except _COULD_NOT_RUN:
        if change == "on":
            sys.exit("the hotspot needs NetworkManager, which is not running")
        return ""
    radios = [line.removeprefix("wifi:") for line in devices if line.startswith("wifi:")]
    if change == "on":
        if not radios:
            sys.exit("this machine has no Wi-Fi")
        for name in filter(None, radios):
            return f'The hotspot will cut the Wi-Fi connection "{name}", and any login over it.'
    elif HOTSPOT_ID in radios:
        return "This will switch off the hotspot, and cut any login over it."
    elif change == "gone" and CAFE_ID in radios:
        return "This will leave the Wi-Fi, and cut any login over it."
    return ""


def invent() -> Network:
    """The name's tail tells two tables of one café apart."""
    letters = "".join(secrets.choice(LETTERS) for _ in range(15))
    return Network("hotspot", f"SecretArmy-{letters[:3]}", letters[3:])


def _saved_hotspot() -> Network | None:
    confirmed = networks.load(SAVED).confirmed
    return confirmed if confirmed and confirmed.mode == "hotspot" else None


def _start(name: str, password: str, country: str) -> None:
    new, old = networks.checked("hotspot", name, password, country), _saved_hotspot()
    if old and (old.name, old.password) == (name, password):
        new = replace(new, uuid=old.uuid)
    _choose_minimal_firmware()
    if hotspot_phones() > 8:
        print("Restart the box once, to load the Wi-Fi firmware that holds a whole table's phones.")
    else:
        print("This machine's hotspot may hold only 8 phones. A router holds a whole table.")
    sys.stdout.flush()
    networks.save(SAVED, Saved(new))
    os.sync()
    if not _booted():
        return
    run("systemctl", "restart", "secret-army-helper.service")
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        time.sleep(2)
        states = run("nmcli", "--get-values", "STATE,CONNECTION", "device").splitlines()
        if f"connected:{HOTSPOT_ID}" in states:
            return
    sys.exit("the hotspot did not start; see journalctl -u NetworkManager -u secret-army-helper")


def _remove() -> None:
    if _saved_hotspot():
        _choose_standard_firmware()
        networks.save(SAVED, Saved())
        if _booted():
            run("systemctl", "restart", "secret-army-helper.service")


def _remove_profiles() -> None:
    if PROFILE.exists() or OLD_PROFILE.exists():
        _choose_standard_firmware()
        for file in (PROFILE, OLD_PROFILE, OLD_COUNTRY):
            file.unlink(missing_ok=True)
        os.sync()
        if _booted():
            run("nmcli", "connection", "reload")


def _choose_minimal_firmware() -> None:
    for choice in _firmwares():
        if "minimal" in choice:
            run("update-alternatives", "--quiet", "--set", FIRMWARE, choice)


def _choose_standard_firmware() -> None:
    if _firmwares():
        run("update-alternatives", "--quiet", "--auto", FIRMWARE)


def _firmwares() -> list[str]:
    """None off a Pi."""
    command = ["update-alternatives", "--list", FIRMWARE]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()


def _booted() -> bool:
    """False in a chroot, or while an image is built."""
    in_chroot = ["systemd-detect-virt", "--quiet", "--chroot"]
    return Path("/run/systemd/system").is_dir() and subprocess.call(in_chroot) != 0


def _command(words: list[str]) -> None:
    match words:
        case ["question", "on", country] if country not in networks.countries():
            sys.exit("--hotspot needs the two-letter code of the box's country, such as IR or DE")
        case ["question", change, *_]:
            print(question(change) if _booted() else "")
        case ["adopt"]:
            adopt()
        case ["keys"]:
            hotspot = _saved_hotspot() or invent()
            print(hotspot.name, hotspot.password, sep="\n")
        case ["start", country]:
            name, password = sys.stdin.read().splitlines()
            _start(name, password, country)
        case ["remove"]:
            _remove()
        case ["remove-profiles"]:
            _remove_profiles()
        case ["choose-firmware"]:
            _choose_minimal_firmware()
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # a change of Wi-Fi may end the login
    try:
        _command(sys.argv[1:])
    except (Refused, *_COULD_NOT_RUN) as error:
        sys.exit(str(error))
