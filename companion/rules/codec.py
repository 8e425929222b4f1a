"""A move as sheets and the journal write it. The one place that reads or writes one."""

from collections.abc import Callable
from functools import cache
from typing import assert_never

from msgspec import Struct

from .game import Edition, Move, OwnMove
from .moves import Call, Expel, Shoot, Speak, Talk, Vote
from .roles import MOST_PLAYERS
from .written import Keys, Written


class _Form(Struct, frozen=True):
    read: Callable[[Keys, Edition], Move]
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()


def move_name(move: object) -> str:
    """Of a move, or of its class."""
    return (move if isinstance(move, type) else type(move)).__name__.lower()


def write_move(move: Move) -> dict[str, object]:
    keys: dict[str, object]
    match move:
        case Speak() | Expel():
            keys = {"seat": move.seat}
        case Talk():
            keys = {"seat": move.seat, "with": move.guest, "arm": move.arm, "claim": move.claim}
        case Shoot():
            keys = {"seat": move.seat, "at": move.target, "guess": move.guess, "save": move.save}
        case Vote():
            keys = {"yes": {str(candidate): list(voters) for candidate, voters in move.yes}}
        case OwnMove():
            keys = move.written()
        case Call():
            keys = {"during": move.during, "seat": move.seat, "at": move.target}
        case _:
            assert_never(move)
    return {"move": move_name(move)} | {k: v for k, v in keys.items() if v is not None}


def read_move(written: Written, edition: Edition) -> Move:
    """A move that the edition does not have is an error, raised by `written`."""
    forms, plain = _forms(edition), written.value if isinstance(written.value, dict) else {}
    name, seat = plain.get("move"), plain.get("seat")
    if name == "speak" and len(plain) == 2 and type(seat) is int and seat in _SPEECHES:
        return _SPEECHES[seat]  # most moves are this one
    if not isinstance(name, str) or name not in forms:
        known = (key for form in forms.values() for key in ("move", *form.needs, *form.takes))
        name = written.table(dict.fromkeys(known), required=["move"])["move"].choice(forms)
    form = forms[name]
    return form.read(written.table(("move", *form.needs, *form.takes), form.needs), edition)


def _talk(keys: Keys, edition: Edition) -> Talk:
    claim = keys["claim"].choice(edition.identities) if "claim" in keys else None
    return Talk(keys["seat"].integer(), keys["with"].integer(), _flag(keys, "arm"), claim)


def _shoot(keys: Keys, edition: Edition) -> Shoot:
    seat, target = keys["seat"].integer(), keys["at"].integer()
    return Shoot(seat, target, _seat(keys, "guess"), _flag(keys, "save"))


def _vote(keys: Keys, edition: Edition) -> Vote:
    return Vote(tuple((seat, _voters(voters)) for seat, voters in keys["yes"].numbered()))


def _call(keys: Keys, edition: Edition) -> Call:
    during = keys["during"].choice(edition.interruptions) if "during" in keys else None
    return Call(during, _seat(keys, "seat"), _seat(keys, "at"))


def _voters(written: Written) -> tuple[int, ...]:
    if isinstance(written.value, list) and all(type(voter) is int for voter in written.value):
        return tuple(written.value)  # the rules refuse a seat that does not exist
    return tuple(voter.integer() for voter in written.items())


def _flag(keys: Keys, key: str) -> bool:
    return key in keys and keys[key].flag()


def _seat(keys: Keys, key: str) -> int | None:
    return keys[key].integer() if key in keys else None


_FORMS: dict[type[Move], _Form] = {
    Speak: _Form(lambda keys, _: Speak(keys["seat"].integer()), ("seat",)),
    Talk: _Form(_talk, ("seat", "with"), ("arm", "claim")),
    Shoot: _Form(_shoot, ("seat", "at"), ("guess", "save")),
    Vote: _Form(_vote, ("yes",)),
    Expel: _Form(lambda keys, _: Expel(keys["seat"].integer()), ("seat",)),
    Call: _Form(_call, takes=("during", "seat", "at")),
}
_SPEECHES = {seat: Speak(seat) for seat in range(1, MOST_PLAYERS + 1)}


@cache
def _forms(edition: Edition) -> dict[str, _Form]:
    return {move_name(kind): _form(kind) for kind in edition.moves}


def _form(kind: type[Move]) -> _Form:
    return _Form(kind.read, kind.needs, kind.takes) if issubclass(kind, OwnMove) else _FORMS[kind]
