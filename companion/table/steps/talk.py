"""A private talk: a question, an offer of the owner's gun, and the way back."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion import rules
from companion.table.core import (
    ConsoleTask,
    Cue,
    Draft,
    Evening,
    Hidden,
    Refused,
    Request,
    Retreat,
    SenderKind,
    Task,
    needing_house_phone,
    player_intent,
    read_seat,
    step_intent,
)

from .choices import check_turn
from .news import Verdict
from .speech import WARNING_SECONDS, SpeechStep, warn

PASSING_SECONDS = 30  # more for a talk in which the house phone goes to and fro


class Conversation(Hidden, frozen=True):
    asked: bool = False
    claim: str | None = None
    proposer: int | None = None  # who waits for the other to agree to a gun
    giver: int | None = None
    gun: bool | None = None  # the owner's answer
    returned: tuple[int, ...] = ()
    entered: tuple[int, ...] = ()  # by the moderator: the guest's answer, the inviter's gun


class Talk(SpeechStep, frozen=True, kw_only=True):
    kind = "talk"

    guest: int
    secret: Conversation = Conversation()

    @property
    def other(self) -> int:
        return self.guest

    def partner(self, seat: int) -> int:
        return self.guest if seat == self.seat else self.seat

    def on_house_phone(self, evening: Evening) -> list[int]:
        return needing_house_phone(evening, self.seat, self.guest)

    def lines(self, evening: Evening) -> Sequence[Cue]:
        phone = [Cue("take_house_phone")] if self.on_house_phone(evening) else []
        return evening.call("talk_host", self.seat), evening.call("talk_guest", self.guest), *phone

    def seconds(self, evening: Evening) -> float:
        passing = PASSING_SECONDS if self.on_house_phone(evening) else 0
        return evening.settings.timers.talk + passing

    def choosers(self, evening: Evening) -> Sequence[int]:
        return self.seat, self.guest

    def hides_papers(self, seat: int) -> bool:
        return seat in (self.seat, self.guest)  # "show me your phone" must prove nothing

    def task(self, evening: Evening, seat: int) -> Task | None:
        if seat not in (self.seat, self.guest):
            return None
        talk = self.secret
        return {
            "inviter": seat == self.seat,
            "asked": talk.asked,
            "answered": talk.claim is not None,
            "claim": talk.claim if seat == self.seat else None,
            "proposer": talk.proposer,
            "giver": talk.giver,
            "gun": talk.gun,
            "returned": list(talk.returned),
        }

    def console_task(self, evening: Evening) -> ConsoleTask:
        return {"entered": sorted(set(self.secret.entered))}

    def needs_moderator(self) -> bool:
        return True

    def next(self, draft: Draft, request: Request) -> None:
        """A button cannot show that a gun is on offer, so it gives every talk its last seconds."""
        timer = draft.evening.timer
        if request.by is SenderKind.BOX and timer and timer.held(draft.now).left > WARNING_SECONDS:
            draft.evening.timer = replace(timer, left=WARNING_SECONDS, since=None)
            warn(draft)
        else:
            super().next(draft, request)

    def retreat(self) -> Retreat:
        return Retreat(heard="talk")

    def wrap_up(self, draft: Draft) -> None:
        draft.make(rules.Talk(self.seat, self.guest, bool(self.secret.gun), self.secret.claim))

    def end(self, draft: Draft) -> None:
        self.wrap_up(draft)
        draft.enter(Verdict(cues=(Cue("talk_over", take=draft.evening.take),)))

    @player_intent("ask")
    def ask(self, draft: Draft, request: Request) -> None:
        check_turn(request, self.seat)
        if not self.secret.asked:  # a guest who was leaving is called back to answer
            self._keep(draft, replace(self.secret, asked=True, returned=()))

    @player_intent("answer", needs=("role",))
    def answer(self, draft: Draft, request: Request) -> None:
        check_turn(request, self.guest)
        if not self.secret.asked or self.secret.claim:
            raise Refused("not_now")
        self._keep(draft, replace(self.secret, claim=self._claim(draft.evening, request)))

    @player_intent("gun", needs=("want",))
    def offer(self, draft: Draft, request: Request) -> None:
        seat, talk = request.seat, self.secret
        check_turn(request, self.seat, self.guest)
        if talk.gun or talk.proposer:
            raise Refused("not_now")
        gives = request.args["want"].choice(("give", "take")) == "give"
        giver = seat if gives else self.partner(seat)
        self._keep(draft, replace(talk, proposer=seat, giver=giver, gun=None, returned=()))

    @player_intent("withdraw")
    def withdraw(self, draft: Draft, request: Request) -> None:
        check_turn(request, self.seat, self.guest)
        if self.secret.proposer != request.seat:
            raise Refused("not_now")
        self._keep(draft, replace(self.secret, proposer=None, giver=None))

    @player_intent("agree", needs=("yes",))
    def agree(self, draft: Draft, request: Request) -> None:
        check_turn(request, self.seat, self.guest)
        talk = self.secret
        if talk.proposer != self.partner(request.seat) or not talk.giver:
            raise Refused("not_now")
        passes = request.args["yes"].flag() and self._can_pass(draft.evening, talk.giver)
        self._keep(draft, replace(talk, proposer=None, gun=passes))

    @player_intent("return")
    def come_back(self, draft: Draft, request: Request) -> None:
        check_turn(request, self.seat, self.guest)
        talk = self.secret
        if talk.proposer:
            raise Refused("offer_pending")
        if talk.asked and not talk.claim and request.seat == self.guest:
            raise Refused("answer_first")
        if self.partner(request.seat) in talk.returned:
            self.end_now(draft)
        else:
            self._keep(draft, replace(talk, returned=(request.seat,)))

    @step_intent("enter_answer", SenderKind.CONSOLE, needs=("role",), trusted=True)
    def enter_answer(self, draft: Draft, request: Request) -> None:
        """The question and its answer, as the moderator heard them. A second one corrects it."""
        if self.secret.claim and self.guest not in self.secret.entered:
            raise Refused("answered_already")
        claim, entered = self._claim(draft.evening, request), (*self.secret.entered, self.guest)
        self._keep(draft, replace(self.secret, asked=True, claim=claim, entered=entered))

    @step_intent("enter_gun", SenderKind.CONSOLE, needs=("to",), trusted=True)
    def enter_gun(self, draft: Draft, request: Request) -> None:
        """Both have told the moderator that they agree."""
        talk, receiver = self.secret, read_seat(draft.evening, request.args["to"])
        if talk.gun or receiver not in (self.seat, self.guest):
            raise Refused("not_now")
        giver, entered = self.partner(receiver), (*talk.entered, self.seat)
        passes = self._can_pass(draft.evening, giver)
        self._keep(draft, replace(talk, proposer=None, giver=giver, gun=passes, entered=entered))

    def _claim(self, evening: Evening, request: Request) -> str:
        picked = request.args["role"].choice(evening.game.edition.identities)
        return rules.answer_given(evening.game, self.guest, picked)

    def _can_pass(self, evening: Evening, giver: int) -> bool:
        return rules.gun_can_pass(evening.game, giver, self.partner(giver))

    def _keep(self, draft: Draft, talk: Conversation) -> None:
        draft.evening.step = replace(self, secret=talk)
