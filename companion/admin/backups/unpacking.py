"""Checking a backup, and laying it out beside the box's data. Nothing in use is touched here."""

import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePosixPath

import msgspec

from companion import store
from companion.admin.config import Config, read_config
from companion.admin.config_file import config_in, edited
from companion.admin.config_mending import mending
from companion.admin.config_template import template
from companion.admin.messages import Problem
from companion.devices.profile import BUILT_IN, load_profile
from companion.league import BACKUP_FILE, LEAGUE_FILE, check_league_file, refuse_newer
from companion.reading import BadInput, parse_json, read_json, read_text
from companion.reading.zips import BadZip, Zip, open_zip
from companion.store.journal import SqliteJournal
from companion.table import StorageError, changed_parts

from . import contents
from .contents import About, Progress

UNPACKED = "restore.unpacked"
# Inside it: what takes the place of the box's own data, and what the owner is then told.
DATA, NEWS = "data", "restore.news"
KEPT_FREE = 50 * 1024 * 1024

# These belong to the machine, and not to the café: another's could keep the box from starting.
_MACHINE_KEYS = ("host", "port", "data_dir", "address", "pins", "shutdown")
_WAITING = "waiting.json"
_BAD_ZIPS = {"foreign": "foreign", "damaged": "cut", "too_large": "too_much"}


class Unpacked(msgspec.Struct, frozen=True):
    """A backup that has been checked, and waits for a yes that gives its ticket."""

    about: About
    ticket: str


def unpack_backup(
    file: Path, config: Config, config_file: Path, progress: Progress = lambda _: None
) -> Unpacked:
    """Raises Problem for a cut, foreign or newer file."""
    with open_backup(file) as (archive, about), _laying_out(config.data_dir) as draft:
        data = draft / DATA
        if shutil.disk_usage(draft).free < 2 * sum(archive.sizes.values()) + KEPT_FREE:
            raise Problem("owner_backup.no_room")
        extract(archive, archive.sizes.keys() - {contents.ABOUT}, data, progress)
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
        (data / contents.CONFIG).unlink()
        _lay(draft, settings, "restored_partly" if about.lacks else "restored")
        waiting = Unpacked(about, secrets.token_hex(8))
        (draft / _WAITING).write_bytes(msgspec.json.encode(waiting))
    return waiting


def unpack_defaults(config: Config, config_file: Path, *, everything: bool) -> None:
    """For a reset. The network stays as it is, and so does the Wi-Fi on the cards."""
    kept = _machine_keys(config_file)
    if wifi := config.wifi:
        kept |= {"wifi.name": wifi.name, "wifi.password": wifi.password}
    if not everything:
        names = {"table_name": config.table.table_name, "cafe_name": config.table.cafe_name}
        kept |= {f"table.{key}": name for key, name in names.items() if name}
    with _laying_out(config.data_dir) as draft:
        _lay(draft, edited(template(), kept, config_file), "was_reset")
        if everything:
            (draft / DATA).mkdir()


def unpack_settings(file: Path, config: Config, config_file: Path) -> None:
    """To undo a reset of the settings alone."""
    with _laying_out(config.data_dir) as draft:
        _lay(draft, edited(moved_text(file), _machine_keys(config_file), config_file), "restored")


def moved_text(file: Path) -> str:
    """Of a settings file that was set aside, where its relative paths lead nowhere."""
    try:
        read_config(file)
    except BadInput:
        return mending(file).text
    return read_text(file)


def unpacked(folder: Path) -> Unpacked | None:
    with suppress(OSError, msgspec.MsgspecError):
        return msgspec.json.decode((folder / UNPACKED / _WAITING).read_bytes(), type=Unpacked)
    return None


def discard(folder: Path) -> None:
    with suppress(OSError):  # first, so that half of a folder never passes for a whole one
        (folder / UNPACKED / _WAITING).unlink()
    for name in (f"{UNPACKED}.new", UNPACKED):
        shutil.rmtree(folder / name, ignore_errors=True)


@contextmanager
def open_backup(file: Path) -> Iterator[tuple[Zip, About]]:
    """Raises Problem for a cut, foreign or newer file, also while it is being read."""
    most = contents.LARGEST_BACKUP
    try:
        with open_zip(file, contents.ABOUT, most_bytes=most, most_files=contents.MOST_FILES) as zip:
            about = _about(zip)
            if not _are_a_backups(set(zip.sizes)):
                raise BadZip("foreign")
            yield zip, about
    except BadZip as bad:
        raise Problem(f"owner_backup.{_BAD_ZIPS[bad.code]}", megabytes=most >> 20) from None


def extract(
    archive: Zip, names: Iterable[str], into: Path, progress: Progress = lambda _: None
) -> None:
    done, total = 0, max(sum(archive.sizes.values()), 1)
    for name in names:
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        with (into / name).open("wb") as out:
            out.writelines(archive.blocks(name))
        done += archive.sizes[name]
        progress(done / total)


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


def _lay(draft: Path, settings: str, news: str) -> None:
    (draft / contents.CONFIG).write_bytes(settings.encode())
    (draft / NEWS).write_text(news, "ascii")


def _about(archive: Zip) -> About:
    try:
        text = archive.read(contents.ABOUT, 64 * 1024)
        keys = dict(parse_json(text).entries())
        keys["kind"].choice([contents.KIND])
        if keys["format"].integer(1) > contents.FORMAT:
            raise Problem("owner_backup.newer")
        return msgspec.json.decode(text, type=About)
    except (KeyError, BadInput, msgspec.MsgspecError):
        raise Problem("owner_backup.foreign") from None


def _are_a_backups(names: set[str]) -> bool:
    folders = {str(above) for name in names for above in PurePosixPath(name).parents}
    allowed = tuple(f"{folder}/" for folder in (*contents.OWN_FOLDERS, contents.PACK))
    return (
        names >= {contents.CONFIG, contents.LEAGUE}
        and not names & folders
        and all(name in contents.SINGLE_FILES or name.startswith(allowed) for name in names)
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
    file, changes = data / contents.CONFIG, _machine_keys(config_file)
    if (data / contents.PACK).exists():
        changes["voice.pack"] = folder / contents.PACK
    if (data / contents.PROFILE).exists():
        load_profile(data / contents.PROFILE)
        changes["profile"] = folder / contents.PROFILE
    elif read_config(file).profile not in BUILT_IN:
        changes["profile"] = None  # a pack may come back on its stick, but this would stop a start
    return edited(read_text(file), changes, config_file)


def _machine_keys(config_file: Path) -> dict[str, object]:
    """As this machine's file has them, whatever the flags say."""
    default, own = Config(), config_in(mending(config_file).text, config_file)
    values = {key: getattr(own, key) for key in _MACHINE_KEYS}
    return {key: None if value == getattr(default, key) else value for key, value in values.items()}
