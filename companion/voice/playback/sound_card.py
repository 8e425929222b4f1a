"""What an ALSA card needs before it can be heard."""

import logging
import re
import subprocess
from contextlib import suppress
from pathlib import Path

CARDS = Path("/proc/asound")
SCREENS = Path("/sys/class/drm")

_CONTROL = re.compile(r"^Simple mixer control ('.*',\d+)\n +Capabilities: (.*)", re.MULTILINE)
# These play an input back, which would howl.
_INPUT = re.compile(r"\b(mic|line|aux|cd|beep|sidetone|capture|loopback)\b", re.IGNORECASE)

log = logging.getLogger(__name__)


def card_of(device: str) -> str | None:
    """miniaudio names a card's device ":1,0", and opens it as dmix:1,0 or hw:1,0."""
    found = re.fullmatch(r":(\d+),\d+", device)
    return found[1] if found else None


def hdmi_name(card: str) -> str | None:
    """A Pi's HDMI takes only IEC958 frames, and only the card's default device makes them."""
    with suppress(OSError):
        if (CARDS / f"card{card}/id").read_text().startswith("vc4hdmi"):
            return f"sysdefault:CARD={card}"
    return None


def hdmi_is_empty() -> bool:
    return all(port.read_text() != "connected\n" for port in SCREENS.glob("*-HDMI-*/status"))


def turn_up(card: str | None) -> None:
    """ALSA starts a new card at -20 dB. The table's own volume then works over the whole range."""
    amixer = ["amixer", *(["--card", card] if card else [])]
    # A Pi's own socket distorts above 0 dB, and many USB speakers misreport their decibels.
    level = "100%" if (CARDS / f"card{card or 0}/usbid").exists() else "0dB"
    try:
        for control, can in _CONTROL.findall(_run(*amixer, "scontents")):
            words = [level] * ("pvolume" in can) + ["unmute"] * ("pswitch" in can)
            if words and not _INPUT.search(control):
                _run(*amixer, "sset", control, "playback", *words)
    except (OSError, subprocess.SubprocessError) as error:
        log.warning("the speaker may be quiet, since its volume could not be set: %s", error)


def _run(*command: str) -> str:
    return subprocess.run(command, capture_output=True, errors="replace", timeout=5).stdout
