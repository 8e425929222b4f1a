"""The installer's changes to the [wifi] settings: wifi_card CONFIG VERB [NAME PASSWORD].

The service can write to its settings, so this runs as its user and in its venv, and never as root.
"""

import sys
from pathlib import Path

import qrcode
import tomlkit
from msgspec.structs import asdict, replace

from companion.admin.config import WiFi, read_config
from companion.admin.config_file import config_in, save_text
from companion.reading import BadInput, read_text, standard_toml
from companion.server.routes.cards import wifi_text
from companion.table import StorageError

BEGIN = "# The box's own hotspot. install.sh --no-hotspot takes it out again."
SET_ASIDE = "# before the hotspot: "


def remember(path: Path, hotspot: WiFi) -> None:
    """What [wifi] held before is kept in comments at the end of the file."""
    text, earlier = _without_notes(path)
    if earlier is None:
        wifi = read_config(path).wifi
        earlier = tomlkit.dumps(asdict(wifi)).splitlines() if wifi else []
    notes = "".join(f"{line}\n" for line in [BEGIN, *(SET_ASIDE + line for line in earlier)])
    _rewrite(path, _with_wifi(text, asdict(hotspot)) + notes)


def forget(path: Path) -> None:
    text, earlier = _without_notes(path)
    if earlier is not None:
        keys = tomlkit.parse("\n".join(earlier)).unwrap()
        # The first release set the heading aside too.
        keys = next((value for value in keys.values() if isinstance(value, dict)), keys)
        _rewrite(path, _with_wifi(text, keys))


def show(path: Path) -> None:
    if wifi := read_config(path).wifi:
        code = qrcode.QRCode(border=2)
        code.add_data(wifi_text(wifi))
        code.print_ascii(tty=sys.stdout.isatty(), invert=True)
        print(f"Wi-Fi:    {wifi.name}\nPassword: {wifi.password or '(none)'}")


def _without_notes(path: Path) -> tuple[str, list[str] | None]:
    read_config(path)  # names any mistake
    lines = read_text(path).removesuffix("\n").split("\n")
    earlier = [line.partition(SET_ASIDE)[2] for line in lines if SET_ASIDE in line]
    kept = "".join(f"{line}\n" for line in lines if line != BEGIN and SET_ASIDE not in line)
    return kept, earlier if BEGIN in lines else None


def _with_wifi(text: str, keys: dict[str, str]) -> str:
    settings = tomlkit.parse(standard_toml(text))
    heading = next((key for key in settings if key.casefold() == "wifi"), "wifi")
    wifi = settings.setdefault(heading, tomlkit.table())
    for key in set(wifi) - set(keys):
        del wifi[key]
    wifi.update(keys)
    return tomlkit.dumps(settings)


def _rewrite(path: Path, text: str) -> None:
    """Replaces the file only if nothing but its Wi-Fi would change."""
    before = read_config(path)
    try:
        harmless = replace(config_in(text, path), wifi=before.wifi) == before
    except BadInput:
        harmless = False
    if not harmless:
        raise BadInput(str(path), "wifi", "cannot be changed as it is written; delete it")
    save_text(path, text)


def main(arguments: list[str]) -> None:
    match arguments:
        case [config, "remember", name, password]:
            remember(Path(config), WiFi(name, password))
        case [config, "forget"]:
            forget(Path(config))
        case [config, "show"]:
            show(Path(config))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (BadInput, StorageError) as error:
        sys.exit(str(error))
