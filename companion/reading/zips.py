"""The one way to open a zip that a person has brought: a backup, a games file or an update.

A computer may have unpacked it and zipped it again, which puts it in a folder and adds clutter.
Whatever the file claims, reading it takes little memory, and no name leads out of a folder.
"""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

_BLOCK = 1024 * 1024
_LARGEST_INDEX = 6 * 1024 * 1024  # enough for 20,000 files, and a Mac's shadow of each
_LONGEST_PART, _LONGEST_NAME = 255, 1024
_CLUTTER = ("__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini")
_NAMES_ARE_UTF8 = 0x800


class BadZip(Exception):
    def __init__(self, code: Literal["foreign", "damaged", "too_large"]) -> None:
        super().__init__(code)
        self.code = code


class Zip:
    """Its files, by their paths from the folder that holds the manifest."""

    def __init__(self, archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo]) -> None:
        self._archive, self._members = archive, members
        self.sizes = {name: member.file_size for name, member in members.items()}

    def blocks(self, name: str) -> Iterator[bytes]:
        """Never more than its stated size. The checksum is compared at the end."""
        with _noticing_damage(), self._archive.open(self._members[name]) as member:
            while block := member.read(_BLOCK):
                yield block

    def read(self, name: str, most_bytes: int) -> bytes:
        if self.sizes[name] > most_bytes:
            raise BadZip("damaged")
        return b"".join(self.blocks(name))


@contextmanager
def open_zip(path: Path, manifest: str, *, most_bytes: int, most_files: int) -> Iterator[Zip]:
    """`manifest` is the file that marks this kind of zip. Raises BadZip or OSError."""
    with _ModestReader(io.FileIO(path)) as file:
        if file.read(2) != b"PK":
            raise BadZip("foreign")
        with _noticing_damage():
            archive = zipfile.ZipFile(file)
        with archive:
            members = _members_beside(manifest, archive)
            size = sum(member.file_size for member in members.values())
            if len(members) > most_files or size > most_bytes:
                raise BadZip("too_large")
            yield Zip(archive, members)


def is_clutter(name: str) -> bool:
    """What a computer leaves in a folder by itself."""
    return name.startswith(".") or name.casefold() in _CLUTTER


def zip_name(path: str) -> str | None:
    """The name under which `open_zip` gives this path back; None if it would refuse it."""
    name = unicodedata.normalize("NFC", path)  # a Mac takes letters such as آ apart
    with suppress(UnicodeEncodeError):
        parts = name.encode().split(b"/")
        is_plain = all(0 < len(part) <= _LONGEST_PART and part != b".." for part in parts)
        if is_plain and len(name.encode()) <= _LONGEST_NAME and "\\" not in name:
            return name
    return None


class _ModestReader(io.BufferedReader):
    """zipfile reads the whole index at once, at whatever size the file states."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _LARGEST_INDEX:
            raise BadZip("too_large")
        return super().read(size)


def _members_beside(manifest: str, archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    members: dict[str, zipfile.ZipInfo] = {}
    for member in archive.infolist():
        if (written := _written_name(member)).endswith("/") or not written:
            continue
        if not (name := zip_name(written)):
            raise BadZip("foreign")
        if not any(map(is_clutter, name.split("/"))):
            # Python unpacks bzip2 and LZMA with no limit on memory.
            if name in members or member.compress_type > zipfile.ZIP_DEFLATED:
                raise BadZip("damaged")
            members[name] = member
    found = (name.removesuffix(manifest) for name in members if f"/{name}".endswith(f"/{manifest}"))
    root = min(found, key=len, default=None)
    if root is None or not all(name.startswith(root) for name in members):
        raise BadZip("foreign")
    return {name.removeprefix(root): member for name, member in members.items()}


def _written_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _NAMES_ARE_UTF8:  # a Mac writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/").removeprefix("./")


@contextmanager
def _noticing_damage() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise BadZip("damaged") from None
