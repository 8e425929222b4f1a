"""A game's story laid out for a terminal. The words are the story page's."""

import json
from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup

from companion.rules import Sheet
from companion.server.text.prose import listed, sentence
from companion.server.text.story_beats import Beat
from companion.server.text.story_teller import Teller
from companion.store.dates import believable_day, day_text


def story_lines(sheet: Sheet, lang: str) -> list[str]:
    teller = Teller(sheet, lang)
    *beats, end = teller.beats
    lines = [_line(0, line) for line in _heading(sheet, lang)]
    for player in teller.game.players:
        seat, role = player.seat, teller.role(player.role)
        holders = sentence(lang, "game.comma").join(
            [teller.name(seat), *teller.earlier_holders(seat)]
        )
        line = sentence(lang, "story.cast_line", seat=sheet.chair(seat), name=holders, role=role)
        lines.append(_line(1, line))
    for number, in_round in groupby(beats, lambda beat: beat.round):
        lines += "", _line(0, sentence(lang, "game.round", round=number))
        for beat in in_round:
            lines += _beat(teller, beat, lang, depth=1)
    return [*lines, "", *_beat(teller, end, lang, depth=0)]


def _heading(sheet: Sheet, lang: str) -> Iterator[Markup]:
    if day := believable_day(sheet.played):
        yield sentence(lang, "story.played", date=day_text(day, lang))
    if departures := sheet.rules.departures():
        written = (f"{key} = {json.dumps(value)}" for key, value in departures.items())
        yield sentence(lang, "story.house_rules", rules=listed(lang, written))
    if sheet.bots:
        yield sentence(lang, "story.bots")
    if sheet.trial:
        yield sentence(lang, "story.trial")
    yield sentence(lang, "story.cast")


def _beat(teller: Teller, beat: Beat, lang: str, depth: int) -> list[str]:
    told = teller.tell(beat)
    details = [*told.lines, *_ballots(teller, beat, lang), *(line for _, line in told.upshots)]
    return [
        *(_line(depth, line) for line in (*teller.meanwhile(beat), told.headline)),
        *(_line(depth + 1, line) for line in details),
    ]


def _ballots(teller: Teller, beat: Beat, lang: str) -> Iterator[Markup]:
    for seat, voters in sorted(beat.against.items(), key=lambda ballot: -len(ballot[1])):
        if voters:
            names = listed(lang, (teller.name(voter, beat) for voter in voters))
            who = {"name": teller.name(seat, beat), "voters": names}
            yield sentence(lang, "story.vote_ballot", count=len(voters), **who)


def _line(depth: int, words: Markup) -> str:
    return "  " * depth + words.striptags()
