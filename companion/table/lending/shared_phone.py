"""One phone for those who have none: the house phone, or the moderator's own.

It goes round for the roles, goes with the two to a talk, and visits whoever asks for their papers.
Each visit is a loan, so the hand-over screen stands between any two holders.
"""

from msgspec import Struct
from msgspec.structs import replace

from companion.table.core import MODERATOR, Cue, Draft, Evening, Input, Need, reach, shared_phone
from companion.table.steps import Roles, Talk

from .loans import Loan, drop_loan, keep_loans, loans, owner_of, shared_loan, watch_loans

LOOK_SECONDS = 60


class Sharing(Struct, frozen=True):
    """The way of the phone that goes round."""

    due: tuple[int, ...] = ()  # who is to look at their papers, in order
    picked: int = 0  # by the moderator, to look now or not at all
    last: int = 0  # how far round it has come with the roles
    stopped: str | None = None  # the kind of step at which it was handed back


class Visit(Struct, frozen=True):
    seat: int
    need: Need | None  # None for a look at the papers


def watch_phones(draft: Draft) -> None:
    """After every change."""
    evening = draft.evening
    _keep_list(draft)
    held, visit = shared_loan(evening), _next_visit(evening)
    if visit != (Visit(held.seat, held.need) if held else None):
        _pass_on(draft, visit)
    watch_loans(draft)
    _return_console(draft)


def end_loan(draft: Draft, seat: int) -> None:
    visit = shared_loan(draft.evening)
    if visit and visit.seat == seat:
        if visit.need is not Need.MOVE:
            _end_look(draft, seat)
        if visit.need:  # or the phone would come straight back
            draft.keep(replace(draft.evening.part(Sharing), stopped=draft.evening.step.kind))
    drop_loan(draft, seat)


def yet_to_see(evening: Evening) -> list[int]:
    """Those who have not seen their role at the deal."""
    return evening.step.waiting(evening) if isinstance(evening.step, Roles) else []


def goes_round(evening: Evening) -> bool:
    return isinstance(evening.step, Roles) and evening.settings.input is not Input.PHONES


def may_show_papers(evening: Evening) -> bool:
    return evening.in_play and bool(shared_phone(evening)) and _may_look(evening)


def _end_look(draft: Draft, seat: int) -> None:
    """The shared phone need not come to this seat again."""
    evening, sharing = draft.evening, draft.evening.part(Sharing)
    due = tuple(other for other in sharing.due if other != seat)
    draft.keep(replace(sharing, due=due, picked=0 if sharing.picked == seat else sharing.picked))
    if evening.play and seat in (owed := evening.play.looks_owed):
        draft.change_play(looks_owed=tuple(other for other in owed if other != seat))


def _keep_list(draft: Draft) -> None:
    """Who is still to look at their papers."""
    evening, kind, held = draft.evening, draft.evening.step.kind, shared_loan(draft.evening)
    if not evening.in_play:
        draft.keep(Sharing())
        return
    if held and held.browser != shared_phone(evening):
        # Whoever has just paired a phone must not be handed the visit that was under way.
        draft.keep(Sharing(stopped=kind))
        draft.change_play(looks_owed=())
        return
    if held and held.need is Need.ROLE and held.seat not in yet_to_see(evening):
        _end_look(draft, held.seat)
    elif held and held.until is not None:
        broken_off = held.open and not _may_look(evening)
        if broken_off or draft.now >= held.until:
            _end_look(draft, held.seat)
    # Both look after every talk. One who had to ask would tell the table that he was armed.
    if two := _in_talk(evening):
        draft.change_play(looks_owed=tuple(dict.fromkeys((*evening.dealt.looks_owed, *two))))
    # After a power cut, a look would run out before the phone was back.
    owed = () if evening.paused == "boot" else evening.dealt.looks_owed
    sharing = evening.part(Sharing)
    due = tuple(dict.fromkeys((*sharing.due, *owed)))
    last = sharing.last if isinstance(evening.step, Roles) else 0
    picked = sharing.picked if _may_look(evening) else 0
    stopped = kind if sharing.stopped == kind else None
    draft.keep(Sharing(due, picked, last, stopped))


def _may_look(evening: Evening) -> bool:
    step = evening.step
    return step.between_moves or (bool(evening.paused) and not isinstance(step, Talk))


def _in_talk(evening: Evening) -> list[int]:
    """Those of a talk's two who depend on the house phone."""
    two = evening.step.on_house_phone(evening) if isinstance(evening.step, Talk) else []
    return [seat for seat in two if not _has_borrowed(evening, seat)]


def _has_borrowed(evening: Evening, seat: int) -> bool:
    return any(loan.seat == seat and not loan.shared for loan in loans(evening))


def _next_visit(evening: Evening) -> Visit | None:
    sharing, step = evening.part(Sharing), evening.step
    if not evening.in_play or not shared_phone(evening):
        return None
    if (first := sharing.picked or next(iter(sharing.due), 0)) and _may_look(evening):
        unseen = first in yet_to_see(evening) and not evening.paused
        return Visit(first, Need.ROLE if unseen else None)
    # A paused table may need its console, which this phone can be.
    if sharing.stopped or evening.paused:
        return None
    if isinstance(step, Talk) and (two := _in_talk(evening)):
        return Visit(two[0] if len(two) == 1 else _to_act(step, shared_loan(evening)), Need.MOVE)
    if goes_round(evening):
        seats = [seat for seat in yet_to_see(evening) if reach(evening, seat).shares_phone]
        seats = [seat for seat in seats if not _has_borrowed(evening, seat)]
        onward = [seat for seat in seats if seat >= sharing.last] or seats
        return Visit(onward[0], Need.ROLE) if onward else None
    return None


def _to_act(step: Talk, held: Loan | None) -> int:
    """Which of the two a talk waits for."""
    talk = step.secret
    if talk.asked and not talk.claim:
        return step.guest
    if done := talk.proposer or next(iter(talk.returned), None):
        return step.partner(done)
    # Whoever answered an offer reads the owner's note before passing the phone on.
    return held.seat if held and talk.gun is not None else step.seat


def _pass_on(draft: Draft, visit: Visit | None) -> None:
    evening = draft.evening
    held, phone = shared_loan(evening), shared_phone(evening)
    kept = [loan for loan in loans(evening) if not loan.shared]
    if visit:
        until = None if visit.need else draft.now + LOOK_SECONDS
        kept = [loan for loan in kept if loan.browser != phone and loan.seat != visit.seat]
        kept.append(Loan(visit.seat, phone, visit.need, until, shared=True))
    keep_loans(draft, kept)
    # Where the phone is in a talk tells what is being said there.
    if visit and visit.need is not Need.MOVE:
        if visit.need:
            draft.keep(replace(evening.part(Sharing), last=visit.seat))
        draft.say(evening.call("your_look", visit.seat))
    elif held and isinstance(evening.step, Roles) and not yet_to_see(evening):
        draft.say(Cue("phone_to_moderator"))


def _return_console(draft: Draft) -> None:
    """A console that holds no secret need not wait for one person to take it back."""
    evening = draft.evening
    phone, lent = shared_phone(evening), evening.access.lent
    idle = all(loan.browser != phone for loan in loans(evening))
    if phone in lent and idle and not evening.moderated and owner_of(evening, phone) == MODERATOR:
        draft.change_access(lent=tuple(mark for mark in lent if mark != phone))
