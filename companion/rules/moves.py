"""The moves of a game, and the rules that one can break."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct


class Speak(Struct, frozen=True):
    seat: int


class Talk(Struct, frozen=True):
    seat: int
    guest: int
    arm: bool = False
    claim: str | None = None  # the guest's answer, if asked: one of the edition's `identities`


class Shoot(Struct, frozen=True):
    seat: int
    target: int
    guess: int | None = None
    save: bool = False


class Vote(Struct, frozen=True):
    yes: tuple[tuple[int, tuple[int, ...]], ...] = ()  # each candidate, and who voted against him


class Expel(Struct, frozen=True):
    seat: int


class Interrupted(StrEnum):
    RECOGNITION = "recognition"
    ANNOUNCEMENT = "announcement"
    SHOT = "shot"
    VOTE = "vote"


class Call(Struct, frozen=True):
    """Its fields say what the table had not finished. They change the story, never the result."""

    during: str | None = None  # one of the edition's `interruptions`
    seat: int | None = None  # who had drawn a gun
    target: int | None = None  # and at whom he had fired


# The rules that every edition words alike.
RULES = {
    "game_over": "no move follows the ending",
    "no_such_seat": "there is no such seat at this table",
    "player_out": "a player who is out takes no part",
    "not_your_turn": "players take their turns in seat order",
    "vote_due": "the round's turns are over, and the vote is next",
    "vote_early": "the vote comes after the round's last turn",
    "first_round": "round 1 has no talk, shot or vote",
    "oneself": "nobody may invite, shoot, name, choose or vote against himself",
    "talk_limit": "a round has at most two talks",
    "invite_spent": "each player may invite once a game",
    "guest_spent": "each player may invite each other player once",
    "owner_empty": "a gun passes only when the owner has one",
    "shot_limit": "a round has at most two shots",
    "no_gun": "a shot needs a loaded gun",
    "talk_partner": "two who talked may not shoot each other for the rest of that round",
    "double_vote": "each player votes once on each candidate",
}


class IllegalMove(Exception):
    """A well-formed move that breaks a rule. `number` is its place in a sheet, from 1."""

    def __init__(self, rule: str, detail: str = "", book: Mapping[str, str] = RULES) -> None:
        super().__init__(f"{book[rule]} ({detail})" if detail else book[rule])
        self.rule = rule
        self.number: int | None = None
