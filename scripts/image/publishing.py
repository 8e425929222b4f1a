"""The last step of scripts/make-release: publishing.py FOLDER VERSION URL

FOLDER holds the image and the update file. This compresses the image and writes the other files.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import zipfile
from datetime import date
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
NOTICES = "THIRD-PARTY-NOTICES.txt"
_LICENCE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)|/pages/\w+/licences/")


def publish(folder: Path, version: str, url: str) -> None:
    image, url = folder / f"secret-army-{version}.img", url.rstrip("/")
    size, checksum = image.stat().st_size, _sha256(image)
    subprocess.run(["xz", "--threads=0", image], check=True)
    download = image.with_suffix(".img.xz")
    entry = {
        "name": f"Secret Army {version}",
        "description": "A table companion for the Persian café game, set up from a phone",
        "icon": f"{url}/icon.svg",
        "url": f"{url}/{download.name}",
        "release_date": date.today().isoformat(),
        "extract_size": size,
        "extract_sha256": checksum,
        "image_download_size": download.stat().st_size,
        "image_download_sha256": _sha256(download),
        "devices": ["pi3-64bit", "pi4-64bit", "pi5-64bit"],
        "init_format": "none",  # so Imager offers no settings, which the card would not read
    }
    (folder / "os_list.json").write_text(json.dumps({"os_list": [entry]}, indent=2) + "\n")
    (folder / NOTICES).write_text(notices(folder / f"secret-army-{version}.update.zip"), "utf-8")
    shutil.copy(CHECKOUT / "scripts/image/icon.svg", folder)
    shutil.copy(CHECKOUT / "CHANGELOG.md", folder)
    sums = "".join(f"{_sha256(file)}  {file.name}\n" for file in sorted(folder.iterdir()))
    (folder / "SHA256SUMS").write_text(sums)


def notices(update: Path) -> str:
    """Every licence that the update's wheels carry. One wheel for each Python repeats its own."""
    texts = {}
    with zipfile.ZipFile(update) as archive:
        for wheel in (name for name in archive.namelist() if name.endswith(".whl")):
            with archive.open(wheel) as file, zipfile.ZipFile(file) as contents:
                for name in filter(_LICENCE.search, contents.namelist()):
                    texts[name] = contents.read(name).decode(errors="replace")
    rule = "=" * 79
    return "".join(
        f"{rule}\n{name}\n{rule}\n{texts[name]}\n" for name in sorted(texts) if texts[name]
    )


def _sha256(file: Path) -> str:
    with file.open("rb") as data:
        return hashlib.file_digest(data, "sha256").hexdigest()


if __name__ == "__main__":
    publish(Path(sys.argv[1]), *sys.argv[2:])
