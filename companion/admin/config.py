"""The box's settings: defaults, then one TOML file, then flags."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

import companion.editions  # noqa: F401  (each edition adds itself to the options of `edition`)
from companion.reading import Field, ascii_digits, read_toml
from companion.reading.declaring import (
    Choice,
    Declared,
    FileOnly,
    Reach,
    Section,
    Switch,
    Words,
    declared,
    read_record,
    walk,
)
from companion.table import LANGUAGES, SOUND, Settings, read_settings
from companion.voice.settings import VoiceSettings

from .network import EVERY_ADDRESS

FORMAT = 1
SYSTEM_FILE = Path("/etc/secret-army/config.toml")

_HOST_NAME = re.compile(r"(?!-)[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*")
_DEVICES = Words("دکمه‌ها و صفحه‌کلیدها", "Buttons and pads")


def default_data_dir() -> Path:
    shared = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (shared if shared.is_absolute() else Path.home() / ".local/share") / "secret-army"


def _host(written: Field, folder: Path = Path()) -> str:
    host = ascii_digits(written.text(253)).lower()
    if re.fullmatch(r"[0-9.]+", host):
        parts = host.split(".")
        if len(parts) == 4 and all(part and int(part) < 256 for part in parts):
            # The C library would read 192.168.008.010 as octal.
            return ".".join(str(int(part)) for part in parts)
    elif _HOST_NAME.fullmatch(host):
        return host
    raise written.error("expected an IPv4 address such as 192.168.8.2, with no http:// or port")


def _port(written: Field, folder: Path = Path()) -> int:
    return written.integer(0, 65535)


def _address(written: Field, folder: Path) -> str | None:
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


class _ProfileChoice(Choice, frozen=True, eq=False):
    """A bare word is a built-in profile, and anything else is a file."""

    def read(self, written: Field, folder: Path) -> object:
        if re.fullmatch(r"[\w-]+", written.text(4096)):
            return written.choice(self.options)
        return str(_path(written, folder))


def _wifi_name(written: Field, folder: Path) -> str:
    # Spaces and Persian digits may be part of a name or a password, so both stay as written.
    if not 1 <= len((name := written.text(64, strip=False)).encode()) <= 32:
        raise written.error("a Wi-Fi name is 1 to 32 bytes long")
    return name


def _wifi_password(written: Field, folder: Path) -> str:
    if 0 < len((password := written.text(64, strip=False)).encode()) < 8:
        raise written.error("a Wi-Fi password has 8 characters or more")
    return password


class WiFi(Struct, frozen=True):
    name: Annotated[
        str,
        FileOnly(
            _wifi_name,
            "Exactly as the router has it.",
            example="Cafe",
            label=Words("اسم وای‌فای", "Wi-Fi name"),
        ),
    ]
    password: Annotated[
        str,
        FileOnly(
            _wifi_password,
            "Leave it out for an open network.",
            example="saffron-and-tea",
            label=Words("رمز وای‌فای", "Wi-Fi password"),
        ),
    ] = ""

    def __repr__(self) -> str:
        return f"WiFi({self.name!r})"


def _wifi(written: Field, folder: Path) -> WiFi | None:
    if not written.entries():
        return None
    written.table(declared(WiFi), required=["name"])
    return read_record(written, WiFi(""), declared(WiFi))


class Config(Struct, frozen=True):
    """No form offers the address, port, folders or pins: a mistake there would shut the page."""

    host: Annotated[
        str,
        FileOnly(_host, "The address to listen on. 0.0.0.0 is every network that the box is on."),
    ] = EVERY_ADDRESS
    port: Annotated[int, FileOnly(_port, "The port to listen on.")] = 8080
    data_dir: Annotated[
        Path,
        FileOnly(
            _path,
            "Where the games and the voice clips are kept. The installed service can write "
            "nowhere else than /var/lib/secret-army.",
            example="~/.local/share/secret-army",
        ),
    ] = field(default_factory=default_data_dir)
    address: Annotated[
        str | None,
        FileOnly(
            _address,
            "The address in the QR links. Set it only if the box's own choice is wrong.",
            example="192.168.8.2",
        ),
    ] = None
    profile: Annotated[
        str,
        _ProfileChoice(
            {
                "arcade": Words("دکمه‌های سیمی", "Wired buttons"),
                "numpads": Words("صفحه‌کلید عددی USB", "USB number pads"),
            },
            label=Words("روی میز چه دارید؟", "What is on the table?"),
            hint=Words("گوشی در هر حالت کار می‌کند.", "Phones work either way."),
            reach=Reach.OWNER,
            group=_DEVICES,
        ),
    ] = "arcade"
    pins: Annotated[
        Literal["auto", "mock"],
        FileOnly(
            lambda written, _: written.choice(["auto", "mock"]),
            '"auto" uses real pins on a Raspberry Pi only. "mock" always simulates them.',
        ),
    ] = "auto"
    shutdown: Annotated[
        bool,
        Switch(
            label=Words("خاموش کردن با دکمه", "Power off by the button"),
            hint=Words(
                "شش ثانیه نگه داشتن دکمهٔ «توقف» دستگاه را خاموش کند؟",
                "Whether holding Pause for six seconds powers the box off.",
            ),
            reach=Reach.OWNER,
            group=_DEVICES,
        ),
    ] = False
    wifi: Annotated[
        WiFi | None,
        Section(
            declared(WiFi),
            note="The Wi-Fi for the QR code on the cards. It does not connect the box.",
            read_whole=_wifi,
        ),
    ] = None
    table: Annotated[
        Settings,
        Section(
            declared(Settings),
            Words("میز", "The table"),
            note="What is changed on the console is written here too. The preset comes first, "
            "so any key that is written beats it.",
            read_whole=lambda written, _: read_settings(written, Settings()),
        ),
    ] = field(default_factory=Settings)
    voice: Annotated[VoiceSettings, Section(declared(VoiceSettings), SOUND)] = field(
        default_factory=VoiceSettings
    )


KEYS: dict[str, Declared] = dict(walk(declared(Config)))  # every setting and heading, dotted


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
        config = replace(config, table=read_settings(Field({"lang": lang}), config.table))
    return config


def read_config(path: Path) -> Config:
    return parse_config(read_toml(path), path.absolute().parent)


def parse_config(written: Field, folder: Path) -> Config:
    """Relative paths start from `folder`."""
    keys = {}
    # First, because a newer file's new keys are no mistake of its author's.
    for key, value in written.entries():
        if key.casefold() != "format":
            keys[key] = value.value
        elif value.integer(1) > FORMAT:
            raise value.error(f"this version reads format {FORMAT}; upgrade secret-army")
    written = Field(keys, written.file)
    _check_places(written)
    lang = read_record(written, Config(), declared(Config), folder).table.lang
    defaults = Config(voice=VoiceSettings(pack_lang=lang))
    return read_record(written, defaults, declared(Config), folder)


def proper_key(written: str) -> str | None:
    """The dotted key that is meant, if it stands under the wrong heading or under the right one."""
    if written in KEYS:
        return written
    name = written.rpartition(".")[2]
    return next((key for key in KEYS if key.rpartition(".")[2] == name), None)


def _check_places(written: Field, above: str = "") -> None:
    """A line added at the end of a TOML file falls under its last heading: say where it goes."""
    for name, value in written.entries():
        here, is_section = above + name.casefold(), isinstance(value.value, dict)
        if (meant := proper_key(here)) == here and is_section:
            _check_places(value, f"{here}.")
        elif meant and meant != here:
            if is_section:
                raise value.error(f"is written [{meant}]")
            home = meant.rpartition(".")[0]
            where = f"under [{home}]" if home else "above the first [heading]"
            raise value.error(f"belongs {where}")
