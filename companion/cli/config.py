"""`secret-army config`, and the flags by which every command finds its settings."""

import argparse
import sys
from pathlib import Path

from companion.admin.config import SYSTEM_FILE, Config, apply_flags, config_file, config_with_flags
from companion.admin.config_file import config_in
from companion.admin.config_mending import mending
from companion.admin.config_template import config_text, template
from companion.admin.wifi_typing import likely_meant, slips
from companion.devices.profile import load_profile
from companion.reading import BadInput
from companion.store.upkeep_lock import restore_is_pending

__all__ = [
    "Config",
    "add_arguments",
    "add_config_arguments",
    "load_config",
    "run",
    "salvaged_config",
]

_SLIPS = {
    "space": "a space at one end",
    "digits": "Persian digits",
    "unseen": "a character that cannot be seen",
}


def add_config_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config",
        type=Path,
        metavar="F",
        help=f"the settings file (default: {SYSTEM_FILE}, if it exists)",
    )
    parser.add_argument(
        "--data-dir", type=Path, metavar="D", help="where games and voice clips are kept"
    )


def load_config(args: argparse.Namespace) -> Config:
    """Raises BadInput."""
    salvaged_config(args)
    return config_with_flags(vars(args))


def salvaged_config(args: argparse.Namespace) -> Config:
    """Without the lines that have mistakes.

    First it finishes a restore that was cut off, so that no command uses what that replaces.
    """
    flags, path = vars(args), config_file(vars(args))
    try:
        config = config_with_flags(flags)
    except BadInput:
        if not path.exists():  # a mistyped --config
            raise
        config = apply_flags(config_in(mending(path).text, path), flags)
    if not restore_is_pending(config.data_dir):
        return config
    from companion.admin.backups import finish_restore  # it loads Flask, for the owner's words

    finish_restore(config.data_dir, path)
    return salvaged_config(args)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_arguments(parser)
    parser.add_argument(
        "--template", action="store_true", help="print a commented settings file to start from"
    )


def run(args: argparse.Namespace) -> int:
    if args.template:
        print(template(), end="")
        return 0
    config = load_config(args)
    load_profile(config.profile)  # a bad one would stop the next start
    print(config_text(config), end="")
    for part, slip in slips(config.wifi, likely_meant(config.wifi)) if config.wifi else ():
        print(f"wifi.{part} has {_SLIPS[slip]}. Is the router's the same?", file=sys.stderr)
    return 0
