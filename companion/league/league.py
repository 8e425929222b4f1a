"""Finished games and their players. Any thread may call, and a command may run beside the box."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from sqlite3 import Connection, OperationalError, connect

import msgspec

from companion import store
from companion.reading import Field
from companion.rules import Sheet
from companion.store import PendingGame
from companion.store.upkeep_lock import outside_upkeep

from . import amendments, games, importing, players, seasons
from .games import StoredSheet
from .importing import Choices, ImportReport, PastImport
from .league_file import BACKUP_FILE, LEAGUE_FILE, LeagueFile, Result, Task, commit
from .periods import ALL_TIME, Scope
from .players import Player, Regulars, Spelling
from .points import Points, Standing
from .schema import LEAGUE_SCHEMA
from .scoring import Entry, Provenance, Score, Uncounted, entry_for
from .seated import seated_names
from .standings import PastGame, Reader, Record, StandingsCache, past_game

_NO_CHOICES = Choices()


class League:
    """Every method may wait for the disk or for an import, and may raise StorageError.

    So nothing that play needs may call one: it reads `regulars`, which is in memory.
    A mistaken change raises Refused, and changes nothing.
    """

    def __init__(
        self,
        file: LeagueFile,
        outbox: Callable[[], Sequence[PendingGame]],
        seated: Callable[[], Collection[str]],
        evening_id: Callable[[int], str] = str,
    ) -> None:
        self.folder, self.regulars = file.folder, Regulars()
        self._file, self._outbox, self._evening_id = file, outbox, evening_id
        self._seated = seated
        self._cache: StandingsCache = {}
        self._cached_state: object = None

    def read(self, scope: Scope, query: Callable[[Reader], Result]) -> Result:
        """Several answers from one state of the league."""
        evening = None if scope.evening is None else self._evening_id(scope.evening)
        return self._read(lambda db: query(Reader(db, scope, evening, self._cache_for(db))))

    def wait_until_free(self, seconds: float) -> None:
        """Raises Busy, for a caller that would rather not wait for a long import."""
        self._file.wait_until_free(seconds)

    def standings(self, scope: Scope = ALL_TIME) -> list[Standing]:
        return self.read(scope, Reader.standings)

    def records(self, scope: Scope = ALL_TIME) -> list[Record]:
        return self.read(scope, lambda reader: reader.records(reader.standings()))

    def player(self, who: int | str) -> Player | None:
        """By number, or by any spelling of the name."""

        def query(db: Connection) -> Player | None:
            if isinstance(who, str):
                return found.player if (found := players.find(db, who)) else None
            return players.by_id(db, who) if players.exists(db, who) else None

        return self._read(query)

    def merged_into(self, player: int) -> list[Player]:
        return self._read(lambda db: players.merged_into(db, player))

    def spelling_keys(self, player: int) -> list[str]:
        """The `name_key` of every spelling under which this player may be at the table."""
        return self._read(lambda db: players.spelling_keys(db, player, self._seated()))

    def identities(self) -> dict[str, int]:
        return self._read(players.identities)

    def same_as(self, present: "League", spellings: Sequence[str]) -> set[int]:
        """The players of this earlier copy who are the one with these spellings in `present`.

        Names decide only for those whom `present` does not know: a name may have changed hands.
        """
        now, then = present.identities(), self.identities()
        meant, named = (
            {found.id for found in map(league.player, spellings) if found}
            for league in (present, self)
        )
        return {
            player
            for uid, player in then.items()
            if (now[uid] in meant if uid in now else player in named)
        }

    def game(self, number: int) -> tuple[PastGame, Sheet]:
        stored, facts = self._read(
            lambda db: (games.stored_sheet(db, number), past_game(db, number))
        )
        return facts, _sheet(stored.written())

    def stored_sheets(self) -> list[tuple[StoredSheet, Provenance]]:
        def query(db: Connection) -> list[tuple[StoredSheet, Provenance]]:
            numbers = db.execute("SELECT id FROM games ORDER BY id").fetchall()
            return [(games.stored_sheet(db, n), games.provenance(db, n)) for (n,) in numbers]

        return self._read(query)

    def sheets(self) -> Iterator[tuple[int, Sheet]]:
        """Every game with its number, under its players' present names."""
        return ((stored.number, _sheet(stored.written())) for stored, _ in self.stored_sheets())

    def free_name(self, name: str) -> str:
        return self._read(lambda db: players.free_name(db, name))

    def rename(self, player: int, new_name: str) -> None:
        self._change_player(player, self._holding(lambda db: players.rename(db, player, new_name)))

    def merge(self, player: int, into: int) -> None:
        self._change_player(player, self._holding(lambda db: players.merge(db, player, into)))

    def unmerge(self, player: int) -> None:
        self._change_player(player, self._holding(lambda db: players.unmerge(db, player)))

    def split(self, player: int, moved: Collection[int], new_name: str) -> int:
        """Gives the new player, who has the `moved` games."""
        change = self._holding(lambda db: players.split(db, player, moved, new_name))
        return self._change_player(player, change)

    def forget(self, player: int) -> None:
        self._change_player(player, lambda db: players.forget(db, player))
        self._file.delete_safety_copies()  # they hold the name too

    def set_void(self, game: int, *, void: bool) -> None:
        self._change(lambda db: amendments.correct(db, game, "void", void))

    def set_friendly(self, game: int, *, friendly: bool) -> None:
        self._change(lambda db: amendments.correct(db, game, "friendly", friendly))

    def set_best(self, game: int, seat: int | None) -> None:
        self._change(lambda db: games.set_best(db, game, seat))

    def set_day(self, game: int, day: date) -> None:
        self._change(lambda db: games.set_day(db, game, day))

    def set_points(self, points: Points) -> None:
        written = _written(points)
        self._change(lambda db: db.execute("UPDATE league SET points = ?", (written,)).close())

    def set_calendar(self, calendar: str) -> None:
        self._change(lambda db: db.execute("UPDATE league SET calendar = ?", (calendar,)).close())

    def open_season(self, name: str, first_day: date) -> int:
        return self._change(lambda db: seasons.open_season(db, name, first_day))

    def close_season(self, season: int, last_day: date) -> None:
        def close(db: Connection) -> None:
            points = Reader(db, ALL_TIME, None, {}).points
            seasons.close_season(db, season, last_day, _written(points))

        self._change(close)

    def cancel_season(self, season: int) -> None:
        self._change(lambda db: seasons.cancel_season(db, season))

    def add(
        self, entries: Sequence[Entry], choices: Choices = _NO_CHOICES, today: date | None = None
    ) -> ImportReport:
        """A game that is dated after `today` is added with no date."""
        return self._change(self._importing(entries, choices, today))

    def preview(self, entries: Sequence[Entry], today: date | None = None) -> ImportReport:
        """What `add` would do, found on a copy so that the league stays free meanwhile."""
        with closing(connect(":memory:")) as copy:
            self._read(lambda db: db.backup(copy))
            return self._importing(entries, _NO_CHOICES, today)(copy)

    def imports(self) -> list[PastImport]:
        return self._read(importing.past_imports)

    def undo_import(self, number: int) -> None:
        self._change(lambda db: importing.undo_import(db, number))

    def copy_to(self, path: Path) -> int:
        """A checked copy, which can stand as the league or its backup. Counts its games."""

        def complete(copy: Connection) -> int:
            _add_pending(copy, self._pending(copy))  # which a full disk keeps out of the league
            return int(copy.execute("SELECT count(*) FROM games").fetchone()[0])

        self._read(lambda db: None)
        return self._file.copy_to(path, complete)

    def secure(self) -> list[str]:
        """File the journal's games, check the league and back it up. Gives their receipts."""
        receipts = [game.receipt for game in self._outbox()]
        self._change(lambda db: None)
        return receipts

    def refresh_regulars(self) -> None:
        self.regulars = self._read(players.regulars)

    def has_games_of_another_journal(self) -> bool:
        ours = self._evening_id(0).removesuffix("0")
        query = "SELECT 1 FROM games WHERE evening NOT LIKE ? || '%'"
        return self._read(lambda db: bool(db.execute(query, (ours,)).fetchone()))

    def _cache_for(self, db: Connection) -> StandingsCache:
        """Used only under the file's lock. A restored file may repeat a revision."""
        state = (db.execute("SELECT revision FROM league").fetchone(), self._file.changed_at())
        if state != self._cached_state:
            self._cache, self._cached_state = {}, state
        return self._cache

    def _pending(self, db: Connection) -> list[PendingGame]:
        return [game for game in self._outbox() if not games.has_receipt(db, game.receipt)]

    def _read(self, query: Task[Result]) -> Result:
        def task(db: Connection) -> Result:
            # A game is in the standings as soon as its story is on the screens.
            with suppress(OperationalError), store.noticing_damage():  # a full disk can be read
                if pending := self._pending(db):
                    self._file.verify(db)
                    commit(db, lambda db: _add_pending(db, pending))
            return query(db)

        return self._file.run(task)

    def _change(self, change: Task[Result]) -> Result:
        def task(db: Connection) -> Result:
            self._file.verify(db)
            commit(db, lambda db: _add_pending(db, self._pending(db)))
            result = commit(db, change)
            self.regulars = players.regulars(db)
            self._file.back_up(db)
            return result

        with outside_upkeep(self.folder):
            return self._file.run(task)

    def _change_player(self, player: int, change: Task[Result]) -> Result:
        def renaming(db: Connection) -> Result:
            played = players.games_of(db, players.by_id(db, player).id)
            result = change(db)
            games.mark_as_exported(db, played)
            return result

        return self._change(renaming)

    def _holding(self, change: Task[Result]) -> Task[Result]:
        """For every change that changes whom a name leads to."""

        def task(db: Connection) -> Result:
            with players.holding(db, self._seated()):
                return change(db)

        return task

    def _importing(
        self, entries: Sequence[Entry], choices: Choices, today: date | None
    ) -> Task[ImportReport]:
        return self._holding(lambda db: importing.add_entries(db, entries, choices, today))


