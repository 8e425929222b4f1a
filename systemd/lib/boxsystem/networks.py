"""A network that the box may be on, the checks of one, and the file that keeps the choice."""

import json
import secrets
import unicodedata
from dataclasses import asdict, dataclass, field
from pathlib import Path
from uuid import uuid4

from .answers import Refused
from .files import write_json

SAVED = Path("/var/lib/secret-army-helper/network.json")
COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")


@dataclass(frozen=True)
class Network:
    mode: str  # hotspot, router or cafe
    name: str = ""
    password: str = field(default="", repr=False)
    country: str = ""
    uuid: str = field(default_factory=lambda: str(uuid4()))  # of its NetworkManager profile


@dataclass(frozen=True)
class Saved:
    confirmed: Network | None = None
    setup: Network | None = None
    needs_setup: bool = False  # a written card, until its owner has confirmed a network


def checked(mode: str, name: str, password: str, country: str) -> Network:
    if mode not in ("hotspot", "router", "cafe"):
        raise Refused("failed", "no such mode")
    if (country or mode != "router") and country not in countries():
        raise Refused("bad_country")
    if mode == "router":
        return Network(mode, country=country)
    if not _is_text(name) or not 1 <= len(name.encode()) <= 32:
        raise Refused("bad_name")
    is_open = mode == "cafe" and not password
    if not is_open and not (_is_text(password) and 8 <= len(password.encode()) <= 63):
        raise Refused("bad_password")
    if mode == "hotspot" and not password.isascii():  # WPA2 allows no more, and phones differ
        raise Refused("bad_password")
    return Network(mode, name, password, country)


def invent_setup_wifi() -> Network:
    """Digits alone, because the box says them aloud."""
    digits = "".join(secrets.choice("0123456789") for _ in range(12))
    return Network("hotspot", f"SecretArmy-{digits[:4]}", digits[4:])


def load(path: Path) -> Saved:
    try:
        values = json.loads(path.read_bytes())
        confirmed, setup = (
            values[key] and Network(**values[key]) for key in ("confirmed", "setup")
        )
        return Saved(confirmed, setup, values["needs_setup"])
    except FileNotFoundError:
        return Saved()
    except (ValueError, KeyError, TypeError):  # a damaged file must not lock the owner out
        return Saved(needs_setup=True)


def save(path: Path, saved: Saved) -> None:
    path.parent.mkdir(0o700, exist_ok=True)
    write_json(path, asdict(saved))


def _is_text(text: str) -> bool:
    """Persian's half-space is welcome. A line break or half a surrogate pair is not."""
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)


def countries() -> set[str]:
    return {line[:2] for line in COUNTRIES.read_text("utf-8").splitlines() if line[:1] != "#"}
