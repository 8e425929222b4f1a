"""What each seat has to answer with."""

from collections.abc import Iterable

from companion.editions.reinhart import OwnPhase
from companion.rules import Phase

from .cues import Cue
from .evening import Evening
from .phones import shared_phone
from .settings import Input, Voting
from .step import EYES_CLOSED, Kind


def numpad(evening: Evening, seat: int) -> str | None:
    """Whether the seat's number pad is "on" or "lost", if it has one."""
    for pad, owner in evening.pads:
        if owner == seat:
            return "on" if pad in evening.live.pads else "lost"
    return None


def phone(evening: Evening, seat: int) -> str | None:
    if not evening.occupant(seat).browser:
        return None
    return "on" if seat in evening.live.phones else "lost"


def answers_by_touch(evening: Evening, seat: int) -> bool:
    """Whether the seat can answer with no phone to unlock."""
    return seat in evening.buttons or evening.occupant(seat).bot or numpad(evening, seat) == "on"


def has_nothing(evening: Evening, seat: int) -> bool:
    """Whether the seat answers by hand. A table of hands counts on no phone, nor on a lost pad."""
    if answers_by_touch(evening, seat):
        return False
    return evening.settings.input is Input.HANDS or not (
        phone(evening, seat) or numpad(evening, seat)
    )


def shares_phone(evening: Evening, seat: int) -> bool:
    """Whether this player sees their papers only on a phone that is not theirs."""
    occupant = evening.occupant(seat)
    return not (occupant.browser or occupant.bot)


def needing_house_phone(evening: Evening, *seats: int | None) -> list[int]:
    if evening.settings.input is not Input.HOUSE_PHONE or not shared_phone(evening):
        return []
    return [seat for seat in seats if seat and shares_phone(evening, seat)]


def can_vote_at_once(evening: Evening, seats: Iterable[int]) -> bool:
    """With eyes open a hand is no secret, and two buttons cannot name a player."""

    def can_tick(seat: int) -> bool:
        if seat in evening.live.excused:  # cut off: is there another way to vote?
            return not (evening.moderated or seat in evening.buttons)
        named = evening.occupant(seat).bot or numpad(evening, seat) or phone(evening, seat)
        return bool(named) and not has_nothing(evening, seat)

    return evening.settings.vote is Voting.AT_ONCE and all(map(can_tick, seats))


def votes_at_once(evening: Evening) -> bool:
    """Whether the vote that is due, or under way, is taken with eyes open."""
    kind, game = evening.step.kind, evening.game
    due = game.phase is Phase.VOTE and kind not in EYES_CLOSED and kind is not Kind.OPEN
    return kind is Kind.TICKS or (due and can_vote_at_once(evening, game.seats_in))


def _needs_more(evening: Evening, seat: int, target: int | None) -> bool:
    """Whether the seat depends on its phone, or on a pad that is unplugged."""
    names = seat == target or evening.game.phase is OwnPhase.GUESS
    if names and not evening.moderated and phone(evening, seat):
        return numpad(evening, seat) != "on"  # two buttons cannot name a player
    if seat in evening.buttons and not evening.occupant(seat).bot and votes_at_once(evening):
        return numpad(evening, seat) != "on"
    return not answers_by_touch(evening, seat) and not has_nothing(evening, seat)


def cut_off(evening: Evening, target: int | None) -> list[int]:
    seats = (seat for seat in evening.game.seats_in if phone(evening, seat) != "on")
    return [seat for seat in seats if _needs_more(evening, seat, target)]


def needing_ready(evening: Evening, target: int | None) -> list[int]:
    """Those who have a phone to unlock, or a pad to plug back in, before eyes close."""
    seats = (seat for seat in evening.game.seats_in if seat not in evening.live.excused)
    return [seat for seat in seats if _needs_more(evening, seat, target)]


def not_ready(evening: Evening) -> list[int]:
    """Those whom the table waits for, to see their roles or before eyes close."""
    step = evening.step
    seats = evening.game.seats_in if step.kind is Kind.ROLES else needing_ready(evening, step.other)
    return [seat for seat in seats if seat not in (*step.ready, *evening.dealt.to_expel)]


def lacks(evening: Evening, seats: Iterable[int]) -> list[Cue]:
    """Which of these seats would start the game without a device that they need."""
    phoneless = (seat for seat in seats if shares_phone(evening, seat))
    return [Cue(need, seat) for seat in phoneless for need in _needs(evening, seat)]


def _needs(evening: Evening, seat: int) -> list[str]:
    table, alone = evening.settings.input, not evening.moderated
    if table is Input.HANDS:
        return []
    if alone and needing_house_phone(evening, seat):
        return [] if numpad(evening, seat) == "on" else ["needs_number_pad"]
    needs = {"needs_phone": alone, "needs_pad": not answers_by_touch(evening, seat)}
    return [need for need, lacking in needs.items() if lacking]
