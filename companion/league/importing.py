"""Adding other tables' games, and saying which of their names need a second look."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection

from msgspec import Struct, field

from companion.table import Refused, name_key, name_order

from . import games, players
from .games import Effect
from .scoring import Entry

MOST_SUGGESTIONS = 3


class Choices(Struct, frozen=True):
    """The answers to a preview, by the names as the sheets spell them."""

    same_as: dict[str, str] = field(default_factory=dict)  # a new name, and the regular that it is
    namesakes: tuple[str, ...] = ()  # known names that are somebody else at the other table


class ImportReport(Struct, frozen=True):
    effects: list[Effect]  # one for each sheet
    tables: dict[str, int]  # the games added from each
    new_names: list[str]
    similar_names: dict[str, list[str]]  # new too, but like these regulars
    known_names: dict[str, str]  # with the present name of the player that each is taken for

    @property
    def has_old_spellings(self) -> bool:
        return any(name_key(name) != name_key(now) for name, now in self.known_names.items())

    def count(self, effect: Effect) -> int:
        return self.effects.count(effect)


def add_entries(db: Connection, entries: Sequence[Entry], choices: Choices) -> ImportReport:
    regulars = players.regulars(db).names
    fresh = [entry for entry in entries if not games.is_known(db, entry)]
    sources: dict[str, set[str]] = defaultdict(set)
    spellings: dict[str, str] = {}
    for entry in fresh:
        for name in (score.name for score in entry.scores if score.name):
            sources[spellings.setdefault(name_key(name), name)].add(games.source_of(entry))
    found = {
        name: players.find(db, name, min(sources[name]))
        for name in sorted(sources, key=name_order(sources))
    }
    for name in choices.namesakes:
        if found.get(name):
            namesake = players.enrol(db, name).entered_as
            for source in sources[name]:
                players.spell(db, name, namesake, source)

    effects = [games.add_imported(db, entry) for entry in entries]

    for name, regular in choices.same_as.items():
        new, kept = players.find(db, name), players.find(db, regular)
        if new and kept and name in found and not found[name]:
            with suppress(Refused):  # they sat at one table, so they are two people after all
                played = players.games_of(db, new.player.id)
                players.merge(db, new.player.id, kept.player.id)
                games.mark_as_exported(db, played)
    unknown = [name for name, known in found.items() if not known]
    similar = _similar(db, unknown, regulars)
    added = (entry for entry, did in zip(entries, effects, strict=True) if did is Effect.ADDED)
    return ImportReport(
        effects=effects,
        tables=dict(Counter(entry.table for entry in added)),
        new_names=[name for name in unknown if name not in similar],
        similar_names=similar,
        known_names={name: known.player.name for name, known in found.items() if known},
    )


def _similar(db: Connection, names: list[str], regulars: Sequence[str]) -> dict[str, list[str]]:
    """Those who are a slip of the finger or a surname apart, and have not met at a table."""
    by_variant, by_key = defaultdict(list), {name_key(regular): regular for regular in regulars}
    for regular in regulars:
        for variant in {*_slips(regular), *_parts(regular)}:
            by_variant[variant].append(regular)

    def games_of(name: str) -> set[int]:
        found = players.find(db, name)
        return set(players.games_of(db, found.player.id) if found else ())

    similar = {}
    for name in names:
        near = [by_key[part] for part in _parts(name) if part in by_key]
        near += [regular for slip in _slips(name) for regular in by_variant.get(slip, ())]
        played = games_of(name) if near else set()
        apart = [r for r in list(dict.fromkeys(near))[:10] if played.isdisjoint(games_of(r))]
        if apart:
            similar[name] = apart[:MOST_SUGGESTIONS]
    return similar


def _slips(name: str) -> list[str]:
    """The name, and the name less any one letter. Two names one slip apart share one of these."""
    key = name_key(name)
    return [key, *(key[:at] + key[at + 1 :] for at in range(len(key)))] if key[2:] else [key]


def _parts(name: str) -> list[str]:
    words = name.split()
    return [name_key(words[0]), name_key(words[-1])] if words[1:] else []
