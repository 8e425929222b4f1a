"""A game as it is written down: the deal and the moves."""

import json
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from .codec import write_move
from .engine import new_game, play
from .game import Edition, Game, Move
from .house import HouseRules
from .moves import IllegalMove
from .roles import RoleKey

SHEET_FORMAT = 2  # the newest that this version reads


class Undo(Struct, frozen=True):
    """A move taken back after its result was heard, when `after` moves were left on the sheet."""

    after: int
    move: str


class Substitution(Struct, frozen=True):
    """The player named `was` held this seat until `after` moves had been made."""

    seat: int
    after: int
    was: str


class Sanction(Struct, frozen=True):
    """Given to this seat when `after` moves had been made."""

    after: int
    seat: int
    holder: int = 0  # the seat's substitutions by then, which `after` alone may not tell


class Granted(Struct, frozen=True):
    """A challenge that this seat was given in the turn of seat `by`, after `after` moves."""

    after: int
    seat: int
    by: int


class Farewell(Struct, frozen=True):
    """The last words of this seat, which left at move number `after`."""

    after: int
    seat: int


class Hunch(Struct, frozen=True):
    """After `after` moves this seat, which was out, took seat `about` for this role."""

    after: int
    seat: int
    about: int
    role: RoleKey | None = None  # None takes the mark back


class Sheet(Struct, frozen=True):
    """Each field is written under its own name."""

    edition: Edition
    roles: tuple[RoleKey, ...]
    moves: tuple[Move, ...] = ()
    rules: HouseRules = field(default_factory=HouseRules)
    names: tuple[str, ...] = ()  # in seat order, "" where there is none; each seat's last holder
    undone: tuple[Undo, ...] = ()
    bots: bool = False
    played: str | None = None  # ISO 8601, by a clock that may have been wrong
    substitutions: tuple[Substitution, ...] = ()
    warnings: tuple[Sanction, ...] = ()
    lost_speeches: tuple[Sanction, ...] = ()
    table: str = ""  # the name of the box that it was played on
    friendly: bool = False
    void: bool = False
    best: int | None = None  # the seat of the moderator's best player
    chairs: tuple[int, ...] = ()  # the number that each seat was called by, if chairs were empty
    first_played: str | None = None  # `played` before it was corrected, which other boxes know
    trial: bool = False  # one person could press every seat's pad
    challenges: tuple[Granted, ...] = ()
    last_words: tuple[Farewell, ...] = ()
    hunches: tuple[Hunch, ...] = ()  # in the order that they were made

    def chair(self, seat: int) -> int:
        """The number that the table knew this seat of the sheet by."""
        return self.chairs[seat - 1] if self.chairs else seat

    def place(self, chair: int) -> int:
        """The seat of the sheet that sat on this chair."""
        return self.chairs.index(chair) + 1 if self.chairs else chair

    def sanction(self, chair: int) -> Sanction:
        """One that is given now, to whoever sits on this chair."""
        seat = self.place(chair)
        return Sanction(len(self.moves), seat, sum(s.seat == seat for s in self.substitutions))

    def holders(self, after: int) -> tuple[str, ...]:
        """Who sat in each seat for the move that followed the first `after`."""
        names = list(self.names or [""] * len(self.roles))
        for change in sorted(self.substitutions, key=lambda change: change.after)[::-1]:
            if after < change.after:
                names[change.seat - 1] = change.was
        return tuple(names)


def replay(sheet: Sheet) -> list[Game]:
    """The game at the deal and after each move. An IllegalMove carries its move's number."""
    games = [new_game(sheet.edition, sheet.roles, sheet.rules)]
    for number, move in enumerate(sheet.moves, 1):
        try:
            games.append(play(games[-1], move))
        except IllegalMove as illegal:
            illegal.number = number
            raise
    return games


def write_sheet(sheet: Sheet) -> dict[str, Any]:
    """The sheet as JSON values, without the optional keys that say nothing."""
    optional = {
        "edition": sheet.edition.sheet_format > 1 and sheet.edition.key,  # format 1 has only one
        "rules": sheet.rules.departures(),
        "names": list(sheet.names) if any(sheet.names) else None,
        "chairs": list(sheet.chairs),
        "played": sheet.played,
        "first_played": sheet.first_played,
        "bots": sheet.bots,
        "trial": sheet.trial,
        "undone": list(map(asdict, sheet.undone)),
        "substitutions": list(map(asdict, sheet.substitutions)),
        "warnings": list(map(_write_sanction, sheet.warnings)),
        "lost_speeches": list(map(_write_sanction, sheet.lost_speeches)),
        "challenges": list(map(asdict, sheet.challenges)),
        "last_words": list(map(asdict, sheet.last_words)),
        "hunches": [{k: v for k, v in asdict(it).items() if v is not None} for it in sheet.hunches],
        "table": sheet.table,
        "friendly": sheet.friendly,
        "void": sheet.void,
        "best": sheet.best,
    }
    return {
        "format": sheet.edition.sheet_format,
        **{key: value for key, value in optional.items() if value},
        "roles": list(sheet.roles),
        "moves": [write_move(move) for move in sheet.moves],
    }


def _write_sanction(given: Sanction) -> dict[str, int]:
    return {key: value for key, value in asdict(given).items() if value or key != "holder"}


def sheet_text(sheet: Sheet) -> str:
    """The file's text, one move a line."""
    written = write_sheet(sheet)
    moves = ",".join(f"\n  {json.dumps(move)}" for move in written.pop("moves"))
    keys = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in written.items()]
    return "{" + ",\n ".join([*keys, f'"moves": [{moves}]']) + "}\n"


def summary(game: Game) -> dict[str, Any]:
    """The whole state, secrets included, as `replay --json` prints it."""
    return {
        "winner": game.outcome and game.outcome.winner,
        "ending": game.outcome and game.outcome.ending,
        "round": game.round,
        "next": None if game.outcome else game.turn or game.phase,
        "owner_guns": game.owner_guns,
        "announced": [sorted(told.identities) for told in game.announced],
        "seats": [
            {
                "seat": player.seat,
                "role": player.role,
                "side": player.side,
                "in": player.in_game,
                "armed": player.armed,
                "vest": player.vest,
            }
            for player in game.players
        ],
    }
