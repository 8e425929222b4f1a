"""`secret-army league`: the standings, to read, for a program, or for a spreadsheet."""

import argparse
import json
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from msgspec import to_builtins

from companion.editions import CLASSIC, EDITIONS
from companion.league import (
    RATING_GAMES,
    Month,
    Reader,
    Scope,
    figure_text,
    holds_data,
    open_league,
    write_csv,
)
from companion.reading import BadInput, digits, fill
from companion.rules import Side
from companion.store.dates import day_text
from companion.table import LANGUAGES

from .config import add_config_arguments, load_config

RECENT_GAMES = 5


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
        print(json.dumps(to_builtins(league.records(scope) if league else []), ensure_ascii=False))
    elif args.csv:
        write_csv(league.records(scope) if league else [], sys.stdout)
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
        for row in balance:
            chosen = ({} if row.edition == CLASSIC.key else {"edition": row.edition}) | row.rules
            settings = ", ".join(f"{key} = {json.dumps(value)}" for key, value in chosen.items())
            shown = digits(self._lang, settings) or self.say("standard")
            yield "  " + self.say("sides", players=row.players, rules=shown, **row.wins)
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
            tally, sides = row.tally, [record.sides[side] for side in Side]
            figures = [figure_text(self._lang, value, 2) for value in (row.rating, row.average)]
            cells = [row.place or "-", row.points, *figures, tally.games, tally.wins]
            cells += [f"{side.wins}/{side.games}" for side in sides]
            cells += [f"{tally.shots_found}/{tally.shots}", f"{tally.votes_found}/{tally.votes}"]
            lines.append(([digits(self._lang, cell) for cell in cells], row.name))
        widths = [max(len(cells[column]) for cells, _ in lines) for column in range(len(headings))]
        for texts, name in lines:
            yield "  ".join([*map(str.rjust, texts, widths), name])
        yield self.say("key", games=reader.points.minimum_games, n=RATING_GAMES)
