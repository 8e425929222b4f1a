"""`secret-army import`: add finished games to the league, as from a second table's box."""

import argparse
import sys
from datetime import date
from pathlib import Path

from companion.admin.today import today_in
from companion.league import (
    ALL_TIME,
    Choices,
    Effect,
    Entry,
    ImportReport,
    League,
    Newcomer,
    Uncounted,
    holds_data,
    open_league,
    read_archive,
    read_entry,
)
from companion.reading import BadInput
from companion.table import name_key

from .config import add_config_arguments, load_config
from .failure import Failure
from .printing.terminal import harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_arguments(parser)
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument(
        "files",
        nargs="*",
        default=[],
        type=Path,
        metavar="FILE",
        help="a finished game's sheet, or the .zip of a box's games",
    )
    task.add_argument("--list", action="store_true", help="list the imports that can be undone")
    task.add_argument("--undo", type=int, metavar="N", help="take import N out of the league")
    parser.add_argument(
        "--namesake",
        action="append",
        default=[],
        metavar="NAME",
        help="this name in the files is not the regular of that name",
    )


def run(args: argparse.Namespace) -> int:
    data_dir = load_config(args).data_dir
    if args.files:
        return _add(data_dir, args.files, args.namesake)
    imports = open_league(data_dir).imports() if holds_data(data_dir) else []
    if args.list:
        for past in imports:
            counts = f"{past.games} added, {past.corrections} corrected"
            print(
                harmless(
                    ", ".join([f"{past.number}: {past.day or 'no date'}", counts, *past.tables])
                )
            )
        return 0
    if not (undone := next((past for past in imports if past.number == args.undo), None)):
        raise Failure(f"{data_dir} has no import {args.undo}; see `secret-army import --list`")
    open_league(data_dir).undo_import(undone.number)
    kept = undone.in_closed_seasons
    _print_counts(
        f"{undone.games - kept} taken out",
        {"as they were before": undone.corrections, "kept by a closed season": kept},
    )
    return 0


def _add(data_dir: Path, files: list[Path], namesakes: list[str]) -> int:
    archives, sheets, uncounted, bad = [], [], 0, 0
    for path in files:
        try:
            if path.suffix.lower() == ".zip":
                archives.append(read_archive(path))
            else:
                sheets.append(read_entry(path))
        except Uncounted as why:
            uncounted += 1
            _warn(f"{path}: not counted: {why}")
        except BadInput as fault:
            bad += 1
            _warn(str(fault))
    batches = [entries for entries in (*archives, sheets) if entries]
    if batches and not holds_data(data_dir):
        _warn(f"{data_dir} held no league, so a new one was begun there")
    reports = [_import(open_league(data_dir), entries, namesakes) for entries in batches]
    taken = [d for report in reports for d in report.differences if d.taken]
    voided = {d.game for d in taken if d.fact == "void" and d.theirs}
    _print_counts(
        f"{sum(report.count(Effect.ADDED) for report in reports)} added",
        {
            "already in the league": sum(report.count(Effect.KNOWN) for report in reports),
            "of them now void": len(voided),
            "of them corrected": len({d.game for d in taken} - voided),
            "not counted": uncounted,
            "bad": bad,
        },
    )
    return 1 if bad else 0


def _import(league: League, entries: list[Entry], namesakes: list[str]) -> ImportReport:
    today, attended = _today(league), bool(sys.stdin and sys.stdin.isatty())
    asked = league.preview(entries, today).newcomers if attended or namesakes else []
    apart = set(map(name_key, namesakes))
    answers = {one.key: "" for one in asked if name_key(one.name) in apart}
    if attended:
        answers |= _ask([one for one in asked if one.regulars and one.key not in answers])
    report = league.add(entries, Choices(answers), today)

    unasked = [one for one in report.newcomers if one.same_name and one.key not in answers]
    if joined := [one.name for one in unasked if one.presumed]:
        _warn(f"taken for the regulars of these names (see --namesake): {', '.join(joined)}")
    for one in unasked:
        if not one.presumed:
            _warn(f"{one.name} may not be {one.regulars[0]}, and is here {one.taken_for.name}")
    for difference in report.differences:
        if not difference.taken:
            ours, theirs = (_said(value) for value in (difference.ours, difference.theirs))
            _warn(f"game {difference.game}: {difference.fact} stays {ours}; the file has {theirs}")
    if report.future_dates:
        _warn(f"{report.future_dates} dated after today, {today}, and so added with no date")
    if report.number:
        _warn(f"to undo this: secret-army import --undo {report.number}")
    return report


def _today(league: League) -> date | None:
    """None if this machine's clock is behind what the box knows, as a Pi's is after a day off."""
    today = today_in(league.folder)
    later = league.read(ALL_TIME, lambda reader: reader.games_after(today))
    return None if date.today() < today or any(game.played_here for game in later) else today


def _ask(newcomers: list[Newcomer]) -> dict[str, str]:
    answers: dict[str, str] = {}
    for one in newcomers:
        where = f" of {one.table}" if one.table else ""
        for regular in one.regulars:
            answer = _answer(f"Is {one.name}{where} this league's {regular}?")
            if answer == "a":
                return answers
            answers[one.key] = regular if answer == "y" else ""
            if answer == "y":
                break
    return answers


def _answer(question: str) -> str:
    while True:
        print(harmless(f"{question} [y/n, or a: take all the rest by name] "), end="", flush=True)
        if not (line := sys.stdin.readline()):
            raise Failure("no answer was given, so these games were not added")
        if (answer := line.strip().casefold()[:1]) in ("y", "n", "a"):
            return answer


def _said(value: object) -> object:
    return "unset" if value is None else value


def _print_counts(first: str, others: dict[str, int]) -> None:
    print(", ".join([first, *(f"{count} {what}" for what, count in others.items() if count)]))


def _warn(message: str) -> None:
    print(harmless(f"secret-army: {message}"), file=sys.stderr)
