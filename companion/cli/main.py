"""`secret-army`. Only the chosen command is imported, so that each starts quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from companion.reading import BadInput
from companion.table import StorageError

from .failure import Failure
from .printing.terminal import harmless

COMMANDS = {
    "serve": "run the box",
    "demo": "let bots play a whole game against the real server",
    "replay": "tell a game from its sheet",
    "selftest": "check the speaker, buttons, pads, lamps, network and storage",
    "voice": "record, check, install and render the narrator's voice",
    "league": "print the standings",
    "import": "add finished game sheets to the league",
    "export": "write every finished game as a sheet",
    "backup": "write the league, settings, cards and recordings as one zip",
    "restore": "put a backup in the place of this box's data, which is kept",
    "config": "print the settings, with their defaults",
}
_MODULES = {"import": "import_sheets"}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A service or a bare shell may have no locale, and the output is Persian.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = _parser(words[0] if words else "").parse_args(words)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except (BadInput, StorageError, Failure) as error:
        print(f"secret-army: {harmless(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="secret-army", description="A table companion for the café game Secret Army."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in [chosen] if chosen in COMMANDS else COMMANDS:
        purpose = COMMANDS[name]
        command = commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")
        if name == chosen:
            module = import_module(f"{__package__}.{_MODULES.get(name, name)}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