def open_league(folder: Path) -> League:
    """For a command, whether or not a box is running on this folder."""
    refuse_newer(folder)
    store.make_folder(folder)
    file = LeagueFile(folder, store.log_set_aside)
    file.run(file.verify)
    return League(
        file,
        lambda: store.read_outbox(folder),
        lambda: seated_names(lambda: store.read_parts(folder)),
    )


def holds_data(folder: Path) -> bool:
    """Whether a box or an import has ever used this folder."""
    with store.plain_errors(folder):
        names = (store.JOURNAL_FILE, LEAGUE_FILE, BACKUP_FILE)
        return any((folder / name).exists() for name in names)


def refuse_newer(folder: Path) -> None:
    """Before anything in the folder is touched, see that it is not a newer version's."""
    with store.plain_errors(folder):
        store.JOURNAL_SCHEMA.refuse_newer(folder / store.JOURNAL_FILE)
        LEAGUE_SCHEMA.refuse_newer(folder / LEAGUE_FILE)


def _add_pending(db: Connection, pending: Sequence[PendingGame]) -> None:
    def by_name(score: Score) -> Spelling | None:
        return players.find(db, score.name)

    for game in pending:
        with suppress(Uncounted):
            entry = entry_for(_sheet(json.loads(store.unpack(game.sheet))))
            games.add(db, entry, by_name, receipt=game.receipt, evening=game.evening)


def _written(points: Points) -> str:
    return msgspec.json.encode(points).decode()


def _sheet(written: object) -> Sheet:
    return store.read_game(Field(written))[0]
