"""What the first release's installer left on a box, and how the hotspot is taken over from it."""

import configparser
import re
from contextlib import suppress
from pathlib import Path

from . import networks
from .network_manager import HOTSPOT_ID
from .networks import SAVED, Network, Saved

OLD_PROFILE = Path(f"/etc/NetworkManager/system-connections/{HOTSPOT_ID}.nmconnection")
OLD_COUNTRY = Path("/etc/modprobe.d/secret-army-country.conf")


def adopted(profile: Path, country: str) -> Network:
    """With its UUID kept, the phones that are on it stay on."""
    keys = configparser.ConfigParser(interpolation=None)
    keys.read(profile, "utf-8")
    name, password = keys["wifi"]["ssid"], keys["wifi-security"]["psk"]
    return Network("hotspot", name, password, country, keys["connection"]["uuid"])


def adopt() -> None:
    """It stays up meanwhile, and moves to channel 1, 6 or 11 at the next boot."""
    if OLD_PROFILE.exists() and OLD_PROFILE.stat().st_size:
        networks.save(SAVED, Saved(adopted(OLD_PROFILE, _country_at_boot())))
        OLD_PROFILE.unlink()
        OLD_COUNTRY.unlink(missing_ok=True)


def _country_at_boot() -> str:
    """Where the first release left it, by itself or through raspi-config."""
    for file in (OLD_COUNTRY, Path("/boot/firmware/cmdline.txt")):
        with suppress(OSError):
            if found := re.search("ieee80211_regdom=([A-Z]{2})", file.read_text()):
                return found[1]
    return ""
