"""What a seat or a console sees beyond the public view, built from the fields it may hold."""

from functools import lru_cache
from typing import cast

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from companion.editions.reinhart import OwnTrait, guesses_left, nameable_roles
from companion.rules import Game, Knowledge, Trait, knowledge
from companion.table.core.awaited import by_hand, guessing
from companion.table.core.equipment import lacks
from companion.table.core.evening import MODERATOR_PAD, Evening, Need
from companion.table.core.phones import awaited
from companion.table.core.step import Kind, Purpose
from companion.table.flow.choices import Choice, guests, guests_now, targets
from companion.table.flow.teaching import practice_due
from companion.table.intents.reports import cards_stale
from companion.table.intents.undoing import retreat

from .shapes import (
    AllSecrets,
    AssistantView,
    ChoiceView,
    ConsoleView,
    HandoverView,
    SeatView,
    Secret,
    SeenView,
    TalkView,
    Task,
)
from .watching import to_watch


def seat_views(evening: Evening) -> dict[int, SeatView]:
    step, lent = evening.step, [loan.seat for loan in evening.live.loans]
    # Whose turn it is teaches nobody anything, so most moves reuse the last answer.
    secrets = _secrets(replace(evening.game, waiting=())) if evening.in_game else {}
    playing = evening.game.seats_in if evening.in_game else ()
    # No peeking during a talk: "show me your phone" must prove nothing.
    talking = (step.seat, step.other) if step.kind is Kind.TALK else ()
    return {
        seat: {
            "seat": seat,
            "lent": seat in lent,
            "secret": None if seat in talking or evening.practising else secrets.get(seat),
            "task": _task(evening, seat) if seat in playing else None,
        }
        for seat in evening.numbers
    }


def handover_views(evening: Evening) -> dict[int, HandoverView]:
    """The hand-over screens that are up, by whom each waits for. They hold no secret."""
    browsers = (
        *evening.access.lent,
        evening.access.house,
        *(loan.browser for loan in evening.live.loans),
    )
    borrowers = [loan.seat for loan in evening.live.loans]
    return {
        seat: {"seat": seat, "handover": True, "lent": seat in borrowers}
        for browser in browsers
        if (seat := awaited(evening, browser)) is not None
    }


def assistant_view(evening: Evening) -> AssistantView:
    return {"viewer": "assistant"}


def console_view(evening: Evening, seats: dict[int, SeatView]) -> ConsoleView:
    back, live = retreat(evening), evening.live
    trusted = evening.console_trusted
    return {
        "viewer": "console",
        "trusted": trusted,
        "just_booted": live.just_booted,
        "practice_due": practice_due(evening),
        "time_told": live.time_told is not None,
        "conditions": {**live.conditions, "cards_stale": cards_stale(evening)},
        "cards": list(evening.access.cards[: len(evening.chairs)]),
        "assistant_key": evening.access.assistant_key,
        "has_assistant": bool(evening.access.assistant),
        "links": [
            {"kind": link.kind, "seat": link.seat, "token": link.token, "name": link.name}
            for link in live.handovers
            if link.open
        ],
        # Which of the two has the house phone would tell how their talk goes.
        "loans": [loan.seat for loan in live.loans if not (loan.shared and loan.need is Need.MOVE)],
        "lacks": [{"seat": cue.seat, "needs": cue.key} for cue in lacks(evening, evening.numbers)],
        "house_phone": {
            "paired": bool(evening.access.house),
            "key": evening.access.house_key,
            "stopped": live.sharing.stopped is not None,
        },
        "undo": {"heard": back.heard} if back else None,
        "secrets": _all_secrets(evening, seats) if trusted and evening.in_game else None,
    }


@lru_cache(maxsize=1)
def _secrets(game: Game) -> dict[int, Secret]:
    return {player.seat: _secret(knowledge(game, player.seat)) for player in game.players}


def _secret(mine: Knowledge) -> Secret:
    own = to_builtins(mine.own) or {}
    return {
        "role": mine.role,
        "traits": mine.traits,
        "side": mine.side,
        "armed": mine.armed,
        "self_saved": mine.self_saved,
        "bluffed": own.get("bluffed", False),
        "seen": [cast(SeenView, asdict(seen)) for seen in mine.seen],
        "guesses": list(own.get("guesses", ())),
        "guesses_left": own.get("guesses_left"),
        "talks": [cast(TalkView, asdict(talk)) for talk in mine.talks],
    }


