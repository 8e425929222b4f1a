"""`secret-army backup FILE`."""

import argparse
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.admin.backup_reminder import note_backup
from companion.admin.backups import write_backup
from companion.admin.config import config_file
from companion.admin.today import today_in
from companion.league import holds_data
from companion.store.folder import plain_errors, sync

from .config import add_config_arguments, salvaged_config
from .failure import Failure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the zip to write")
    add_config_arguments(parser)


def run(args: argparse.Namespace) -> int:
    config = salvaged_config(args)
    today = today_in(config.data_dir)
    if not holds_data(config.data_dir):
        raise Failure(f"{config.data_dir} holds no box's data; is --data-dir right?")
    if args.file.is_dir() or not args.file.absolute().parent.is_dir():
        raise Failure(f"{args.file}: give the name of a file, in a folder that exists")
    if args.file.is_file() and args.file.stat().st_size and not zipfile.is_zipfile(args.file):
        raise Failure(f"{args.file} is there already and is no backup; give another name")
    file: Path = args.file
    beside = file.absolute().parent
    with plain_errors(beside), TemporaryDirectory(prefix="backup-", dir=beside) as scratch:
        made = Path(scratch, file.name)
        about = write_backup(config, config_file(vars(args)), made, today)
        if about.lacks and file.exists() and file.stat().st_size:  # which may have what this lacks
            file = file.with_stem(f"{file.stem}-partial")
        made.replace(file)
        sync(beside)
    note_backup(config.data_dir, today, whole=not about.lacks)
    print(f"Wrote {file}. Games: {about.games}. Recordings: {about.recordings}.")
    if about.lacks:
        raise Failure(" ".join(lack.message().text("en") for lack in about.lacks))
    return 0
