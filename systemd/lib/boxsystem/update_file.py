"""The file that scripts/make-update builds: a zip of `update.json` and wheels."""

import errno
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .answers import Refused
from .releases import Releases

# Raise it when a release needs other units, system packages or a newer boxsystem.
SYSTEM_LEVEL = 1
LARGEST_UNPACKED = 400 * 1024 * 1024

_WHEEL = re.compile(r"wheels/\w[\w.+-]{0,200}\.whl", re.ASCII)
_PIN = re.compile(r"\w[\w.-]*==[\w.+]+", re.ASCII)
_NAME = re.compile(r"\w[\w .+-]{0,63}", re.ASCII)


def pack(name: str, wheels: Path, file: Path) -> None:
    files = sorted(wheels.glob("*.whl"))
    pins = sorted({"==".join(wheel.name.split("-")[:2]) for wheel in files})
    manifest = {"product": "secret-army", "system_level": SYSTEM_LEVEL, "name": name, "pins": pins}
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("update.json", json.dumps(manifest, indent=2))
        for wheel in files:
            archive.write(wheel, f"wheels/{wheel.name}")


def check(file: Path, releases: Releases) -> None:
    """Refuses a foreign, cut or newer file. It only reads."""
    with _opened(file, releases) as (archive, _, _, members):
        for member in members:
            with archive.open(member) as wheel:
                while wheel.read(1 << 20):  # the checksum is compared at its end
                    pass


def unpack(file: Path, releases: Releases, progress: Callable[[float], object], new: Path) -> str:
    """Makes the venv `new`, and returns the release's name. None of the upload is run."""
    wheels = new / "wheels"
    with _opened(file, releases) as (archive, name, pins, members):
        for done, member in enumerate(members, 1):
            archive.extract(member, new)
            progress(0.2 * done / len(members))
    venv.create(new, system_site_packages=True, symlinks=True)
    progress(0.3)
    _install(releases.installed, new, wheels, pins)
    shutil.rmtree(wheels)
    # Looked in last: extras such as Piper, which install.sh put beside the first release.
    (_packages(new) / "installed.pth").write_text(f"{_packages(releases.installed)}\n")
    progress(1.0)
    return name


@contextmanager
def _opened(
    file: Path, releases: Releases
) -> Iterator[tuple[zipfile.ZipFile, str, list[str], list[zipfile.ZipInfo]]]:
    """The archive, the release's name, its pins and its wheels."""
    with file.open("rb") as start:  # the manifest comes first, so its name outlives a cut
        if b"update.json" not in start.read(64):
            raise Refused("not_an_update")
    try:
        with zipfile.ZipFile(file) as archive:
            # Python unpacks bzip2 and LZMA with no limit on memory.
            if any(each.compress_type > zipfile.ZIP_DEFLATED for each in archive.infolist()):
                raise Refused("damaged_update", "it is packed in an unknown way")
            name, pins = _read_manifest(archive)
            members = [each for each in archive.infolist() if _WHEEL.fullmatch(each.filename)]
            size = sum(each.file_size for each in members)
            if size > LARGEST_UNPACKED:
                raise Refused("not_an_update", "it is too large")
            releases.need_room(4 * size)
            yield archive, name, pins, members
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Refused("damaged_update", str(error)) from None
    except OSError as error:
        raise Refused(
            "disk_full" if error.errno == errno.ENOSPC else "failed", str(error)
        ) from None


def _read_manifest(archive: zipfile.ZipFile) -> tuple[str, list[str]]:
    try:
        with archive.open("update.json") as file:
            manifest = json.loads(file.read(64 * 1024))
        if manifest["product"] == "secret-army":
            if manifest["system_level"] > SYSTEM_LEVEL:
                raise Refused("needs_new_image", "it needs a newer system")
            name, pins = manifest["name"], manifest["pins"]
            has_program = any(pin.startswith("secret_army==") for pin in pins)
            if _NAME.fullmatch(name) and all(map(_PIN.fullmatch, pins)) and has_program:
                return name, pins
    except (KeyError, ValueError, TypeError, AttributeError):
        pass
    raise Refused("damaged_update", "its manifest cannot be read")


def _install(installed: Path, new: Path, wheels: Path, pins: list[str]) -> None:
    pip = subprocess.run(
        [
            *(
                f"{installed}/bin/python",
                "-m",
                "pip",
                "--isolated",
                "--python",
                str(new),
                "install",
            ),
            *("--no-index", "--no-deps", "--only-binary", ":all:", "--ignore-installed"),
            *("--no-cache-dir", "--disable-pip-version-check", "--find-links", str(wheels), *pins),
        ],
        capture_output=True,
        text=True,
        env={"PIP_CONFIG_FILE": "/dev/null", "TMPDIR": str(new), "LC_ALL": "C.UTF-8"},
    )
    if pip.returncode:
        causes = {"No matching distribution": "needs_new_image", "No space left": "disk_full"}
        reason = next((causes[words] for words in causes if words in pip.stderr), "damaged_update")
        raise Refused(reason, pip.stderr.strip()[-300:])


def _packages(release: Path) -> Path:
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(release)}))


if __name__ == "__main__":
    pack(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
