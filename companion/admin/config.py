"""The box's settings: defaults, then one TOML file, then flags."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal

from companion.reading import Field, ascii_digits, read_toml
from companion.rules import HouseRules
from companion.table import LANGUAGES, Settings, Timers, read_settings
from companion.voice.settings import VoiceSettings, read_voice_settings

from .network import EVERY_ADDRESS

FORMAT = 1
SYSTEM_FILE = Path("/etc/secret-army/config.toml")
TEMPLATE = Path(__file__).with_name("config.toml")

_HOST_NAME = re.compile(r"(?!-)[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*")


def default_data_dir() -> Path:
    shared = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (shared if shared.is_absolute() else Path.home() / ".local/share") / "secret-army"


@dataclass(frozen=True, slots=True)
class WiFi:
    name: str
    password: str = field(default="", repr=False)  # empty on an open network


@dataclass(frozen=True, slots=True)
class Config:
    host: str = EVERY_ADDRESS
    port: int = 8080
    data_dir: Path = field(default_factory=default_data_dir)
    address: str | None = None
    profile: str = "arcade"
    pins: Literal["auto", "mock"] = "auto"
    shutdown: bool = False
    wifi: WiFi | None = None
    table: Settings = field(default_factory=Settings)
    voice: VoiceSettings = field(default_factory=VoiceSettings)


_SECTIONS: dict[str, Any] = {
    "": Config,
    "wifi": WiFi,
    "table": Settings,
    "table.timers": Timers,
    "table.rules": HouseRules,
    "voice": VoiceSettings,
}
_HOMES = {key.name: section for section, kind in _SECTIONS.items() for key in fields(kind)}


def config_file(flags: Mapping[str, Any]) -> Path:
    """The file that is read and saved. Only the one in the data folder may be missing."""
    if flags.get("config"):
        return Path(flags["config"])
    # lexists: a broken link is a mistake to name, not a reason to run on defaults.
    if os.path.lexists(SYSTEM_FILE):
        return SYSTEM_FILE
    return apply_flags(Config(), flags).data_dir / "config.toml"


def config_with_flags(flags: Mapping[str, Any]) -> Config:
    """`flags` may hold config, data_dir, host, port and lang; None means not given."""
    path = config_file(flags)
    is_read = flags.get("config") or os.path.lexists(path)
    return apply_flags(read_config(path) if is_read else Config(), flags)


def apply_flags(config: Config, given: Mapping[str, Any]) -> Config:
    flags = {key: value for key, value in given.items() if value is not None}
    if "data_dir" in flags:
        config = replace(config, data_dir=_path(Field(str(flags["data_dir"]), "--data-dir")))
    if "host" in flags:
        config = replace(config, host=_host(Field(flags["host"], "--host")))
    if "port" in flags:
        config = replace(config, port=_port(Field(flags["port"], "--port")))
    if "lang" in flags:
        lang = Field(flags["lang"], "--lang").choice(LANGUAGES)
        config = replace(config, table=replace(config.table, lang=lang))
    return config


def read_config(path: Path) -> Config:
    return parse_config(read_toml(path), path.absolute().parent)


def parse_config(written: Field, folder: Path) -> Config:
    """Relative paths start from `folder`."""
    # First, because a newer file's new keys are no mistake of its author's.
    for key, value in written.entries():
        if key.casefold() == "format" and value.integer(1) > FORMAT:
            raise value.error(f"this version reads format {FORMAT}; upgrade secret-army")
    _check_places(written)
    changes: dict[str, Any] = {}
    keys = written.table(["format", *(f.name for f in fields(Config))])
    for key, value in keys.items():
        match key:
            case "host":
                changes[key] = _host(value)
            case "port":
                changes[key] = _port(value)
            case "data_dir":
                changes[key] = _path(value, folder)
            case "address":
                changes[key] = _address(value)
            case "profile":
                changes[key] = _profile(value, folder)
            case "pins":
                changes[key] = value.choice(["auto", "mock"])
            case "shutdown":
                changes[key] = value.flag()
            case "wifi":
                changes[key] = _wifi(value)
            case "table":
                changes[key] = read_settings(value, Settings())
    config = Config(**changes)
    voice = read_voice_settings(keys.get("voice", Field({})), folder, config.table.lang)
    return replace(config, voice=voice)


def _check_places(written: Field, section: str = "") -> None:
    """A line added at the end of a TOML file falls under its last heading: say where it goes."""
    for key, value in written.entries():
        name, is_section = key.casefold(), isinstance(value.value, dict)
        home = _HOMES.get(name, section)
        if home != section:
            if is_section:
                raise value.error(f"is written [{f'{home}.{name}'.lstrip('.')}]")
            where = f"under [{home}]" if home else "above the first [heading]"
            raise value.error(f"belongs {where}")
        if is_section and name in _HOMES:
            _check_places(value, f"{section}.{name}".lstrip("."))


def _host(written: Field) -> str:
    host = ascii_digits(written.text(253)).lower()
    if re.fullmatch(r"[0-9.]+", host):
        parts = host.split(".")
        if len(parts) == 4 and all(part and int(part) < 256 for part in parts):
            # The C library would read 192.168.008.010 as octal.
            return ".".join(str(int(part)) for part in parts)
    elif _HOST_NAME.fullmatch(host):
        return host
    raise written.error("expected an IPv4 address such as 192.168.8.2, with no http:// or port")


def _port(written: Field) -> int:
    return written.integer(0, 65535)


def _address(written: Field) -> str | None:
    address = _host(written) if written.text() else None
    if address == EVERY_ADDRESS:
        raise written.error(f"no phone can open {address}; leave this key out")
    return address


def _path(written: Field, folder: Path = Path()) -> Path:
    if not (text := written.text(4096)):
        raise written.error("is empty; give a path, or leave it out")
    try:
        return (folder / Path(text).expanduser()).absolute()
    except RuntimeError:
        raise written.error("names the home of a user who does not exist") from None


def _profile(written: Field, folder: Path) -> str:
    """A bare word is a built-in profile, and anything else is a file."""
    text = written.text(4096)
    return text.lower() if re.fullmatch(r"[\w-]+", text) else str(_path(written, folder))


def _wifi(written: Field) -> WiFi | None:
    if not written.entries():
        return None
    keys = written.table(["name", "password"], required=["name"])
    # Spaces and Persian digits may be part of either, so they stay as written.
    wifi = WiFi(**{key: value.text(64, strip=False) for key, value in keys.items()})
    if not 1 <= len(wifi.name.encode()) <= 32:
        raise keys["name"].error("a Wi-Fi name is 1 to 32 bytes long")
    if 0 < len(wifi.password.encode()) < 8:
        raise keys["password"].error("a Wi-Fi password has 8 characters or more")
    return wifi
