"""Whom the moderator should watch while eyes are closed."""

from companion.editions.reinhart import OwnTrait, may_guess
from companion.rules import Trait
from companion.table.core.awaited import by_hand
from companion.table.core.evening import Evening
from companion.table.core.step import Kind
from companion.table.editions import steps_of
from companion.table.moderator.narrating import waits_for_narrator

from .shapes import WatchView


def to_watch(evening: Evening) -> list[WatchView]:
    """No more than whoever is awake at this step may know, since they can see the console."""
    if evening.paused or waits_for_narrator(evening):
        return []
    return [{"seat": seat, "sign": sign} for seat, sign in _signs(evening) if evening.is_in(seat)]


def _signs(evening: Evening) -> list[tuple[int, str]]:
    game, kind = evening.game, evening.step.kind
    if look := steps_of(evening.edition).look(kind):
        signs = dict.fromkeys(look.wakes, "wakes") | dict.fromkeys(look.thumbs, "thumb")
        return [(one.seat, signs[one.role]) for one in game.players if one.role in signs]
    if kind is Kind.DOCTOR and (saver := game.holder(Trait.SAVES).seat) in by_hand(evening):
        return [(saver, "decides")]
    if kind is Kind.NIGHT and may_guess(game, guesser := game.holder(OwnTrait.GUESSES).seat):
        return [(guesser, "wakes")]
    return []
