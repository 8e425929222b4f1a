"""Tying each number pad to its seat: "seat three, press a key"."""

from companion.table.core.cues import Cue
from companion.table.core.draft import Draft
from companion.table.core.evening import MODERATOR_PAD
from companion.table.core.step import BETWEEN_GAMES, Kind
from companion.table.intents.dispatch import Request, SenderKind, intent

PAD_SECONDS = 20  # a seat with no pad is passed over


@intent("bind_pads", SenderKind.BOX, SenderKind.CONSOLE, during=BETWEEN_GAMES, names_step=True)
def bind_pads(draft: Draft, request: Request) -> None:
    draft.cut()
    draft.evening.play = None
    draft.change_live(newly_bound=frozenset())
    _ask(draft, 1)
    draft.change_step(pads_before=draft.evening.pads)


@intent("pad_key", SenderKind.BOX, during={Kind.PADS}, needs=("pad",), names_step=True)
def pad_key(draft: Draft, request: Request) -> None:
    evening, pad = draft.evening, request.args["pad"].text()
    if pad not in evening.live.newly_bound:
        tie(draft, pad, evening.step.seat or MODERATOR_PAD)
        draft.change_live(newly_bound=evening.live.newly_bound | {pad})
        draft.cut()
        _ask_next(draft)


@intent("finish_pads", SenderKind.CONSOLE, during={Kind.PADS})
def finish_pads(draft: Draft, request: Request) -> None:
    """The seats that were not reached keep the pads that they had."""
    draft.cut()
    draft.enter(Kind.LOBBY, Cue("pads_done"), seconds=None)


@intent("cancel_pads", SenderKind.CONSOLE, during={Kind.PADS})
def cancel_pads(draft: Draft, request: Request) -> None:
    draft.evening.pads = draft.evening.step.pads_before
    draft.cut()
    draft.enter(Kind.LOBBY, Cue("pads_cancelled"), seconds=None)


def tie(draft: Draft, pad: str, seat: int) -> None:
    others = (pair for pair in draft.evening.pads if pair[0] != pad and pair[1] != seat)
    draft.evening.pads = (*others, (pad, seat))


def skip_pad(draft: Draft) -> None:
    """A seat that is passed over has no pad, whatever it had before."""
    seat = draft.evening.step.seat or MODERATOR_PAD
    draft.evening.pads = tuple(pair for pair in draft.evening.pads if pair[1] != seat)
    _ask_next(draft)


def _ask_next(draft: Draft) -> None:
    step = draft.evening.step
    if step.seat:
        _ask(draft, step.seat + 1)
        draft.change_step(pads_before=step.pads_before)
    else:
        draft.enter(Kind.LOBBY, Cue("pads_done"), seconds=None)


def _ask(draft: Draft, seat: int) -> None:
    if seat in draft.evening.numbers:
        draft.enter(Kind.PADS, Cue("pad_press", seat), seconds=PAD_SECONDS, seat=seat)
    else:
        draft.enter(Kind.PADS, Cue("pad_press_moderator"), seconds=PAD_SECONDS)
