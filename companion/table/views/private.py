"""What a seat or a console sees beyond the public view, built from the fields it may hold."""

from functools import lru_cache
from typing import cast

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from companion.rules import Game, Knowledge, Trait, knowledge
from companion.table.connections import cards_stale
from companion.table.core import MODERATOR, Evening, Need, by_hand, waits_for_moderator
from companion.table.dealing import lacks
from companion.table.detecting import notebook_view
from companion.table.lending import (
    TRIES,
    Sharing,
    awaited,
    loans,
    may_show_papers,
    pin_wanted,
    tries_left,
)
from companion.table.moderating import retreat
from companion.table.seating import handovers
from companion.table.steps import ready_ahead
from companion.table.teaching import practice_due

from .disputes import own_presses, secret_history
from .permits import handover_screen
from .shapes import (
    AllSecrets,
    AssistantView,
    ConsoleView,
    HandoverView,
    SeatView,
    Secret,
    SeenView,
    TalkView,
)


def seat_views(evening: Evening) -> dict[int, SeatView]:
    step, lent = evening.step, [loan.seat for loan in loans(evening)]
    # Whose turn it is teaches nobody anything, so most moves reuse the last answer.
    secrets = _secrets(replace(evening.game, waiting=())) if evening.in_game else {}
    playing = (*evening.game.seats_in, step.seat) if evening.in_game else ()  # last words too
    presses = own_presses(evening.dealt) if evening.in_game else {}
    return {
        seat: {
            "seat": seat,
            "lent": seat in lent,
            "secret": None if step.hides_papers(seat) or evening.practising else secrets.get(seat),
            "presses": None if step.hides_papers(seat) else presses.get(seat),
            "notebook": notebook_view(evening, seat),
            "task": step.task(evening, seat) if seat in playing else None,
            "ready_ahead": None if seat in lent else ready_ahead(evening, seat),
        }
        for seat in evening.numbers
    }


def handover_views(evening: Evening) -> dict[int, HandoverView]:
    """The hand-over screens that are up, by their numbers. They hold no secret."""
    browsers = (
        *evening.access.lent,
        evening.access.house,
        *(loan.browser for loan in loans(evening)),
    )
    screens = {handover_screen(evening, browser): browser for browser in browsers}
    return {at: _handover(evening, browser) for at, browser in screens.items() if at is not None}


def _handover(evening: Evening, browser: str) -> HandoverView:
    seat = awaited(evening, browser) or MODERATOR
    lent = any(loan.seat == seat for loan in loans(evening))
    view: HandoverView = {"seat": seat, "handover": True, "lent": lent}
    if wanted := pin_wanted(evening, browser):
        left = tries_left(evening)
        view["pin"] = {"wanted": wanted, "tries_left": left, "mistyped": left < TRIES}
    return view


def assistant_view(evening: Evening) -> AssistantView:
    return {"viewer": "assistant"}


def console_view(evening: Evening) -> ConsoleView:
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
        "has_pin": bool(evening.access.pin),
        "may_show_papers": may_show_papers(evening),
        "links": [
            {"kind": link.kind, "seat": link.seat, "token": link.token, "name": link.name}
            for link in handovers(evening)
            if link.open
        ],
        # Which of the two has the house phone would tell how their talk goes.
        "loans": [
            loan.seat for loan in loans(evening) if not (loan.shared and loan.need is Need.MOVE)
        ],
        "lacks": [{"seat": cue.seat, "needs": cue.key} for cue in lacks(evening, evening.numbers)],
        "house_phone": {
            "paired": bool(evening.access.house),
            "key": evening.access.house_key,
            "stopped": evening.part(Sharing).stopped is not None,
        },
        "undo": {"heard": back.heard} if back else None,
        "secrets": _all_secrets(evening) if trusted and evening.in_game else None,
    }


@lru_cache(maxsize=1)
def _secrets(game: Game) -> dict[int, Secret]:
    return {player.seat: _secret(knowledge(game, player.seat)) for player in game.players}


def _secret(mine: Knowledge) -> Secret:
    return {
        "role": mine.role,
        "traits": mine.traits,
        "side": mine.side,
        "armed": mine.armed,
        "self_saved": mine.self_saved,
        "seen": [cast(SeenView, asdict(seen)) for seen in mine.seen],
        "own": to_builtins(mine.own),
        "talks": [cast(TalkView, asdict(talk)) for talk in mine.talks],
    }


def _all_secrets(evening: Evening) -> AllSecrets:
    game, step = evening.game, evening.step
    asked, known = step.console_task(evening), _secrets(replace(game, waiting=()))
    saves = game.edition.saves - game.saves_spent
    signs = [] if evening.paused or waits_for_moderator(evening) else step.signs(evening)
    return {
        "owner_guns": game.owner_guns,
        "history": secret_history(evening),
        "entered": asked.get("entered", []),
        "yet_to_press": asked.get("yet_to_press", []),
        "task": asked.get("task"),
        "by_hand": by_hand(evening),
        "watch": [{"seat": seat, "sign": sign} for seat, sign in signs if evening.is_in(seat)],
        "watch_from": evening.live.speech.ends,
        "seats": [
            {
                "seat": player.seat,
                "role": player.role,
                "side": player.side,
                "joined": player.side is not game.edition.cast[player.role].side,
                "saves": saves if game.has(player.seat, Trait.SAVES) else 0,
                "own": known[player.seat]["own"],
                "armed": player.armed,
                "vest": player.vest,
                "task": step.task_at_console(evening, player.seat) if player.in_game else None,
            }
            for player in game.players
        ],
    }
