"""A table on a fake clock, driven in the game's own words."""

from concurrent.futures import Future
from itertools import count

import pytest
from msgspec.structs import replace

from companion.editions import CLASSIC, EDITION_STEPS
from companion.table import (
    BOX,
    SOUNDS,
    TABLE,
    Chance,
    FakeClock,
    Intent,
    MemoryJournal,
    Refused,
    SecretQuestion,
    Sender,
    SenderKind,
    Settings,
    Table,
    TableRunner,
)

# Kessler 1, agents 2 and 3, Curtis 4, rescuers 5 and 6, doctor 7, pilot 8, customers 9 and 10.
ROLES = CLASSIC.roles(10)


class KeyNarrator:
    """Speaks each cue's key, a second each."""

    def __init__(self):
        self.heard = []
        self.cuts = 0
        self.clicks = 0
        self.ambient = False

    def text(self, cue, lang):
        return "" if cue.key in SOUNDS else f"{cue.key} {cue.seat or ''}".strip()

    def length(self, cues, lang):
        return float(len(cues))

    def say(self, cues, lang):
        self.heard += [f"{cue.key} {cue.seat or ''}".strip() for cue in cues]

    def cut(self):
        self.cuts += 1

    def ambience(self, on):
        self.ambient = on

    def click(self):
        self.clicks += 1

    def prepare(self, lang, names, volume):
        pass


class ReportingRunner(TableRunner):
    """Each connected phone reports as soon as a window has ended, as its page would."""

    def __init__(self, night):
        super().__init__(night.table)
        self._night = night

    def _carry_out(self, intent, at, answer):
        night = self._night
        if intent and intent.sender.browser and night.pages_untimed and night.phones_report:
            intent = replace(intent, at=None)
        # Whoever sent the intent is answered after the reports, and so sees where they led.
        outcome = Future()
        super()._carry_out(intent, at, outcome)
        with self._lock:
            self._report()
        if answer.set_running_or_notify_cancel():
            error = outcome.exception()
            answer.set_exception(error) if error else answer.set_result(outcome.result())

    def _report(self):
        table, night = self._table, self._night
        while night.phones_report and (ended := night.public["step"]["ended"]) is not None:
            evening = table.evening
            due = set(evening.step.unheard(evening)) & table.snapshot.overview.phones
            if not (due := [seat for seat in sorted(due) if evening.occupant(seat).browser]):
                return
            args = {"ended": ended, "since": 0}
            table.handle(Intent("report", Sender(SenderKind.SEAT, due[0]), evening.step.id, args))


def pressed(step):
    """Each seat that has answered this step, and its yes or no."""
    given = (step.answer(seat) or step.entry(seat) for seat in range(1, 13))
    answers = filter(None, given) if isinstance(step, SecretQuestion) else ()
    return tuple((answer.seat, answer.yes) for answer in answers)


