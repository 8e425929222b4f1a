"""A player's turn: a speech, an invitation or a draw."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from companion import rules
from companion.table.core import (
    NUMBERS,
    SETTLE_SECONDS,
    ChoiceView,
    Cue,
    Draft,
    Evening,
    Expulsion,
    Hidden,
    Refused,
    Request,
    SenderKind,
    Task,
    go_on,
    passed,
    player_intent,
    read_seat,
    too_late,
)

from .challenge import Challenge, OwnSpeech, challengers
from .choices import check_turn, choices
from .closed_eyes import ready_call
from .shot import Aim, Draw
from .speech import SpeechStep
from .talk import Talk

LEAST_DRAW_SECONDS = 10


class Intention(Hidden, frozen=True):
    speaking: bool = False  # an unarmed draw looks the same


class Turn(SpeechStep, frozen=True, kw_only=True):
    kind = "turn"
    between_moves = True

    silent: bool = False  # its speech is lost
    late: bool = False  # it is too far on for an invitation
    asking: tuple[int, ...] = ()  # for a challenge, first come first
    secret: Intention = Intention()

    def lines(self, evening: Evening) -> Sequence[Cue]:
        first = evening.game.round == 1
        line = "turn_silent" if self.silent else "turn_first" if first else "turn"
        choices_left = [Cue("silent_choices")] if self.silent and not first else []
        opening = *_round_opening(evening), *ready_call(evening, self)
        return *opening, evening.call(line, self.seat), *choices_left

    def seconds(self, evening: Evening) -> float:
        if not self.silent:
            return evening.settings.timers.speech
        return evening.settings.timers.invite if evening.game.round > 1 else SETTLE_SECONDS

    def shown(self, evening: Evening) -> dict[str, Any]:
        eligible = challengers(evening, self.seat)
        guests = [] if self.late else choices(evening.game, self.seat, rules.Talk)["seats"]
        return {
            "silent": self.silent,
            "inviting": bool(guests),
            "challengers": eligible,
            "asking": [seat for seat in self.asking if seat in eligible],
        }

    def task(self, evening: Evening, seat: int) -> Task | None:
        task = self.task_at_console(evening, seat)
        return task and task | {"invite": self._guests_now(evening)}

    def task_at_console(self, evening: Evening, seat: int) -> Task | None:
        """The moderator may enter an invitation late."""
        if seat != self.seat:
            return None
        return {
            "speaking": self.secret.speaking,
            "invite": choices(evening.game, seat, rules.Talk),
            "shoot": choices(evening.game, seat, rules.Shoot),
            "partners": sorted(evening.game.partners(seat)),
        }

    def choosers(self, evening: Evening) -> Sequence[int]:
        return [self.seat] if evening.game.round > 1 else []

    def due(self, evening: Evening) -> list[float | None]:
        return [*super().due(evening), self._invitations_end(evening)]

    def keep_time(self, draft: Draft) -> None:
        if passed(self._invitations_end(draft.evening), draft.now):
            draft.evening.step, draft.live.deadline = replace(self, late=True), draft.now
        super().keep_time(draft)

    def expulsion(self, seat: int) -> Expulsion:
        return Expulsion.NOW if seat == self.seat else Expulsion.BESIDE

    def end(self, draft: Draft) -> None:
        draft.make(rules.Speak(self.seat))
        go_on(draft)

    @player_intent("speak")
    def speak(self, draft: Draft, request: Request) -> None:
        check_turn(request, self.seat)
        draft.evening.step = replace(self, secret=Intention(speaking=True))

    @player_intent("finish")
    def finish(self, draft: Draft, request: Request) -> None:
        check_turn(request, self.seat)
        self.end_now(draft)

    @player_intent("invite", needs=("guest",))
    def invite(self, draft: Draft, request: Request) -> None:
        guest = read_seat(draft.evening, request.args["guest"])
        rules.check(draft.evening.game, rules.Talk(request.seat, guest))
        deadline = draft.live.deadline  # unknown after a restart
        late = self.late and (
            deadline is None or not request.timed or too_late(request.at, deadline)
        )
        if request.by is SenderKind.SEAT and (late or self.secret.speaking):
            raise Refused("invite_late")
        draft.cut()
        draft.enter(Talk(seat=self.seat, guest=guest))

    @player_intent("draw")
    def draw(self, draft: Draft, request: Request) -> None:
        evening = draft.evening
        check_turn(request, self.seat)
        if why_not := choices(evening.game, self.seat, rules.Shoot)["why_not"]:
            raise Refused(why_not)
        if evening.game.player(self.seat).armed:
            draft.cut()
            drawn = Draw(seat=self.seat, time_left=_draw_seconds(evening, draft.now))
            draft.enter(Aim(seat=self.seat) if self.silent else drawn)
        elif request.by is SenderKind.CONSOLE:
            raise Refused("no_gun")
        else:
            # To the table, and to a neighbour's glance, an unarmed draw is a plain speech.
            evening.step = replace(self, secret=Intention(speaking=True))

    @player_intent("ask_challenge", needs=("on",))
    def ask_challenge(self, draft: Draft, request: Request) -> None:
        """A raised hand, which every screen shows. Asking aloud does as well."""
        if request.seat not in challengers(draft.evening, self.seat):
            raise Refused("no_challenge")
        asking = dict.fromkeys((*self.asking, request.seat))
        if not request.args["on"].flag():
            del asking[request.seat]
        draft.evening.step = replace(self, asking=tuple(asking))

    @player_intent("grant", needs=("to",), takes=("after",))
    def grant(self, draft: Draft, request: Request) -> None:
        """A pad cannot say when: early in the turn is before the speech, and later is after it."""
        evening, timer = draft.evening, draft.evening.timer
        check_turn(request, self.seat)
        seat = read_seat(evening, request.args["to"])
        if seat not in challengers(evening, self.seat):
            raise Refused("no_challenge")
        assert timer
        left = timer.held(draft.now).left
        after = request.args["after"].flag() if "after" in request.args else self.late
        if after and left:
            draft.enter(OwnSpeech(seat=self.seat, promised=seat, time_left=left))
        else:
            draft.cut()
            draft.enter(Challenge(seat=seat, giver=self.seat, time_left=left))

    def _guests_now(self, evening: Evening) -> ChoiceView:
        """A turn is one thing: a player who has begun to speak no longer invites."""
        guests = choices(evening.game, self.seat, rules.Talk)
        too_late = guests["seats"] and (self.secret.speaking or self.late)
        return {"seats": [], "why_not": "invite_late"} if too_late else guests

    def _invitations_end(self, evening: Evening) -> float | None:
        timer = evening.timer
        if (
            self.late
            or evening.game.round == 1
            or evening.live.window.ended is not None
            or not timer
            or timer.ends is None
        ):
            return None
        return timer.ends - timer.total + evening.settings.timers.invite


def _round_opening(evening: Evening) -> list[Cue]:
    play, number = evening.dealt, evening.game.round
    latest_first = zip(reversed(play.sheet.moves), reversed(play.games[:-1]), strict=True)
    played = (game.round for move, game in latest_first if not isinstance(move, rules.Expel))
    last_round = next(played, None)
    if last_round is None:
        return [Cue("round_first")]
    if last_round == number:
        return []
    known = number in NUMBERS["round"]
    return [Cue("round", number=number, take=number) if known else Cue("next_round")]


def _draw_seconds(evening: Evening, now: float) -> float:
    """A draw's time counts from the start of the turn, and keeps what the moderator has added."""
    timers, timer = evening.settings.timers, evening.timer
    assert timer
    added = timer.total - timers.speech
    return max(LEAST_DRAW_SECONDS, timers.draw + added - timer.spent(now))
