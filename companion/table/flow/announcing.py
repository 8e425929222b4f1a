"""Telling the table about those who have left."""

from msgspec.structs import asdict

from companion.table.core.cues import NUMBERS, Cue
from companion.table.core.draft import Draft
from companion.table.core.step import Kind
from companion.table.editions import steps_of

from .closed_eyes import SETTLE_SECONDS


def announce(draft: Draft) -> None:
    game = draft.evening.game
    told, kind = game.announced[-1], game.edition.identity_kind
    cues = [Cue(steps_of(game.edition).announcement)]
    for seat, identity in zip(told.seats, told.identities, strict=True):
        if told.by_name:
            cues.append(draft.call(f"{kind}_of", seat))
        cues.append(Cue(f"{kind}_{identity}"))
    for name, count in asdict(told.counts).items() if told.counts else ():
        number = Cue("count", number=count) if count in NUMBERS["count"] else Cue("count_many")
        cues += Cue(f"count_{name}"), number
    draft.change_play(announcements_told=len(game.announced))
    draft.enter(Kind.ANNOUNCE, *cues, seconds=SETTLE_SECONDS)
