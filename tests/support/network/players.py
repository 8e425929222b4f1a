"""Ten people who press by ear, whatever their phones show, and a check of what the box counted."""

from random import Random

from msgspec import Struct, field

from companion.bots.bot import Bot
from companion.editions.reinhart import Guess, OwnTrait, may_guess, nameable_roles
from companion.rules import Shoot, Vote
from companion.table import Refused, SecretQuestion

REACTION_SECONDS = (1.0, 2.2)  # from the start of a window's line, which takes one second
CORRECTION_SECONDS = 0.3
CORRECTING = 0.15
MOVES = ("finish", "invite", "draw", "shoot", "ask", "answer", "gun", "agree", "return")
# These come at any moment that is still in time, half of them in the last seconds.
LINGERING, LAST_SECONDS = ("invite", "draw", "shoot", "agree"), 4


class Tally(Struct):
    presses: int = 0  # each player's last word in each window
    guesses: int = 0  # those of them made in Reinhart's night
    moves: int = 0  # those of them made with eyes open, in a turn, a talk or a draw
    lost: list = field(default_factory=list)
    too_slow: int = 0  # the machine was so busy that the finger came after the window
    retakes: int = 0
    waits: int = 0
    games: int = 0


class Players:
    """`tap(seat, intent, args)` is a blind finger; `play(seat, step, intent, args)` an open eye."""

    def __init__(self, night, seed, tally, tap, play):
        self._night, self._seed, self._tally, self._tap, self._play = night, seed, tally, tap, play
        self._bots = {seat: Bot(seed) for seat in night.evening.numbers}
        self._planned, self._called, self._looked = [], None, 0
        self._wishes, self._tapped_at, self._just_tapped = {}, {}, []
        self._last, self._settled = night.evening, []
        self._moments, self._closed, self._refused = {}, {}, []
        night.table.watch(self._watch)
        self._handle, night.table.handle = night.table.handle, self._count_move

    @property
    def over(self):
        return self._night.step.kind == "over"

    def act(self, now):
        evening = self._night.evening
        step, window = evening.step, evening.live.window
        if isinstance(step, SecretQuestion) and window.called != self._called:
            self._called = window.called
            self._plan(evening)
        while self._planned and self._planned[0][0] <= now:
            _, seat, value = self._planned.pop(0)
            if step.kind == "name_doctor":
                self._tap(seat, "name_doctor", {"doctor": value})
            elif step.kind == "guess":
                self._tap(seat, "guess", {"target": value[0]})
                self._tap(seat, "guess", {"role": value[1]})
            else:
                self._tap(seat, "press", {"yes": value})
            self._just_tapped.append((step.id, seat, value))
        if not isinstance(step, SecretQuestion) and now >= self._looked + 0.5:
            self._looked = now
            for seat, bot in self._bots.items():
                view = self._night.table.snapshot.views[seat]
                planned = bot.planned(view.public, view.private)
                if planned and now >= self._moment(evening, planned.intent, now):
                    self._play(seat, step.id, planned.intent, planned.args)

    def _moment(self, evening, intent, now):
        key, timer = (evening.step.id, intent), evening.timer
        if intent not in LINGERING or not timer or timer.ends is None:
            return now
        if key not in self._moments:
            chance = Random(f"{self._seed} {key}")
            last = evening.step.due(evening)[-1] if intent == "invite" else timer.ends
            last = last or timer.ends
            first = chance.choice((now, max(now, last - LAST_SECONDS)))
            self._moments[key] = chance.uniform(first, max(first, last - 1))
        return self._moments[key]

    def _count_move(self, intent, at=None):
        try:
            done = self._handle(intent, at)
        except Refused as refusal:
            self._refused += [(intent, refusal.code)] * (intent.name in MOVES)
            raise
        self._tally.moves += intent.name in MOVES
        self._tally.presses += intent.name in MOVES
        return done

    def tapped(self, time):
        """The taps since the last call had all been made by this time."""
        self._tapped_at |= dict.fromkeys(self._just_tapped, time)
        self._just_tapped = []

    def check(self):
        """Each window must hold what was pressed, and the sheet what the windows held."""
        tally, expected = self._tally, []
        for intent, code in self._refused:
            # A phone that is cut off goes on showing a step, and offers presses that come too late.
            closed = self._closed.get((intent.step, intent.name == "invite"))
            if closed is None or intent.at < closed:
                tally.presses += 1
                tally.lost.append((self._seed, intent.name, intent.step, code))
        for evening in self._settled:
            step, live = evening.step, evening.live
            counted = {seat: _said(step, seat) for seat in evening.game.seats if step.answer(seat)}
            for seat, wish in self._wishes.get(step.id, {}).items():
                at = self._tapped_at.get((step.id, seat, wish))
                if at is None or at > (live.window.ended or at):
                    tally.too_slow += 1
                    continue
                tally.presses += 1
                tally.guesses += step.kind == "guess"
                if counted.get(seat) != wish:
                    tally.lost.append((self._seed, step.kind, step.id, seat))
            if step.kind == "ballot":
                yes = tuple(s for s, said in counted.items() if said and s != step.seat)
                expected += [(step.seat, yes)] if yes else []
            elif step.kind == "doctor":
                roles = evening.dealt.sheet.roles
                expected.append((step.occasion.named, bool(counted.get(roles.index("doctor") + 1))))
            elif step.kind == "guess":
                guesser = evening.game.holder(OwnTrait.GUESSES).seat
                counts = may_guess(evening.game, guesser) and guesser in counted
                expected.append(Guess(*counted[guesser]) if counts else Guess())
        written = []
        for move in self._night.evening.dealt.sheet.moves:
            written += move.yes if isinstance(move, Vote) else []
            written += [(move.guess, move.save)] if isinstance(move, Shoot) else []
            written += [move] if isinstance(move, Guess) else []
        if written != expected:
            tally.lost.append((self._seed, "sheet"))
        tally.games += self.over

    def _plan(self, evening):
        step, seats = evening.step, evening.game.seats_in
        chance = Random(f"{self._seed} {step.id}")
        self._tally.retakes += step.id in self._wishes
        if step.kind == "name_doctor":
            wishes = {step.other: chance.choice([s for s in seats if s != step.other])}
        elif step.kind == "guess":
            roles = nameable_roles(evening.game.edition)
            wishes = {
                seat: (chance.choice([s for s in seats if s != seat]), chance.choice(roles))
                for seat in seats
            }
        else:
            eager = chance.choice((0.15, 0.15, 0.8))
            voters = [s for s in seats if step.kind == "doctor" or s != step.seat]
            wishes = {seat: chance.random() < eager for seat in voters}
        self._wishes[step.id], planned = wishes, []
        for seat, wish in wishes.items():
            at = self._called + chance.uniform(*REACTION_SECONDS)
            if isinstance(wish, bool) and chance.random() < CORRECTING:
                planned.append((at, seat, not wish))
                at += CORRECTION_SECONDS
            planned.append((at, seat, wish))
        self._planned = sorted(planned)

    def _watch(self, snapshot):
        last, self._last = self._last, self._night.evening
        if isinstance(last.step, SecretQuestion) and last.step.id != self._last.step.id:
            self._settled.append(last)
        now, step = self._night.table.clock(), self._last.step
        if last.step.id != step.id or self._last.live.window.ended is not None:
            self._closed.setdefault((last.step.id, False), now)
        if last.step.id != step.id or self._last.live.deadline:
            self._closed.setdefault((last.step.id, True), now)
        self._tally.waits += self._last.live.window.named == 1 > last.live.window.named


def _said(step, seat):
    answer = step.answer(seat)
    return {"name_doctor": answer.named, "guess": (answer.named, answer.role)}.get(
        step.kind, answer.yes
    )
