"""`secret-army league`: the standings, to read, for a program, or for a spreadsheet."""

import argparse
import csv
import json
import sys
import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from companion.editions import CLASSIC, EDITIONS, Role
from companion.league import SIDE_KEYS, Month, Reader, Record, Scope, holds_data, open_league
from companion.reading import BadInput, digits, fill
from companion.rules import Side
from companion.store.dates import day_text
from companion.table import LANGUAGES

from .config import add_config_arguments, load_config

RECENT_GAMES = 5

_COUNTS = ("games", "wins")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_arguments(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print a JSON list of players")
    form.add_argument("--csv", action="store_true", help="print CSV that opens in Excel")
    parser.add_argument("--month", metavar="M", help="one month, such as 1405-10 or 2026-12")
    parser.add_argument("--edition", choices=EDITIONS, help="one edition's games alone")
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="of the readable table")


def run(args: argparse.Namespace) -> int:
    data_dir = load_config(args).data_dir
    scope = Scope(month=_read_month(args.month), edition=args.edition)
    # A mistyped folder is named, and not made.
    league = open_league(data_dir) if holds_data(data_dir) else None
    if not league:
        print(f"secret-army: no games are kept in {data_dir}", file=sys.stderr)
    if args.json:
        print(json.dumps(league.records(scope) if league else [], ensure_ascii=False))
    elif args.csv:
        _print_csv(league.records(scope) if league else [])
    else:
        report = _Report(args.lang)
        lines = league.read(scope, lambda reader: list(report.lines(reader))) if league else []
        heading = [scope.month.text(args.lang)] if scope.month else []
        print(*heading, *(lines or [report.say("empty")]), sep="\n")
    return 0


def _read_month(text: str | None) -> Month | None:
    try:
        return None if text is None else Month.read(text)
    except ValueError:
        raise BadInput("--month", "", "expected a month such as 1405-10 or 2026-12") from None


def _print_csv(rows: list[Record]) -> None:
    sys.stdout.write("\ufeff")  # without it, Excel does not read UTF-8
    # New columns come last, so that a spreadsheet that counts its columns keeps working.
    columns = [*_COUNTS, "shots", "shots_found", "votes", "votes_found"]
    columns += [f"side_{side}_{count}" for side in SIDE_KEYS for count in _COUNTS]
    first = [role for role in Role if role in CLASSIC.cast]
    columns += [f"role_{role}_{count}" for role in first for count in _COUNTS]
    columns += ["points"]
    columns += [f"role_{role}_{count}" for role in Role if role not in first for count in _COUNTS]
    plain, quoted = csv.writer(sys.stdout), csv.writer(sys.stdout, quoting=csv.QUOTE_NONNUMERIC)
    plain.writerow(["name", *columns])
    for row in rows:
        cells = dict(row) | {
            f"{kind}_{key}_{count}": number
            for kind, group in (("side", row["sides"]), ("role", row["roles"]))
            for key, part in group.items()
            for count, number in part.items()
        }
        writer = quoted if ";" in row["name"] else plain  # some Excels split cells at ";"
        writer.writerow([_as_text(row["name"]), *(cells[column] for column in columns)])


def _as_text(name: str) -> str:
    """A spreadsheet would run =1+1, and make a number or a date of 007 and 3/4."""
    plain = unicodedata.normalize("NFKC", name).lstrip("\u200c\u200d ")
    numeric = any(map(str.isdigit, plain)) and not any(map(str.isalpha, plain))
    return f"'{name}" if numeric or plain.startswith(("=", "+", "-", "@")) else name


class _Report:
    def __init__(self, lang: str) -> None:
        self._lang = lang
        phrases = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
        self._phrases: dict[str, str] = phrases[lang]

    def say(self, key: str, /, **values: object) -> str:
        return fill(self._phrases[key], self._lang, **values)

    def lines(self, reader: Reader) -> Iterator[str]:
        if not (balance := reader.balance()):
            return
        yield from self._table(reader)
        yield from ("", self.say("balance"))
        for edition, rules, players, wins in balance:
            chosen = ({} if edition == CLASSIC.key else {"edition": edition}) | rules
            settings = ", ".join(f"{key} = {json.dumps(value)}" for key, value in chosen.items())
            shown = settings or self.say("standard")
            yield "  " + self.say("sides", players=players, rules=shown, **wins)
        yield from ("", self.say("recent"))
        for game in reader.games(0, RECENT_GAMES):
            date = day_text(game.day, self._lang) if game.day else self.say("undated")
            line = self.say("game", number=game.number, date=date, side=self.say(game.winner))
            yield f"  {line}{self.say('uncounted') if game.void or game.friendly else ''}"

    def _table(self, reader: Reader) -> Iterator[str]:
        """Names come last, where neither their width nor their direction upsets the columns."""
        *headings, name_heading = self.say("columns").split("|")
        lines, standings = [(headings, name_heading)], reader.standings()
        for row, record in zip(standings, reader.records(standings), strict=True):
            tally, sides = row.tally, [record["sides"][side] for side in Side]
            cells = [row.place or "-", row.points, f"{row.average:.2f}", tally.games, tally.wins]
            cells += [f"{side['wins']}/{side['games']}" for side in sides]
            cells += [f"{tally.shots_found}/{tally.shots}", f"{tally.votes_found}/{tally.votes}"]
            lines.append(([digits(self._lang, cell) for cell in cells], row.name))
        widths = [max(len(cells[column]) for cells, _ in lines) for column in range(len(headings))]
        for texts, name in lines:
            yield "  ".join([*map(str.rjust, texts, widths), name])
        yield self.say("key", games=reader.points.minimum_games)