class Night:
    """Roles are dealt unshuffled unless given. Seat n's browser is "phone-n"."""

    pages_untimed = False  # a real page cannot time its press on a clock that stands or jumps
    phones_report = True  # or else the test, or a real page, reports for them

    def __init__(self, roles=None, journal=None, narrator=None, **settings):
        if roles:
            settings.setdefault("players", len(roles))
        self.roles, self.settings = roles, Settings(**settings)
        self.clock = FakeClock()
        self.journal = journal or MemoryJournal()
        self.narrator = narrator or KeyNarrator()
        self._tokens = count(1)
        self.boot()

    def boot(self):
        """Start, or come back after a power cut."""

        def shuffle(roles):
            roles[:] = self.roles or roles

        chance = Chance(
            shuffle, lambda: f"token{next(self._tokens):017}", lambda: "2026-03-21T20:00:00+03:30"
        )
        self.table = Table(
            self.journal, self.narrator, self.clock, EDITION_STEPS, self.settings, chance
        )
        self.runner = ReportingRunner(self)

    @property
    def evening(self):
        return self.table.evening

    @property
    def step(self):
        return self.evening.step

    @property
    def game(self):
        return self.evening.game

    @property
    def edition(self):
        return self.table.snapshot.overview.edition

    @property
    def public(self):
        return self.table.snapshot.views[TABLE].public

    @property
    def presses(self):
        return pressed(self.step)

    @property
    def ballots(self):
        """Those that are closed."""
        return tuple(pair for pair in self.step.occasion.ballots if pair[0] != self.step.seat)

    @property
    def ticks(self):
        return (
            tuple((answer.seat, answer.seats) for answer in self.step.occasion.answers)
            if self.step.kind == "ticks"
            else ()
        )

    @property
    def named(self):
        return self.step.occasion.named

    def private(self, viewer):
        return self.table.snapshot.views[viewer].private

    def send(self, sender, intent, /, **args):
        return self.runner.ask(Intent(intent, sender, self.step.id, args))

    def box(self, intent, /, **args):
        return self.send(BOX, intent, **args)

    def console(self, intent, /, **args):
        return self.send(Sender(SenderKind.CONSOLE), intent, **args)

    def player(self, seat, intent, /, **args):
        return self.send(Sender(SenderKind.SEAT, seat), intent, **args)

    def visitor(self, browser, intent, /, **args):
        return self.send(Sender(SenderKind.VISITOR, browser=browser), intent, **args)

    def wait(self, seconds):
        self.clock.run_to(self.clock.now + seconds, self.table, lambda: self.runner.ask(None))

    def wait_for(self, kind):
        """Let time-outs run until a step of this kind."""
        for _ in range(5000):
            if self.step.kind == kind:
                return self
            wake = self.table.next_wake()
            assert wake is not None, f"stuck at {self.step.kind}, waiting for {kind}"
            self.wait(max(0, wake - self.clock.now))
        raise AssertionError(f"no {kind} step came")

    def seat_all(self, buttons=True):
        """A phone for everyone, and unless told otherwise a two-button pad too."""
        seats = list(self.evening.numbers)
        for seat in seats:
            card = self.evening.access.cards[seat - 1]
            self.visitor(f"phone-{seat}", "claim", card=card, name=f"Player {seat}")
        self.box("phones", seats=seats)
        if buttons:
            self.box("buttons", seats=seats)
        return self

    def deal(self):
        """From a seated table to the first speech."""
        self.console("deal", confirm=True)
        self.console("next")
        return self

    def to_round_two(self):
        self.finish_turns()
        return self.wait_for("turn")

    def finish_turns(self, until=None):
        while self.step.kind == "turn" and self.step.seat != until:
            self.player(self.step.seat, "finish")
        return self

    def get_ready(self):
        for seat in self.public["step"]["waiting"]:
            self.player(seat, "ready")

    def shoot(self, target, guess=None, save=False):
        """The speaker's whole shot, up to its verdict."""
        shooter = self.step.seat
        self.player(shooter, "draw")
        self.player(shooter, "shoot", target=target)
        self.get_ready()
        self.wait_for("name_doctor")
        self.player(target, "name_doctor", doctor=guess)
        self.wait_for("doctor")
        for seat in self.game.seats_in:
            self.player(seat, "press", yes=save)
        return self.wait_for("verdict")

    def vote(self, yes=None):
        """A whole vote, up to its verdict. `yes` maps a candidate to those against him."""
        self.get_ready()
        self.wait_for("ballot")
        while self.step.kind == "ballot":
            step = self.step
            self.wait(1)
            for seat in self.game.seats_in:
                self.player(seat, "press", yes=seat in (yes or {}).get(step.seat, ()))
            while self.step.id == step.id:
                self.wait(0.5)
        return self.wait_for("verdict")


def refusal(act, *args, **kwargs):
    """The code with which the table refuses this."""
    with pytest.raises(Refused) as raised:
        act(*args, **kwargs)
    return raised.value.code
