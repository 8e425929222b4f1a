"""What each restore or reset replaced: listing these copies, restoring, deleting and forgetting.

A copy is a numbered folder with the replaced files as they were, and with a backup of them if
there was room. A deleted one leaves its folder empty, so that no later copy gets its number.
"""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace

from companion import store
from companion.admin.config import Config
from companion.admin.config_file import config_in
from companion.admin.messages import Problem
from companion.league import LEAGUE_FILE, League, holds_data, open_league
from companion.reading.zips import Zip

from . import contents
from .contents import About, Progress
from .unpacking import discard, extract, moved_text, open_backup, unpack_backup, unpack_settings
from .writing import write_backup, write_zip

REPLACED = "replaced"
AS_BACKUP, DAY = "backup.zip", "day"


class Copy(Struct, frozen=True):
    number: int
    day: date | None  # on which it was replaced
    settings_only: bool
    about: About | None  # unless it has no backup that can be read
    size: int


def copy_folder(folder: Path, number: int) -> Path:
    return folder / REPLACED / str(number)


def last_number(folder: Path) -> int:
    return max(_numbers(folder), default=0)


def list_copies(folder: Path) -> list[Copy]:
    """The latest first."""
    copies = []
    for number in sorted(_numbers(folder), reverse=True):
        kept, about, day = copy_folder(folder, number), None, None
        if not (names := {path.name for path in kept.iterdir()}):
            continue
        with suppress(Problem, OSError), open_backup(kept / AS_BACKUP) as (_, found):
            about, day = found, found.made
        with suppress(OSError, ValueError):
            day = date.fromisoformat((kept / DAY).read_text("ascii"))
        size = sum(path.lstat().st_size for path in kept.rglob("*"))
        copies.append(Copy(number, day, names <= {contents.CONFIG, DAY}, about, size))
    return copies


def copy_as_backup(folder: Path, config_file: Path, copy: Copy, today: date) -> Path:
    """Made now, if it could not be made then. Raises Problem or StorageError."""
    kept = copy_folder(folder, copy.number)
    if not copy.about:
        if not holds_data(kept):
            raise Problem("owner_backup.cut")
        config = _config_of(kept, folder, config_file)
        write_backup(config, kept / contents.CONFIG, kept / AS_BACKUP, copy.day or today)
    return kept / AS_BACKUP


def unpack_copy(
    copy: Copy, config: Config, config_file: Path, today: date, progress: Progress
) -> None:
    folder = config.data_dir
    if copy.settings_only:
        unpack_settings(copy_folder(folder, copy.number) / contents.CONFIG, config, config_file)
    else:
        unpack_backup(
            copy_as_backup(folder, config_file, copy, today), config, config_file, progress
        )


def delete_copy(folder: Path, number: int) -> None:
    with store.plain_errors(folder):
        for path in list(copy_folder(folder, number).iterdir()):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()


def forget_player(
    folder: Path, config_file: Path, spellings: Sequence[str], today: date
) -> list[int]:
    """In every copy. Gives those that have a damaged part, where the name may stay.

    Raises StorageError.
    """
    discard(folder)
    present, damaged = open_league(folder), []
    for copy in list_copies(folder):
        if copy.settings_only:
            continue
        with store.plain_errors(folder):
            try:
                file = copy_as_backup(folder, config_file, copy, today)
                with open_backup(file) as (archive, _):
                    _forget_in(archive, file, present, spellings)
            except Problem:
                damaged.append(copy.number)
                continue
            # The backup has all of them that can be restored, and a journal names who was seated.
            databases = {path for name in contents.DATABASES for path in file.parent.glob(name)}
            set_aside = {path for path in databases if ".damaged-" in path.name}
            for path in databases - set_aside:
                path.unlink()
            if set_aside:
                damaged.append(copy.number)
    return damaged


def _forget_in(archive: Zip, file: Path, present: League, spellings: Sequence[str]) -> None:
    with TemporaryDirectory(prefix="forget-", dir=file.parent) as name:
        scratch = Path(name)
        extract(archive, [contents.LEAGUE], scratch)
        league = open_league(scratch)
        if players := league.same_as(present, spellings):
            for player in players:
                league.forget(player)
            league.copy_to(clean := scratch / "clean.db")
            extract(archive, archive.sizes.keys() - {contents.LEAGUE}, scratch)
            files = {name: scratch / name for name in archive.sizes} | {LEAGUE_FILE: clean}
            write_zip(file, {}, files, lambda _: None)


def _config_of(kept: Path, folder: Path, config_file: Path) -> Config:
    """Its settings, pointed at where the files that they name lie now."""
    config = config_in(moved_text(kept / contents.CONFIG), config_file)
    if config.voice.pack == folder / contents.PACK:
        config = replace(config, voice=replace(config.voice, pack=kept / contents.PACK))
    if config.profile == str(folder / contents.PROFILE):
        config = replace(config, profile=str(kept / contents.PROFILE))
    return replace(config, data_dir=kept)


def _numbers(folder: Path) -> list[int]:
    return [int(path.name) for path in folder.glob(f"{REPLACED}/*") if path.name.isdecimal()]
