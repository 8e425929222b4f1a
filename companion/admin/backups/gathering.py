"""Finding the café's own files for a backup. One that cannot go in is named, and stops nothing."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from companion.admin.config import Config
from companion.devices.profile import BUILT_IN
from companion.reading.zips import is_clutter, zip_name
from companion.table import LANGUAGES
from companion.voice.clips import Pack

from . import contents
from .contents import Lack

_UNFINISHED = (".part", ".new")  # what a power cut left of a file that was being written
_MOST_NAMED = 5

_Found = Iterator[tuple[str, Path]]


def gather(config: Config, room: int) -> tuple[dict[str, Path], list[Lack]]:
    """The files by their names in the zip, of `room` bytes at most, and what is left out."""
    found: list[tuple[str, Path]] = []
    lacks: list[Lack] = []
    for name in contents.OWN_FOLDERS:
        if (config.data_dir / name).is_symlink() or (config.data_dir / name).exists():
            found += islice(_under(config.data_dir / name, name), 2 * contents.MOST_FILES)
    if pack := config.voice.pack:
        found += (played := list(_of_pack(config, pack)))
        if not played:
            lacks.append(Lack("pack", (str(pack),)))
    if config.profile not in BUILT_IN:
        found.append((contents.PROFILE, Path(config.profile)))

    files: dict[str, Path] = {}
    left_out: list[str] = []
    # The smallest first, so that one film on a stick does not push out every line.
    for size, written, path in sorted((_size(path), name, path) for name, path in found):
        name_in_zip = None if written in contents.OWN_FOLDERS else zip_name(written)
        fits = size <= room and len(files) < contents.MOST_FILES - len(contents.SINGLE_FILES)
        if name_in_zip and name_in_zip not in files and fits and _can_be_read(path):
            files[name_in_zip], room = path, room - size
        else:
            left_out.append(written.encode(errors="replace").decode())
    if left_out:
        lacks.append(Lack("files", tuple(left_out[:_MOST_NAMED]), len(left_out)))
    return files, lacks


def _under(path: Path, name: str, above: tuple[Path, ...] = ()) -> _Found:
    """Through links, as the box plays them. A folder that cannot be listed is given as a file."""
    try:
        entries, here = sorted(path.iterdir()), path.resolve()
    except OSError:
        yield name, path
        return
    if here not in above:
        for entry in entries:
            if not (is_clutter(entry.name) or entry.suffix in _UNFINISHED):
                yield from _under(entry, f"{name}/{entry.name}", (*above, here))


def _of_pack(config: Config, folder: Path) -> _Found:
    """From the folders that the box plays, and nothing else that may be on the same stick."""
    paths: set[Path] = set()
    with suppress(OSError):
        for pack in (Pack(config.voice, lang) for lang in LANGUAGES):
            paths |= {*pack.lines.values(), *pack.names.values(), *pack.skipped}
    return ((f"{contents.PACK}/{path.relative_to(folder)}", path) for path in paths)


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _can_be_read(path: Path) -> bool:
    """To its end, since a zip cannot take back a file that fails halfway."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                while file.read(1 << 20):
                    pass
            return True
    return False
