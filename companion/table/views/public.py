"""What anyone in the room may see. Nothing here reads a role, a gun or a press."""

from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache

from companion.editions.reinhart import OwnPhase
from companion.rules import SHOTS_A_ROUND, TALKS_A_ROUND, Sheet
from companion.table.core.awaited import unheard
from companion.table.core.cues import Cue
from companion.table.core.equipment import not_ready, numpad, phone, votes_at_once
from companion.table.core.evening import Evening
from companion.table.core.settings import LANGUAGES, Settings
from companion.table.core.step import EYES_CLOSED, RECOGNITION, SPEECHES, WINDOWS, Kind, Purpose
from companion.table.moderator.lost_speeches import owed
from companion.table.moderator.narrating import narrating, runs_fixed

from .lesson import practice_view, slide_view
from .shapes import ClockView, GameView, Line, OccupantView, PromptView, PublicView
from .story import history

Subtitler = Callable[[Cue, str], str]

_CLOCKED = SPEECHES | WINDOWS | RECOGNITION | {Kind.AIM, Kind.READY, Kind.ROLES, Kind.PADS}
# An address is read out sign by sign, and shown as one would type it.
_ADDRESS_SIGNS = {"dot": ".", "colon": ":"}


def public_view(evening: Evening, text: Subtitler) -> PublicView:
    step, live = evening.step, evening.live
    return {
        "evening": evening.number,
        "settings": _settings(evening.settings),
        "edition": evening.edition.key,
        "moderated": evening.moderated,
        "step": {
            "id": step.id,
            "kind": step.kind,
            "seat": step.seat,
            "other": step.other,
            "purpose": step.purpose,
            "waiting": _waiting(evening),
            "ended": None if evening.paused else live.window.ended,
            "at_once": step.purpose is Purpose.VOTE and votes_at_once(evening),
            "silent": step.silent,
        },
        "paused": evening.paused,
        "eyes_closed": eyes_closed(evening),
        "clock": _clock(evening),
        "line": _subtitle(step.cues, text),
        "notices": [_subtitle(notice.cues, text) for notice in live.notices],
        "narrated": evening.narrated,
        "prompt": _prompt(evening, text) if narrating(evening) else None,
        "speech": {"id": live.speech.id, "cut": live.speech.cut},
        "speaker": live.conditions.get("speaker", True),
        "seats": _seats(evening),
        "game": _game(evening) if evening.play else None,
        "requests": [
            {"kind": link.kind, "seat": link.seat, "until": link.until}
            for link in live.handovers
            if not link.open
        ],
        "slide": slide_view(evening),
        "practice": practice_view(evening),
        "friendly": evening.friendly,
        "pairing": live.pairing_until is not None,
    }


def _prompt(evening: Evening, text: Subtitler) -> PromptView:
    line = _subtitle(evening.live.prompt or evening.step.cues, text)
    return {"line": line, "fixed": runs_fixed(evening)}


def _waiting(evening: Evening) -> list[int]:
    if evening.step.kind in (Kind.ROLES, Kind.READY):
        return not_ready(evening)
    return unheard(evening) if evening.live.window.named and not evening.paused else []


def eyes_closed(evening: Evening) -> bool:
    return evening.step.kind in EYES_CLOSED and not evening.paused


@lru_cache(maxsize=1)
def _settings(settings: Settings) -> dict[str, object]:
    return asdict(settings)


@lru_cache(maxsize=16)
def _subtitle(cues: tuple[Cue, ...], text: Subtitler) -> Line:
    def joined(lang: str) -> str:
        line = ""
        for cue in cues:
            words = text(cue, lang)
            sign = _ADDRESS_SIGNS.get(cue.key, str(cue.number) if cue.key == "digit" else None)
            line += sign if sign else f"{words} " if words else ""
        return line.strip()

    return {lang: joined(lang) for lang in LANGUAGES}


def _clock(evening: Evening) -> ClockView | None:
    """`left` runs down from `since`, on the box's own clock, so the view need not tick."""
    timer = evening.timer
    if not timer or evening.step.kind not in _CLOCKED or evening.live.window.ended is not None:
        return None
    if narrating(evening) and not (runs_fixed(evening) or evening.step.kind in SPEECHES):
        return None
    warning = evening.live.warned
    return {"total": timer.total, "left": timer.left, "since": timer.since, "warning": warning}


def _warned(sheet: Sheet) -> list[int]:
    """A seat for each warning that it has. A substitute begins with none."""
    given = ((sheet.chair(warning.seat), warning.holder) for warning in sheet.warnings)
    return [seat for seat, holder in given if holder == sheet.sanction(seat).holder]


def _seats(evening: Evening) -> list[OccupantView]:
    playing = evening.game.seats_in if evening.in_game else evening.chairs
    warned = _warned(evening.dealt.sheet) if evening.in_game else []
    silenced = {lost.seat for lost in evening.dealt.silenced} if evening.in_game else set()
    return [
        {
            "seat": seat,
            "name": occupant.name,
            "confirmed": occupant.confirmed,
            "bot": occupant.bot,
            "in": seat in playing,
            "phone": phone(evening, seat),
            "numpad": numpad(evening, seat),
            "buttons": seat in evening.buttons,
            "warnings": warned.count(seat),
            "speeches_owed": len(owed(evening, seat)) if seat in silenced else 0,
        }
        for seat, occupant in zip(evening.chairs, evening.seats, strict=False)
    ]


def _game(evening: Evening) -> GameView:
    play, game = evening.dealt, evening.game
    outcome = game.outcome if evening.step.kind in (Kind.OVER, Kind.STORY) else None
    # A result belongs to the round, and the phase, that it ends.
    shown = play.games[-2] if evening.step.kind in (Kind.VERDICT, Kind.ANNOUNCE) else game
    if shown.round < game.round:
        game = shown
    return {
        "round": game.round if play.recognition_held else 1,
        "rules": game.rules.departures(),
        "identity_kind": game.edition.identity_kind,
        "identities": game.edition.identities,
        "talks_left": TALKS_A_ROUND - len(game.round_talks),
        "shots_left": SHOTS_A_ROUND - game.shots,
        "chaos": shown.phase is OwnPhase.CHOOSE,
        "history": [] if play.practice else history(play),
        "to_expel": list(play.to_expel),
        "outcome": {"winner": outcome.winner, "ending": outcome.ending} if outcome else None,
    }
