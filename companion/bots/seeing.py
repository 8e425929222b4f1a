"""From what a phone would show to the evidence that the odds read."""

from collections.abc import Iterator

from msgspec import convert
from msgspec.structs import replace

from companion.editions import EDITIONS, own_tactics
from companion.rules import (
    SHOT,
    TALK,
    Announcement,
    Event,
    Evidence,
    HouseRules,
    Knowledge,
)
from companion.table import GameView, PublicView, Secret


def evidence_in(public: PublicView, seat: int, secret: Secret) -> Evidence:
    game, edition = public["game"], EDITIONS[public["edition"]]
    assert game
    own = convert(secret["own"], own_tactics(edition).own_knowledge)
    mine = replace(convert({**secret, "own": None}, Knowledge), own=own)
    seats = tuple(chair["seat"] for chair in public["seats"] if chair["confirmed"])
    rules = convert(game["rules"], HouseRules)
    return Evidence(edition, rules, seats, seat, mine, tuple(_events(game, seat, mine)))


def _events(game: GameView, seat: int, mine: Knowledge) -> Iterator[Event]:
    talks = iter(mine.talks)
    for past in game["history"]:
        kind = SHOT if past["event"] == "shot" else past["event"]
        event = Event(kind, past["round"], left=tuple(past.get("left", ())))
        if kind in (TALK, SHOT):
            event = replace(event, seat=past["seat"], other=past["other"])
        if kind == TALK and seat in (event.seat, event.other):
            talk = next(talks)
            event = replace(event, claim=talk.claim, gun=talk.gun)
        yield replace(event, told=convert(past, Announcement)) if "identities" in past else event
