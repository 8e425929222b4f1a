"""Checking a backup, and laying it out beside the box's data. Nothing in use is touched here."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePosixPath

import msgspec

from companion import store
from companion.admin.config import Config, read_config
from companion.admin.config_file import edited
from companion.admin.config_template import template
from companion.admin.messages import Problem
from companion.devices.profile import load_profile
from companion.league import BACKUP_FILE, LEAGUE_FILE, check_league_file, refuse_newer
from companion.reading import BadInput, parse_json, read_json, read_text
from companion.store.journal import SqliteJournal
from companion.table import StorageError, changed_parts

from . import contents
from .contents import About, Progress

UNPACKED = "restore.unpacked"
DATA = "data"  # inside it: what takes the place of the box's own data
KEPT_FREE = 50 * 1024 * 1024

# These belong to the machine, and not to the café: another's could keep the box from starting.
_MACHINE_KEYS = ("host", "port", "data_dir", "address", "pins", "shutdown")
_SINGLE_FILES = (contents.ABOUT, contents.CONFIG, contents.LEAGUE, contents.TABLE, contents.PROFILE)
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def unpack_backup(
    file: Path, config: Config, config_file: Path, progress: Progress = lambda _: None
) -> About:
    """Raises Problem for a cut, foreign or newer file."""
    with _laying_out(config.data_dir) as draft:
        data = draft / DATA
        try:
            with zipfile.ZipFile(file) as archive:
                about = _about(archive)
                _extract(archive, data, progress)
        except _BROKEN_ZIP:
            raise Problem("owner_backup.cut") from None
        _check_league(data)
        try:
            settings = _settings(data, config.data_dir, config_file)
            if (table := data / contents.TABLE).exists():
                parts = changed_parts(None, contents.read_table(read_json(table)), 0)
                with closing(SqliteJournal(data, lambda: None, lambda _: None)) as journal:
                    journal.commit("restore", parts, None)
                table.unlink()
        except BadInput:  # its checksums hold, so it is what some release wrote
            raise Problem("owner_backup.newer") from None
        (draft / contents.CONFIG).write_bytes(settings.encode())
        (data / contents.CONFIG).unlink()
        (data / contents.ABOUT).rename(draft / contents.ABOUT)
    return about


def unpack_defaults(config: Config, config_file: Path, *, everything: bool) -> None:
    """For a reset. The network stays as it is, and so does the Wi-Fi on the cards."""
    kept = _machine_keys(config_file)
    if wifi := config.wifi:
        kept |= {"wifi.name": wifi.name, "wifi.password": wifi.password}
    if not everything and config.table.table_name:
        kept["table.table_name"] = config.table.table_name
    with _laying_out(config.data_dir) as draft:
        (draft / contents.CONFIG).write_bytes(edited(template(), kept, config_file).encode())
        if everything:
            (draft / DATA).mkdir()


def unpacked(folder: Path) -> About | None:
    """The backup that has been checked, and waits for a yes."""
    with suppress(OSError, msgspec.MsgspecError):
        return msgspec.json.decode((folder / UNPACKED / contents.ABOUT).read_bytes(), type=About)
    return None


def discard(folder: Path) -> None:
    for name in (f"{UNPACKED}.new", UNPACKED):
        shutil.rmtree(folder / name, ignore_errors=True)


@contextmanager
def _laying_out(folder: Path) -> Iterator[Path]:
    """A folder that gets its name only when it is whole."""
    store.make_folder(folder)
    discard(folder)
    draft = folder / f"{UNPACKED}.new"
    try:
        with store.plain_errors(folder):
            draft.mkdir(0o700)
            yield draft
            draft.rename(folder / UNPACKED)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _about(archive: zipfile.ZipFile) -> About:
    try:
        with archive.open(contents.ABOUT) as file:
            text = file.read(64 * 1024)
        keys = dict(parse_json(text).entries())
        keys["kind"].choice([contents.KIND])
        if keys["format"].integer(1) > contents.FORMAT:
            raise Problem("owner_backup.newer")
        return msgspec.json.decode(text, type=About)
    except (KeyError, BadInput, msgspec.MsgspecError):
        raise Problem("owner_backup.foreign") from None


def _extract(archive: zipfile.ZipFile, into: Path, progress: Progress) -> None:
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    names, total = {entry.filename for entry in entries}, sum(e.file_size for e in entries)
    if not all(map(_belongs, names)) or not names >= {contents.CONFIG, contents.LEAGUE}:
        raise Problem("owner_backup.foreign")
    if total > contents.LARGEST_BACKUP or len(entries) > contents.MOST_FILES:
        raise Problem("owner_backup.too_much", megabytes=contents.LARGEST_BACKUP >> 20)
    if shutil.disk_usage(into.parent).free < 2 * total + KEPT_FREE:
        raise Problem("owner_backup.no_room")
    done = 0
    for entry in entries:
        archive.extract(entry, into)  # never more than its stated size, and with its checksum
        done += entry.file_size
        progress(done / max(total, 1))


def _belongs(name: str) -> bool:
    top, *rest = PurePosixPath(name).parts or ("",)
    return (
        top in (contents.RECORDINGS, contents.PACK) and ".." not in rest
        if rest
        else top in _SINGLE_FILES
    )


def _check_league(data: Path) -> None:
    try:
        refuse_newer(data)
    except StorageError:
        raise Problem("owner_backup.newer") from None
    try:
        check_league_file(data / LEAGUE_FILE)
    except StorageError:
        raise Problem("owner_backup.cut") from None
    shutil.copyfile(data / LEAGUE_FILE, data / BACKUP_FILE)


def _settings(data: Path, folder: Path, config_file: Path) -> str:
    """The backup's settings, pointed at where its files will lie on this machine."""
    changes = _machine_keys(config_file)
    changes["voice.pack"] = folder / contents.PACK if (data / contents.PACK).exists() else None
    if (data / contents.PROFILE).exists():
        load_profile(data / contents.PROFILE)
        changes["profile"] = folder / contents.PROFILE
    return edited(read_text(data / contents.CONFIG), changes, config_file)


def _machine_keys(config_file: Path) -> dict[str, object]:
    """As this machine's file has them, whatever the flags say."""
    default = own = Config()
    with suppress(BadInput):
        own = read_config(config_file)
    values = {key: getattr(own, key) for key in _MACHINE_KEYS}
    return {key: None if value == getattr(default, key) else value for key, value in values.items()}
