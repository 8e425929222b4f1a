"""`secret-army restore FILE [--yes]`."""

import argparse
import os
import sys
from contextlib import ExitStack
from pathlib import Path

from companion.admin import backups
from companion.admin.backup_reminder import note_backup
from companion.admin.config import config_file
from companion.admin.messages import Problem
from companion.admin.today import today_in
from companion.store.folder import LONGEST_WAIT, claim, make_folder
from companion.store.upkeep_lock import held_for_upkeep

from .config import add_config_arguments, salvaged_config
from .failure import Failure
from .printing.terminal import harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a zip that `backup` wrote")
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    add_config_arguments(parser)


def run(args: argparse.Namespace) -> int:
    config, settings = salvaged_config(args), config_file(vars(args))
    folder = config.data_dir
    if not (args.file.is_file() and os.access(args.file, os.R_OK)):
        raise Failure(f"{args.file}: no such file can be read")
    make_folder(folder)
    with ExitStack() as locks:
        locks.callback(os.close, claim(folder))  # a running box is restored from its /owner page
        locks.enter_context(held_for_upkeep(folder, LONGEST_WAIT))
        locks.callback(backups.discard, folder)
        try:
            about = backups.unpack_backup(args.file, config, settings).about
            _describe(about)
            if not (args.yes or _agrees(folder)):
                raise Failure("nothing was changed; answer yes, or give --yes")
            kept = backups.commit(config, settings, today_in(folder))
        except Problem as problem:
            raise Failure(f"{args.file}: {problem}") from None
    note_backup(folder, about.made, whole=not about.lacks)
    backups.finish_restore(folder, settings)
    print(f"Restored. What it replaced is in {kept}.")
    return 0


def _describe(about: backups.About) -> None:
    table = f' of "{harmless(about.table_name)}"' if about.table_name else ""
    print(f"A backup{table}, made on {about.made}. Games: {about.games}.")
    for lack in about.lacks:
        print(harmless(lack.message().text("en")))


def _agrees(folder: Path) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print(
        f"Replace the league, settings, cards and recordings in {folder}? [y/N] ",
        end="",
        flush=True,
    )
    return sys.stdin.readline().strip().casefold() in ("y", "yes", "بله")
