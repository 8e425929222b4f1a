"""`secret-army replay`: a game from its sheet, as a story, as JSON, as heard, or as odds."""

import argparse
import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from companion.editions import odds_from
from companion.reading import BadInput, read_json
from companion.rules import Sheet, evidence_by_move, replay, summary
from companion.store.sheets import BadMove, read_game, read_sheet
from companion.table import LANGUAGES

from .failure import Failure
from .printing.terminal import harmless

FILES_A_CORE = 250  # fewer do not repay starting a process


def add_arguments(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    form.add_argument("--narrate", action="store_true", help="print what the table would hear")
    form.add_argument("--odds", action="store_true", help="print one seat's odds after each move")
    parser.add_argument("--seat", type=int, metavar="N", help="whose odds, counted as in the sheet")
    parser.add_argument("--lang", choices=LANGUAGES, help="default: en, or fa with --narrate")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a game sheet")


def run(args: argparse.Namespace) -> int:
    if args.odds != (args.seat is not None):
        raise Failure("--odds and --seat N go together")
    if args.odds:
        return _print_odds(args.files, args.seat)
    if not args.json:
        sound = [_print_story(path, args) for path in args.files]
        return 0 if all(sound) else 1
    status = 0
    for state in _states(args.files):
        print(json.dumps(state))
        status |= "error" in state
    return status


def _print_odds(files: list[Path], seat: int) -> int:
    path, *more = files
    if more:
        raise Failure("--odds takes one file")
    try:
        sheet = read_sheet(path)
    except BadInput as bad:
        raise Failure(harmless(str(bad))) from None
    games = replay(sheet)
    if seat not in games[0].seats:
        raise Failure(f"there is no seat {seat}: this game's seats are 1 to {len(sheet.roles)}")
    dealt, *later = evidence_by_move(games, sheet.moves, seat)
    odds = odds_from(dealt)
    for number, evidence in enumerate(later, 1):
        odds = odds.after(evidence)
        print(json.dumps({"move": number, "roles": [odds.roles(each) for each in evidence.seats]}))
    return 0


def _states(files: list[Path]) -> Iterator[dict[str, Any]]:
    cores = min(os.cpu_count() or 1, len(files) // FILES_A_CORE)
    pool = None
    if cores > 1:
        from multiprocessing import Pool

        with suppress(OSError):  # some containers have no semaphores
            # Ctrl-C reaches the workers too, and only this process should answer it.
            pool = Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    with pool or nullcontext():
        yield from pool.imap(_state, files, chunksize=50) if pool else map(_state, files)


def _state(path: Path) -> dict[str, Any]:
    try:
        return summary(read_game(read_json(path))[1])
    except BadInput as bad:
        number = bad.number if isinstance(bad, BadMove) else None
        return {"error": {"move": number, "message": str(bad)}}


def _print_story(path: Path, args: argparse.Namespace) -> bool:
    try:
        lines = _tell(read_sheet(path), args)
    except BadInput as bad:
        print(f"secret-army: {harmless(str(bad))}", file=sys.stderr)
        return False
    if len(args.files) > 1:
        lines = [f"== {path} ==", *lines, ""]
    print("\n".join(map(harmless, lines)), flush=True)
    return True


def _tell(sheet: Sheet, args: argparse.Namespace) -> list[str]:
    if not args.narrate:
        from .printing.story_text import story_lines  # brings in the server's words

        return story_lines(sheet, args.lang or "en")
    from .printing.narrate import narrate  # brings in the voice

    return narrate(sheet, args.lang or "fa")
