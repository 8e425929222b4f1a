"""Making a backup. It only reads the box's data, so the box may be running."""

import json
import zipfile
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from sqlite3 import DatabaseError
from tempfile import TemporaryDirectory

import msgspec

from companion import store
from companion.admin.config import Config, read_config
from companion.admin.config_file import saved_text
from companion.admin.config_mending import mending
from companion.admin.config_template import config_text
from companion.editions import EDITIONS
from companion.league import open_league
from companion.reading import BadInput
from companion.rules import IllegalMove
from companion.table import Evening, StorageError, restore

from . import contents
from .contents import About, Lack, Progress
from .gathering import gather

_SHARE_FOR_FILES = 0.98  # of the largest backup; the rest is for the texts and the zip's index
_UNREADABLE = (StorageError, DatabaseError, LookupError, TypeError, ValueError, IllegalMove)


def write_backup(
    config: Config, config_file: Path, out: Path, day: date, progress: Progress = lambda _: None
) -> About:
    """Only the league is needed: whatever else is missing is named in `lacks`.

    Raises StorageError, and then leaves `out` as it was.
    """
    folder, lacks = config.data_dir, []
    league = open_league(folder)
    beside = out.absolute().parent  # the box's own card may be full
    with store.plain_errors(beside), TemporaryDirectory(prefix="backup-", dir=beside) as scratch:
        games = league.copy_to(copy := Path(scratch, contents.LEAGUE))
        try:
            if config_file.exists():
                read_config(config_file)
            texts = {contents.CONFIG: saved_text(config_file)}
        except BadInput:
            cure = mending(config_file)
            texts = {contents.CONFIG: config_text(config) if cure.unreadable else cure.text}
            lacks.append(Lack("settings"))
        table_name = config.table.table_name
        try:
            if evening := _saved_evening(folder):
                texts[contents.TABLE] = json.dumps(contents.write_table(evening))
                table_name = evening.settings.table_name
        except _UNREADABLE:
            lacks.append(Lack("cards"))
        room = int(contents.LARGEST_BACKUP * _SHARE_FOR_FILES) - copy.stat().st_size
        files, left_out = gather(config, room)
        sounds = sum(map(contents.is_recording, files))
        about = About(
            contents.KIND, contents.FORMAT, day, table_name, games, sounds, (*lacks, *left_out)
        )
        texts = {contents.ABOUT: msgspec.json.encode(about).decode(), **texts}
        write_zip(out, texts, {contents.LEAGUE: copy, **files}, progress)
    return about


def write_zip(
    out: Path, texts: Mapping[str, str], files: Mapping[str, Path], progress: Progress
) -> None:
    total, done = sum(path.stat().st_size for path in files.values()), 0
    with (
        store.plain_errors(out.parent),
        store.replacing(out) as draft,
        zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        for name, text in texts.items():
            archive.writestr(zipfile.ZipInfo(name), text)
        for name, path in files.items():
            archive.write(path, name)
            done += path.stat().st_size
            progress(done / total)


def _saved_evening(folder: Path) -> Evening | None:
    parts = store.read_parts(folder)
    return restore(parts, EDITIONS) if parts else None
