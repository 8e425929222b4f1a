"""Who the people in another box's games are in this league.

The games that both boxes have say so best: whoever sat in that seat there is whoever sits in it
here. Next comes what an earlier import settled. Anyone else whose name is known here is a question.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from msgspec import Struct

from companion.table import name_key, name_order

from . import games, players
from .players import Player, Spelling
from .scoring import Entry, Identity, Score

MOST_SUGGESTIONS = 3


class Newcomer(Struct, frozen=True):
    """Someone in the file who is not yet known to be any player here."""

    key: str  # by which an answer names them
    name: str
    table: str
    games: int
    regulars: tuple[str, ...]  # whom they may be
    same_name: bool  # the first of those has this name, and not only one like it
    presumed: str  # the regular that they are taken for if nobody answers
    taken_for: Player  # their player after this import


class Matching:
    """`shared` has the entries that the league has already, each with its number here."""

    def __init__(
        self, db: Connection, fresh: Sequence[Entry], shared: Sequence[tuple[Entry, int | None]]
    ) -> None:
        self._db, self._regulars = db, players.regulars(db).names
        self._names: dict[Identity, str] = {}
        self._tables: dict[Identity, str] = {}
        self._games: dict[Identity, set[int]] = defaultdict(set)  # by their place in the file
        for number, entry in enumerate([*fresh, *(entry for entry, _ in shared)]):
            for score, who in entry.identities().items():
                self._games[who].add(number)
                self._names[who] = self._names.get(who, score.name)
                if number < len(fresh):
                    self._tables[who] = entry.table
        self._seen = _seen_in_shared_games(db, shared)
        self._found: dict[Identity, Spelling] = {}
        self._claims: dict[int, list[Identity]] = defaultdict(list)
        self._by_name: dict[str, list[Player]] = defaultdict(list)
        self._by_variant: dict[str, list[str]] = defaultdict(list)
        for regular in self._regulars:
            for variant in {*_slips(regular), *_parts(regular)}:
                self._by_variant[variant].append(regular)
        self._by_key = {name_key(regular): regular for regular in self._regulars}

    def settle(self, answers: Mapping[str, str], import_id: int) -> list[Newcomer]:
        """Gives a player to everyone in the fresh games. An empty answer says: a new player."""
        self._recognise()
        open_ones = [who for who in self._tables if who not in self._found]
        open_ones.sort(key=self._distance)
        wanted = {name_key(self._names[who]) for who in open_ones}
        newcomers = [self._settle_one(who, answers, wanted) for who in open_ones]
        for who in self._tables:
            players.link(self._db, who, self._found[who].entered_as, import_id)
        return sorted(newcomers, key=lambda newcomer: name_order(newcomer.name))

    def recognised(self, newcomers: Sequence[Newcomer]) -> dict[str, str]:
        """The names about which there is no question, each with its player's name here."""
        asked = {newcomer.key for newcomer in newcomers}
        known = [who for who in self._tables if _key(who) not in asked]
        return {self._names[who]: self._found[who].player.name for who in known}

    def players_of(self, entry: Entry) -> dict[Score, Spelling]:
        return {score: self._found[who] for score, who in entry.identities().items()}

    def _recognise(self) -> None:
        links = {who: players.linked(self._db, who) for who in self._names}
        for who in sorted(links, key=lambda who: not links[who]):
            if not (known := self._seen.get(who) or links[who]):
                continue
            agreed = (link := links[who]) and link.player == known.player
            # Their box has split one of our players in two, and we have not been asked.
            if agreed or not self._is_anothers(who, known.player):
                self._take(who, known)

    def _distance(self, who: Identity) -> int:
        """Whoever has a regular's present name has the first call on that regular."""
        if not (known := players.find(self._db, self._names[who])):
            return 2
        return int(name_key(known.player.name) != name_key(self._names[who]))

    def _settle_one(self, who: Identity, answers: Mapping[str, str], wanted: set[str]) -> Newcomer:
        """`wanted` has the newcomers' own names, which no namesake's number may take."""
        name = self._names[who]
        by_name = [seen.player] if (seen := self._seen.get(who)) else []
        by_name += self._by_name[name_key(name)]  # as after a table has changed its name
        by_name += [known.player] if (known := players.find(self._db, name)) else []
        by_name = [player for player in by_name if not self._has_met(who, player)]
        options = {player.name: player for player in by_name or self._similar(who)}

        forgotten = who in self._seen and not seen
        presumed = (
            by_name[0].name if by_name and not forgotten and self._fits(who, by_name[0]) else ""
        )
        if chosen := options.get(answers.get(_key(who), presumed)):
            as_named = known and known.player == chosen
            self._take(who, known if known and as_named else Spelling(chosen.id, chosen))
        else:
            self._take(who, players.enrol(self._db, name, wanted))
        return Newcomer(
            key=_key(who),
            name=name,
            table=self._tables[who],
            games=len(self._games[who]),
            regulars=tuple(options),
            same_name=bool(by_name),
            presumed=presumed,
            taken_for=self._found[who].player,
        )

    def _take(self, who: Identity, known: Spelling) -> None:
        self._found[who] = known
        self._claims[known.player.id].append(who)
        self._by_name[name_key(self._names[who])].append(known.player)

    def _is_anothers(self, who: Identity, player: Player) -> bool:
        """Two players of one box are two people, unless we are told otherwise."""
        others = self._claims[player.id]
        return who.certain and any(other.source == who.source for other in others)

    def _fits(self, who: Identity, player: Player) -> bool:
        """A player with no game is only a name at the table, which an import must not take."""
        has_games = players.has_played(self._db, player.id) or bool(self._claims[player.id])
        return has_games and not self._is_anothers(who, player)

    def _has_met(self, who: Identity, player: Player) -> bool:
        return any(self._games[who] & self._games[other] for other in self._claims[player.id])

    def _similar(self, who: Identity) -> list[Player]:
        """Regulars who are a slip of the finger or a surname apart."""
        name = self._names[who]
        near = [self._by_key[part] for part in _parts(name) if part in self._by_key]
        near += [regular for slip in _slips(name) for regular in self._by_variant.get(slip, ())]
        found = (players.find(self._db, regular) for regular in list(dict.fromkeys(near))[:10])
        apart = [known.player for known in found if known and not self._has_met(who, known.player)]
        return apart[:MOST_SUGGESTIONS]


def _seen_in_shared_games(
    db: Connection, shared: Sequence[tuple[Entry, int | None]]
) -> dict[Identity, Spelling | None]:
    """None for someone who has been forgotten here. A box's own latest game counts most."""
    seen: dict[Identity, int | None] = {}
    for entry, game in sorted(shared, key=lambda pair: pair[0].played_at_sender):
        # A typed sheet may have been given other players since.
        if game and (entry.provenance or games.has_had_names(db, entry)):
            here = games.entered_as(db, game)
            seen |= {who: here.get((s.seat, s.holder)) for s, who in entry.identities().items()}
    return {
        who: Spelling(player, players.by_id(db, player)) if player else None
        for who, player in seen.items()
    }


def _key(who: Identity) -> str:
    return json.dumps([who.source, who.key], ensure_ascii=False)


def _slips(name: str) -> list[str]:
    """The name, and the name less any one letter. Two names one slip apart share one of these."""
    key = name_key(name)
    return [key, *(key[:at] + key[at + 1 :] for at in range(len(key)))] if key[2:] else [key]


def _parts(name: str) -> list[str]:
    words = name.split()
    return [name_key(words[0]), name_key(words[-1])] if words[1:] else []
