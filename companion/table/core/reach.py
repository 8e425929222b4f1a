"""How each seat can answer right now. It rests on devices alone, never on a role or a press."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from .evening import Evening, Step
from .live import Link
from .settings import Input, Voting
from .tasks import Asked

Device = Literal["on", "lost"] | None


class Reach(Struct, frozen=True):
    phone: Device
    numpad: Device
    buttons: bool
    bot: bool
    link: Link
    moderated: bool
    table: Input

    @property
    def by_touch(self) -> bool:
        """Whether the seat can answer with no phone to unlock."""
        return self.buttons or self.bot or self.numpad == "on"

    @property
    def has_nothing(self) -> bool:
        """A table of hands counts on no phone, nor on a lost pad."""
        counted = self.table is not Input.HANDS and (self.phone or self.numpad)
        return not (self.by_touch or counted)

    @property
    def by_hand(self) -> bool:
        """Whether the seat answers by raising a hand for the moderator."""
        return self.moderated and (self.has_nothing or self.link.excused)

    @property
    def shares_phone(self) -> bool:
        """Whether this player sees their papers only on a phone that is not theirs."""
        return not (self.phone or self.bot)

    @property
    def can_tick(self) -> bool:
        """With eyes open a hand is no secret, and two buttons cannot name a player."""
        if self.link.excused:  # it holds up no vote, unless it has another way to vote
            return not (self.moderated or self.buttons)
        return bool(self.bot or self.numpad or self.phone) and not self.has_nothing

    def needs_phone(self, asked: Asked) -> bool:
        """Whether the answer depends on the seat's phone, or on a pad that is unplugged."""
        names = asked is Asked.NAME and not self.moderated and self.phone
        if names or (asked is Asked.TICK and self.buttons and not self.bot):
            return self.numpad != "on"
        return not self.by_touch and not self.has_nothing


def reach(evening: Evening, seat: int) -> Reach:
    occupant, link = evening.occupant(seat), evening.link(seat)
    pad = next((pad for pad, owner in evening.pads if owner == seat), None)
    return Reach(
        phone=_device(bool(occupant.browser), link.connected),
        numpad=_device(pad is not None, pad in evening.live.pads),
        buttons=seat in evening.buttons,
        bot=occupant.bot,
        link=link,
        moderated=evening.moderated,
        table=evening.settings.input,
    )


def _device(exists: bool, works: bool) -> Device:
    return ("on" if works else "lost") if exists else None


def by_hand(evening: Evening) -> list[int]:
    return [seat for seat in evening.game.seats_in if reach(evening, seat).by_hand]


def needing_phones(evening: Evening, step: Step) -> list[int]:
    """Those who have a phone to unlock, or a pad to plug back in, for this step."""
    seats = (seat for seat in evening.game.seats_in if not evening.link(seat).excused)
    return [seat for seat in seats if reach(evening, seat).needs_phone(step.asked(evening, seat))]


def can_vote_at_once(evening: Evening, seats: Iterable[int]) -> bool:
    at_once = evening.settings.vote is Voting.AT_ONCE
    return at_once and all(reach(evening, seat).can_tick for seat in seats)


def shared_phone(evening: Evening) -> str:
    """The browser that goes round, if there is one."""
    house = evening.settings.input is Input.HOUSE_PHONE and evening.access.house
    return house or evening.access.console


def needing_house_phone(evening: Evening, *seats: int) -> list[int]:
    """Of those who are to talk. A bot can be talked to only by phone, at any kind of table."""
    with_bot = any(evening.occupant(seat).bot for seat in seats)
    if not (with_bot or evening.settings.input is Input.HOUSE_PHONE) or not shared_phone(evening):
        return []
    return [seat for seat in seats if reach(evening, seat).shares_phone]
