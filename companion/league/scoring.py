"""What one finished game adds to the league, and how to know the game again."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct, structs
from msgspec.structs import replace

from companion.rules import (
    Call,
    Expel,
    Move,
    Outcome,
    Sheet,
    Shoot,
    Talk,
    Vote,
    replay,
    sheet_text,
    write_sheet,
)
from companion.store import pack
from companion.table import name_key

from .amendments import Fact, implied_stamps

NO_SIDE = "none"
Uid = Annotated[str, Meta(min_length=1, max_length=32)]

_PLAY_KEYS = ("format", "edition", "rules", "roles", "moves")


class Uncounted(Exception):
    """A sound sheet that has no place in the league. The message says why."""


class Conduct(Struct, frozen=True):
    """What a player did while the seat was theirs."""

    warnings: int = 0
    expulsions: int = 0
    shots: int = 0
    shots_found: int = 0
    votes: int = 0
    votes_found: int = 0


class Score(Struct, frozen=True):
    name: str
    seat: int
    holder: int  # 0 for the seat's first player, 1 for the first substitute
    finished: bool  # whether the seat was theirs at the end
    role: str
    side: str
    won: bool
    conduct: Conduct


class Provenance(Struct, frozen=True):
    """What a games file says of a game, besides its sheet."""

    box: Uid  # the one that wrote the file
    game: Uid
    played_there: bool
    players: tuple[tuple[int, int, Uid], ...]  # a seat, which of its holders, and who that is
    stamps: dict[Fact, frozenset[Uid]]


class Identity(Struct, frozen=True):
    """A player as another box knows them. A plain sheet has only a table's name and theirs."""

    source: str
    key: str
    certain: bool


class Entry(Struct, frozen=True):
    sheet: bytes  # packed, and without the names: those are kept once, with the players
    names: tuple[str, ...]
    played: str | None
    first_played: str | None
    rules: str
    edition: str
    table: str
    friendly: bool
    void: bool
    best: int | None
    outcome: Outcome
    scores: tuple[Score, ...]
    digest: bytes
    provenance: Provenance | None = None

    @property
    def played_at_sender(self) -> bool:
        return bool(self.provenance and self.provenance.played_there)

    def identities(self) -> dict[Score, Identity]:
        """Of everyone who has a name."""
        box, seated = (told.box, told.players) if (told := self.provenance) else ("", ())
        uids = {(seat, holder): uid for seat, holder, uid in seated}
        return {
            score: Identity(f"box {box}", uid, certain=True)
            if (uid := uids.get((score.seat, score.holder)))
            else Identity(table_source(self.table), key, certain=False)
            for score in self.scores
            if (key := name_key(score.name))
        }

    def stamps(self, fact: Fact) -> frozenset[str]:
        """The corrections of this fact that its box has seen."""
        if fact == "played" and not self.played:
            return frozenset()
        if self.provenance and fact in self.provenance.stamps:
            return self.provenance.stamps[fact]
        earlier = [self.first_played] if fact == "played" else []
        return implied_stamps(fact, getattr(self, fact), *earlier)


def table_source(table: str) -> str:
    return f"table {table}"


def entry_for(sheet: Sheet) -> Entry:
    games = replay(sheet)
    if sheet.bots:
        raise Uncounted("bots played in it")
    if sheet.trial:
        raise Uncounted("it was a trial")
    if not (outcome := games[-1].outcome):
        raise Uncounted("the game is not finished")
    done: dict[tuple[int, int], Counter[str]] = {}

    def count(seat: int, number: int, what: str, times: int = 1, at_least: int = 0) -> None:
        holder = sum(gone.seat == seat and gone.after < number for gone in sheet.substitutions)
        done.setdefault((seat, max(holder, at_least)), Counter())[what] += times

    for number, (move, game) in enumerate(zip(sheet.moves, games, strict=False), 1):
        if isinstance(move, Expel):
            count(move.seat, number, "expulsions")
        for what, seat, target in _aims(move):
            if side := game.player(seat).side:  # without a side, there is no other side to find
                count(seat, number, what)
                count(seat, number, f"{what}_found", game.player(target).side is side.other)
    for warning in sheet.warnings:
        count(warning.seat, warning.after, "warnings", at_least=warning.holder)

    names, scores = sheet.names or ("",) * len(sheet.roles), []
    for player, last in zip(games[-1].players, names, strict=True):
        earlier = [gone.was for gone in sheet.substitutions if gone.seat == player.seat]
        result = (player.role, player.side or NO_SIDE, player.side is outcome.winner)
        for holder, name in enumerate([*earlier, last]):
            conduct = Conduct(**done.get((player.seat, holder), Counter()))
            scores.append(
                Score(name, player.seat, holder, holder == len(earlier), *result, conduct)
            )
    unnamed = tuple(structs.replace(gone, was="") for gone in sheet.substitutions)
    return Entry(
        sheet=pack(sheet_text(replace(sheet, names=(), substitutions=unnamed))),
        names=names,
        played=sheet.played,
        first_played=sheet.first_played,
        rules=json.dumps(sheet.rules.departures(), sort_keys=True),
        edition=sheet.edition.key,
        table=sheet.table,
        friendly=sheet.friendly,
        void=sheet.void,
        best=sheet.best,
        outcome=outcome,
        scores=tuple(scores),
        digest=digest_of(sheet),
    )


def mark_by_names(digest: bytes, names: Iterable[str]) -> bytes:
    return _hash([digest.hex(), "names", *map(name_key, names)])


def mark_by_uid(digest: bytes, uid: str) -> bytes:
    return _hash([digest.hex(), "uid", uid])


def mark_by_date(digest: bytes, played: str) -> bytes:
    return _hash([digest.hex(), "played", played])


def digest_of(sheet: Sheet) -> bytes:
    """Of the deal, the rules and the moves, however they were written down."""
    written = write_sheet(replace(sheet, moves=tuple(map(_canonical, sheet.moves))))
    return _hash({key: written[key] for key in _PLAY_KEYS if key in written})


def _aims(move: Move) -> list[tuple[str, int, int]]:
    if isinstance(move, Vote):
        return [("votes", voter, candidate) for candidate, voters in move.yes for voter in voters]
    return [("shots", move.seat, move.target)] if isinstance(move, Shoot) else []


def _canonical(move: Move) -> Move:
    if isinstance(move, Vote):
        return Vote(tuple((seat, tuple(sorted(yes))) for seat, yes in move.yes if yes))
    if isinstance(move, Call):
        return Call()
    return structs.replace(move, claim=None) if isinstance(move, Talk) else move


def _hash(value: object) -> bytes:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).digest()[:16]
