"""What anyone in the room may see. Nothing here reads a role, a gun or a press."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import to_builtins

from companion.rules import SHOTS_A_ROUND, TALKS_A_ROUND, Sheet
from companion.table.core import (
    LANGUAGES,
    Cue,
    Evening,
    Settings,
    edition_of,
    next_starts_step,
    owed,
    prompted,
    reach,
)
from companion.table.dealing import is_trial
from companion.table.seating import Pairing, handovers
from companion.table.steps import News
from companion.table.teaching import practice_view, slide_view

from .music import music_scene
from .shapes import ClockView, GameView, Line, OccupantView, PromptView, PublicView, StepView
from .story import history

Subtitler = Callable[[Cue, str], str]

# An address is read out sign by sign, and shown as one would type it.
_ADDRESS_SIGNS = {"dot": ".", "colon": ":"}


def public_view(evening: Evening, text: Subtitler) -> PublicView:
    step, live = evening.step, evening.live
    return {
        "evening": evening.number,
        "settings": _settings(evening.settings),
        "edition": edition_of(evening).rules.key,
        "moderated": evening.moderated,
        "step": _step(evening),
        "paused": evening.paused,
        "eyes_closed": evening.eyes_closed,
        "music": music_scene(evening),
        "clock": _clock(evening),
        "line": _subtitle(step.cues, text),
        "notices": [{"line": _subtitle(n.cues, text), "speaker": n.speaker} for n in live.notices],
        "narrated": evening.narrated,
        "prompt": _prompt(evening, text) if prompted(evening) else None,
        "speech": {"id": live.speech.id, "cut": live.speech.cut},
        "speaker": live.conditions.get("speaker", True),
        "seats": _seats(evening),
        "game": _game(evening) if evening.play else None,
        "requests": [
            {"kind": link.kind, "seat": link.seat, "until": link.until}
            for link in handovers(evening)
            if not link.open
        ],
        "slide": slide_view(evening),
        "practice": practice_view(evening),
        "friendly": evening.friendly,
        "trial": is_trial(evening),
        "pairing": evening.part(Pairing).until is not None,
    }


def _prompt(evening: Evening, text: Subtitler) -> PromptView:
    line = _subtitle(evening.live.prompt or evening.step.cues, text)
    return {"line": line, "fixed": next_starts_step(evening)}


def _step(evening: Evening) -> StepView:
    step, shown = evening.step, evening.step.shown(evening)
    return {
        "id": step.id,
        "kind": step.kind,
        "seat": step.seat,
        "other": step.other,
        "purpose": shown.get("purpose"),
        "waiting": step.waiting(evening),
        "ended": None if evening.paused else evening.live.window.ended,
        "at_once": shown.get("at_once", False),
        "silent": shown.get("silent", False),
        "inviting": shown.get("inviting", False),
        "challengers": shown.get("challengers", []),
        "asking": shown.get("asking", []),
    }


@lru_cache(maxsize=1)
def _settings(settings: Settings) -> dict[str, object]:
    shown: dict[str, object] = to_builtins(settings)
    return shown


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
    if not timer or not evening.step.shows_clock or evening.live.window.ended is not None:
        return None
    if prompted(evening) and not (next_starts_step(evening) or evening.step.is_speech):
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
            "phone": (way := reach(evening, seat)).phone,
            "numpad": way.numpad,
            "buttons": way.buttons,
            "warnings": warned.count(seat),
            "speeches_owed": len(owed(evening, seat)) if seat in silenced else 0,
        }
        for seat, occupant in zip(evening.chairs, evening.seats, strict=False)
    ]


def _game(evening: Evening) -> GameView:
    play, game = evening.dealt, evening.game
    outcome = None if evening.in_play else game.outcome
    # A result belongs to the round, and the phase, that it ends.
    shown = play.games[-2] if isinstance(evening.step, News) else game
    if shown.round < game.round:
        game = shown
    return {
        "round": game.round if play.recognition_held else 1,
        "rules": game.rules.departures(),
        "identity_kind": game.edition.identity_kind,
        "identities": game.edition.identities,
        "talks_left": TALKS_A_ROUND - len(game.round_talks),
        "shots_left": SHOTS_A_ROUND - game.shots,
        "phase": shown.phase,
        "history": [] if play.practice else history(evening),
        "to_expel": list(play.to_expel),
        "bots": play.sheet.bots,
        "outcome": {"winner": outcome.winner, "ending": outcome.ending} if outcome else None,
    }
