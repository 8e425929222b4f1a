"""An uploaded update, in the one shape that the launcher of every installed box accepts.

An update cannot change the launcher, so a file that a computer has zipped again is mended here.
"""

import secrets
import zipfile
from pathlib import Path

import msgspec

from companion.reading.zips import BadZip, open_zip
from companion.store import plain_errors, replacing

from .messages import Problem

MANIFEST = "update.json"
LARGEST_UNPACKED = 400 * 1024 * 1024
MOST_FILES = 1000


class _Manifest(msgspec.Struct, frozen=True):
    name: str


class Release(msgspec.Struct, frozen=True):
    """An update that waits for a yes that gives its ticket."""

    name: str
    file: Path

    @property
    def ticket(self) -> str:
        return self.file.name


def repack_update(upload: Path) -> Release:
    """Into a new file beside the upload. Raises Problem or StorageError."""
    out = upload.with_name(f"update-{secrets.token_hex(8)}")
    try:
        with (
            plain_errors(out.parent),
            open_zip(upload, MANIFEST, most_bytes=LARGEST_UNPACKED, most_files=MOST_FILES) as given,
            replacing(out) as draft,
            zipfile.ZipFile(draft, "w") as archive,
        ):
            manifest = msgspec.json.decode(given.read(MANIFEST, 64 * 1024), type=_Manifest)
            for name in sorted(given.sizes, key=lambda name: name != MANIFEST):
                with archive.open(zipfile.ZipInfo(name), "w") as member:
                    member.writelines(given.blocks(name))
            return Release(manifest.name[:64], out)
    except BadZip as bad:
        reason = "damaged_update" if bad.code == "damaged" else "not_an_update"
        raise Problem(f"owner_system.{reason}") from None
    except msgspec.MsgspecError:
        raise Problem("owner_system.damaged_update") from None
