"""Making a backup. It only reads the box's data, so the box may be running."""

import json
import zipfile
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from companion import store
from companion.admin.config import Config, read_config
from companion.admin.config_file import saved_text
from companion.admin.config_template import config_text
from companion.admin.messages import Problem
from companion.devices.profile import BUILT_IN
from companion.league import open_league
from companion.reading import BadInput
from companion.rules import IllegalMove
from companion.table import StorageError, restore

from . import contents
from .contents import About, Progress

_NOT_SOUND = (".json", ".part")  # a café's own words, and a take that a power cut left unfinished


def write_backup(
    config: Config, config_file: Path, out: Path, day: date, progress: Progress = lambda _: None
) -> About:
    """Raises Problem or StorageError, and then leaves `out` as it was."""
    folder = config.data_dir
    league = open_league(folder)
    beside = out.absolute().parent  # the box's own card may be full
    with store.plain_errors(beside), TemporaryDirectory(prefix="backup-", dir=beside) as scratch:
        games = league.copy_to(copy := Path(scratch, contents.LEAGUE))
        texts, table_name = (
            {contents.CONFIG: _settings(config, config_file)},
            config.table.table_name,
        )
        if parts := store.read_parts(folder):
            try:
                evening = restore(parts)
            except (LookupError, TypeError, ValueError, IllegalMove):
                raise StorageError("the saved evening is damaged; start the box once") from None
            texts[contents.TABLE] = json.dumps(contents.write_table(evening))
            table_name = evening.settings.table_name
        sounds = dict(_files_under(folder / contents.RECORDINGS, contents.RECORDINGS))
        if config.voice.pack:
            sounds |= _files_under(config.voice.pack, contents.PACK)
        files = {contents.LEAGUE: copy, **sounds}
        if config.profile not in BUILT_IN and Path(config.profile).is_file():
            files[contents.PROFILE] = Path(config.profile)
        recordings = sum(path.suffix not in _NOT_SOUND for path in sounds.values())
        about = About(contents.KIND, contents.FORMAT, day, table_name, games, recordings)
        _write_zip(
            out, {contents.ABOUT: msgspec.json.encode(about).decode(), **texts}, files, progress
        )
    return about


def _settings(config: Config, config_file: Path) -> str:
    """The file with its comments; if it has a mistake, the values on which the box runs."""
    try:
        if config_file.exists():
            read_config(config_file)
        return saved_text(config_file)
    except BadInput:
        return config_text(config)


def _files_under(folder: Path, name: str) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            yield f"{name}/{path.relative_to(folder).as_posix()}", path


def _write_zip(
    out: Path, texts: dict[str, str], files: dict[str, Path], progress: Progress
) -> None:
    total, done = sum(path.stat().st_size for path in files.values()), 0
    # What could not be restored is no backup. The margin is for the texts and the zip's own index.
    if total > contents.LARGEST_BACKUP * 0.98 or len(texts) + len(files) > contents.MOST_FILES:
        raise Problem("owner_backup.too_much", megabytes=contents.LARGEST_BACKUP >> 20)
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
