"""What settles a dispute: how a player's presses registered, and the moderator's whole record."""

from msgspec import to_builtins

from companion.rules import (
    Game,
    Move,
    OwnMove,
    Shoot,
    Talk,
    Trait,
    Vote,
    move_name,
    moves_at_chairs,
    tally,
)
from companion.table.core import Evening, Play

from .shapes import PressesView, SecretEvent
from .story import holders


def own_presses(play: Play) -> dict[int, PressesView]:
    """By seat, from the last time that answers were settled. None says whether it counted."""
    views: dict[int, PressesView] = {}
    for latest in play.answered[-1:]:
        number = play.games[latest.after].round
        for answer in latest.answers:
            view = views.setdefault(answer.seat, {"round": number, "answers": []})
            view["answers"].append(to_builtins(answer))
    return views


def secret_history(evening: Evening) -> list[SecretEvent]:
    """Each move that had a secret in it."""
    play = evening.dealt
    answered = {it.after: it.answers for it in play.answered}
    events = []
    for made, move in enumerate(moves_at_chairs(play.sheet)):
        if isinstance(move, Talk | Shoot | Vote | OwnMove):
            before, after = play.games[made : made + 2]
            missed: dict[int | None, list[int]] = {}
            for answer in (it for it in answered.get(made, ()) if it.missed):
                missed.setdefault(answer.about, []).append(answer.seat)
            event: SecretEvent = {
                "round": before.round,
                "event": move_name(move),
                "left": [seat for seat in before.seats_in if seat not in after.seats_in],
                "held_by": holders(evening, made).get("held_by", {}),
                "missed": list(missed.items()),
            }
            events.append(event | _secrets_of(move, before))
    return events


def _secrets_of(move: Move, game: Game) -> SecretEvent:
    match move:
        case Talk():
            return {"seat": move.seat, "other": move.guest, "claim": move.claim, "gun": move.arm}
        case Shoot():
            doctor = game.holder(Trait.SAVES)
            return {
                "seat": move.seat,
                "other": move.target,
                "named": move.guess,
                "doctor": doctor.seat if doctor.in_game else None,
                "save": move.save,
                "why": game.edition.settle(game, move),
            }
        case Vote():
            return {"seats": game.seats_in, "against": move.yes, "why": tally(game, move).reason}
    assert isinstance(move, OwnMove)
    return {"own": move.written()}