def _choice(choice: Choice) -> ChoiceView:
    return {"seats": choice.seats, "why_not": choice.why_not}


def _task(evening: Evening, seat: int) -> Task | None:
    """What this step asks of this seat."""
    step, game = evening.step, evening.game
    match step.kind:
        case Kind.ROLES | Kind.READY:
            return {"ready": seat in step.ready}
        case Kind.TURN if seat == step.seat:
            return {
                "speaking": step.speaking,
                "invite": _choice(guests_now(evening, seat)),
                "shoot": _choice(targets(game, seat)),
                "partners": sorted(game.partners(seat)),
            }
        case Kind.DRAW | Kind.AIM if seat == step.seat:
            return {"targets": targets(game, seat).seats}
        case Kind.TALK if step.talk and seat in (step.seat, step.other):
            talk = step.talk
            return {
                "inviter": seat == step.seat,
                "asked": talk.asked,
                "answered": talk.claim is not None,
                "claim": talk.claim if seat == step.seat else None,
                "proposer": talk.proposer,
                "giver": talk.giver,
                "gun": talk.gun,
                "returned": list(talk.returned),
            }
        case Kind.CLOSE | Kind.GUESS if seat == step.other and guessing(evening):
            seats = [other for other in game.seats_in if other != seat]
            return {"seats": seats, "guessed": step.guessed, "guess": step.guess}
        case Kind.PLEA if seat == step.seat:
            return {"speaking": True}
        case Kind.CLOSE | Kind.NIGHT | Kind.NIGHT_DONE if step.purpose is Purpose.NIGHT:
            return _night_task(evening, seat)
        case Kind.TICKS:
            ticked = dict(step.ticks).get(seat)
            return {
                "candidates": [other for other in game.seats_in if other != seat],
                "ticked": None if ticked is None else list(ticked),
            }
        case Kind.DOCTOR | Kind.BALLOT:
            return {"press": dict(step.presses).get(seat)}
    return None


def _night_task(evening: Evening, seat: int) -> Task:
    """The same for every role, and up for as long as eyes are shut."""
    made = evening.step.accusation(seat)
    return {
        "suspects": [other for other in evening.game.seats_in if other != seat],
        "roles": nameable_roles(evening.edition),
        "accusation": {"target": made.target, "role": made.role} if made else None,
    }


def _for_moderator(game: Game, task: Task | None, seat: int) -> Task | None:
    """The moderator may enter an invitation late."""
    if task and "invite" in task and task["invite"]["why_not"] == "invite_late":
        return task | {"invite": _choice(guests(game, seat))}
    return task


def _all_secrets(evening: Evening, seats: dict[int, SeatView]) -> AllSecrets:
    game, step = evening.game, evening.step
    saves = game.edition.saves - game.saves_spent
    pressing = step.kind in (Kind.DOCTOR, Kind.BALLOT)
    excused = {*dict(step.presses), step.seat if step.kind is Kind.BALLOT else None}
    return {
        "owner_guns": game.owner_guns,
        "entered": list(step.entered),
        "yet_to_press": [seat for seat in game.seats_in if pressing and seat not in excused],
        "by_hand": by_hand(evening),
        "watch": to_watch(evening),
        "watch_from": evening.live.speech.ends,
        "seats": [
            {
                "seat": player.seat,
                "role": player.role,
                "side": player.side,
                "joined": player.side is not game.edition.cast[player.role].side,
                "saves": saves if game.has(player.seat, Trait.SAVES) else 0,
                "guesses": guesses_left(game) if game.has(player.seat, OwnTrait.GUESSES) else 0,
                "armed": player.armed,
                "vest": player.vest,
                "task": _for_moderator(game, seats[player.seat]["task"], player.seat),
            }
            for player in game.players
        ],
        "night": _night_task(evening, MODERATOR_PAD) if step.purpose is Purpose.NIGHT else None,
    }
