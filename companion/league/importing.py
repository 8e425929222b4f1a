"""Adding other boxes' games, and undoing that. The caller holds the transaction."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from enum import Enum, auto
from sqlite3 import Connection

from msgspec import Struct, field
from msgspec.structs import replace

from companion.store.dates import believable_day

from . import amendments, games, players
from .amendments import FACTS, Fact, Value, comparable, implied_stamps
from .matching import Matching, Newcomer
from .scoring import Entry


class Effect(Enum):
    """What an imported sheet did to the league."""

    ADDED = auto()
    KNOWN = auto()


class Choices(Struct, frozen=True):
    """The answers to a preview."""

    same_as: dict[str, str] = field(default_factory=dict)  # a newcomer's key: a regular, or ""
    theirs: tuple[str, ...] = ()  # the keys of differences in which the other box is right


class Difference(Struct, frozen=True):
    """A fact of a game that both boxes have. A best player is given by name, if there is one."""

    game: int
    day: date | None
    fact: Fact
    ours: Value
    theirs: Value
    taken: bool

    @property
    def key(self) -> str:
        return f"{self.game}-{self.fact}"


class ImportReport(Struct, frozen=True):
    number: int | None  # by which it is undone; None if it changed nothing
    effects: list[Effect]  # one for each sheet
    tables: dict[str, int]  # the games added from each
    newcomers: list[Newcomer]
    recognised: dict[str, str]  # names, with that of the player whom each is known to be
    differences: list[Difference]
    future_dates: int  # added games that lost their date, since that day has not come
    own_file: bool

    def count(self, effect: Effect) -> int:
        return self.effects.count(effect)


class PastImport(Struct, frozen=True):
    number: int
    day: date | None
    tables: list[str]
    games: int
    corrections: int
    in_closed_seasons: int  # of its games, which an undo leaves


def add_entries(
    db: Connection, entries: Sequence[Entry], choices: Choices, today: date | None
) -> ImportReport:
    number = db.execute("INSERT INTO imports (day) VALUES (?)", (today and str(today),)).lastrowid
    assert number
    found = [(entry, games.find(db, entry)) for entry in entries]
    fresh = [entry for entry, known in found if not known]
    matching = Matching(db, fresh, [(entry, _surest(known)) for entry, known in found if known])
    newcomers = matching.settle(choices.same_as, number)

    effects, differences, tables, future_dates = [], list[Difference](), Counter[str](), 0
    for written, known in found:
        entry = _without_future_date(written, today)
        if not known and not entry.provenance:  # among plain sheets, one game may come twice
            known = games.find(db, entry)
        effects.append(Effect.KNOWN if known else Effect.ADDED)
        if not known:
            games.add(db, entry, matching.players_of(entry).get, import_id=number)
            tables[entry.table] += 1
            future_dates += entry is not written
        elif game := _surest(known):
            games.learn_uid(db, game, entry)
            differences += _compare(db, game, entry, choices, number)

    changed = tables or any(difference.taken for difference in differences)
    if not changed:
        db.execute("DELETE FROM imports WHERE id = ?", (number,))
    recognised = matching.recognised(newcomers)
    players.drop_unused(db, [newcomer.taken_for.id for newcomer in newcomers])
    (box,) = db.execute("SELECT box FROM league").fetchone()
    own = any(entry.provenance and entry.provenance.box == box for entry in entries)
    return ImportReport(
        number=number if changed else None,
        effects=effects,
        tables=dict(tables),
        newcomers=newcomers,
        recognised=recognised,
        differences=differences,
        future_dates=future_dates,
        own_file=own and not changed,
    )


def past_imports(db: Connection) -> list[PastImport]:
    """The latest first."""
    added = (
        "SELECT table_name, count(*), sum(id IN (SELECT game FROM season_games)) FROM games "
        "WHERE import_id = ? GROUP BY table_name ORDER BY max(id) DESC"
    )
    corrected = "SELECT count(DISTINCT game) FROM amendments WHERE import_id = ?"
    found = []
    for number, day in db.execute("SELECT id, day FROM imports ORDER BY id DESC").fetchall():
        rows = db.execute(added, (number,)).fetchall()
        past = PastImport(
            number=number,
            day=day and date.fromisoformat(day),
            tables=[table for table, _, _ in rows if table],
            games=sum(count for _, count, _ in rows),
            corrections=db.execute(corrected, (number,)).fetchone()[0],
            in_closed_seasons=sum(closed for _, _, closed in rows),
        )
        found += [past] if past.games or past.corrections else []
    return found


def undo_import(db: Connection, number: int) -> None:
    """Its games, corrections, new players and answers go. A closed season keeps its games."""
    query = "SELECT id FROM games WHERE import_id = ? AND id NOT IN (SELECT game FROM season_games)"
    added = [game for (game,) in db.execute(query, (number,))]
    seated = {player for game in added for player in games.entered_as(db, game).values()}
    games.remove(db, added)
    amendments.take_back(db, number)
    db.execute("UPDATE games SET import_id = NULL WHERE import_id = ?", (number,))
    db.execute("DELETE FROM spellings WHERE import_id = ?", (number,))
    db.execute("DELETE FROM imports WHERE id = ?", (number,))
    players.drop_unused(db, seated)


def _surest(known: list[int | None]) -> int | None:
    return next(filter(None, known), None)


def _without_future_date(entry: Entry, today: date | None) -> Entry:
    """The game is still known by that date, and takes it from a file once the day has come."""
    if today and (day := believable_day(entry.played)) and day > today:
        return replace(entry, played=None, first_played=entry.first_played or entry.played)
    return entry


def _compare(
    db: Connection, game: int, entry: Entry, choices: Choices, import_id: int
) -> Iterator[Difference]:
    """Takes the other box's word wherever it knows better, or has been chosen."""
    facts, recorded = amendments.present(db, game), amendments.recorded_stamps(db, game)
    for fact in FACTS:
        ours, theirs = facts[fact], getattr(entry, fact)
        if fact == "played" and not comparable(fact, theirs):
            continue
        our_stamps = recorded.get(fact, implied_stamps(fact, ours))
        news = entry.stamps(fact) - our_stamps
        if comparable(fact, ours) == comparable(fact, theirs):
            if news:
                amendments.amend(db, game, fact, ours, news)
            continue
        difference = Difference(
            game=game,
            day=believable_day(str(facts["played"])),
            fact=fact,
            ours=_shown(fact, ours, games.stored_sheet(db, game).names()),
            theirs=_shown(fact, theirs, entry.names),
            taken=entry.stamps(fact) > our_stamps,
        )
        if difference.taken or difference.key in choices.theirs:
            stamps = news if difference.taken else {*news, amendments.new_stamp()}
            amendments.amend(db, game, fact, theirs, stamps, import_id)
            if fact == "played":
                games.mark_date(db, game)
            difference = replace(difference, taken=True)
        yield difference


def _shown(fact: Fact, value: Value, names: Sequence[str]) -> Value:
    if fact == "best" and value:
        return names[int(value) - 1] or value
    return comparable(fact, value)
