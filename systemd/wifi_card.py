"""The installer's hands on the [wifi] settings: wifi_card.py CONFIG VERB [NAME PASSWORD]."""

import re
import secrets
import shutil
import sys
from pathlib import Path

import qrcode
import tomlkit
from msgspec.structs import asdict, replace

from companion.admin.config import WiFi, read_config
from companion.reading import BadInput, read_text, standard_toml

# Easy to read out and to type: no capitals, and no 0, o, 1, l or i.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
BEGIN = "# The box's own hotspot. install.sh --no-hotspot takes it out again."
SET_ASIDE = "# before the hotspot: "


def invent() -> WiFi:
    """The name's tail tells two tables of one café apart."""
    letters = "".join(secrets.choice(LETTERS) for _ in range(15))
    return WiFi(f"SecretArmy-{letters[:3]}", letters[3:])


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
        # Release 1.0.0 set the heading aside too.
        keys = next((value for value in keys.values() if isinstance(value, dict)), keys)
        _rewrite(path, _with_wifi(text, keys))


def join_code(wifi: WiFi) -> str:
    name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (wifi.name, wifi.password))
    return f"WIFI:T:WPA;S:{name};P:{password};;" if password else f"WIFI:T:nopass;S:{name};;"


def show(path: Path) -> None:
    if wifi := read_config(path).wifi:
        code = qrcode.QRCode(border=2)
        code.add_data(join_code(wifi))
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
    draft = path.with_name(path.name + ".new")
    try:
        draft.write_text(text, encoding="utf-8")
        try:
            harmless = replace(read_config(draft), wifi=before.wifi) == before
        except BadInput:
            harmless = False
        if not harmless:
            raise BadInput(str(path), "wifi", "cannot be changed as it is written; delete it")
        shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def main(arguments: list[str]) -> None:
    match arguments:
        case [_, "invent"]:
            hotspot = invent()
            print(hotspot.name, hotspot.password, sep="\n")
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
    except BadInput as error:
        sys.exit(str(error))
