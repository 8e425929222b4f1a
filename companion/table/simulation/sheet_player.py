"""A sheet played out at a real table, so that it is narrated by the code of a live game."""

from collections.abc import Mapping, MutableSequence
from contextlib import suppress
from typing import assert_never

from companion.rules import (
    Call,
    Expel,
    Move,
    OwnMove,
    RoleKey,
    Sheet,
    Shoot,
    Speak,
    Talk,
    Vote,
    gift,
    moves_at_chairs,
    replay,
)
from companion.table.core import (
    BOX,
    Chance,
    EditionSteps,
    Intent,
    Narrator,
    Refused,
    Sender,
    SenderKind,
    Settings,
    broken_off,
    edition_of,
)
from companion.table.steps import Close, News, Over, Turn
from companion.table.table import Table

from .fakes import FakeClock, MemoryJournal

# A sheet has no times, so people take these, in seconds after the step's line.
LOOK = 10
CHOOSE = 3
TALK = 45
AIM = 25
PRESS = 1


class SheetPlayer:
    def __init__(
        self,
        sheet: Sheet,
        editions: Mapping[str, EditionSteps],
        narrator: Narrator,
        clock: FakeClock,
        lang: str,
    ) -> None:
        def as_written(roles: MutableSequence[RoleKey]) -> None:
            roles[:] = sheet.roles

        self._chairs = [sheet.chair(seat) for seat in range(1, len(sheet.roles) + 1)]
        settings = Settings(
            players=self._chairs[-1],
            lang=lang,
            rules=sheet.rules,
            edition=sheet.edition.key,
            challenge=bool(sheet.challenges),
            last_words=bool(sheet.last_words),
        )
        self._sheet, self._clock = sheet, clock
        self.journal = MemoryJournal()
        self.table = Table(self.journal, narrator, clock, editions, settings, Chance(as_written))

    def play(self) -> None:
        """Up to the ending, or to where the sheet's next move would come. Raises IllegalMove."""
        replay(self._sheet)
        self._seat_everyone()
        self._console("deal", seats=self._chairs)
        self._wait(LOOK)
        self._console("next")
        for move in moves_at_chairs(self._sheet):
            self._make(move)
            while not self._between_moves():
                self._time_out()
        self._wait(0)

    def _seat_everyone(self) -> None:
        seats = self._chairs
        self._send(BOX, "buttons", seats=seats)
        for seat in seats:
            self._console("seat_player", seat=seat)
        for seat, name in zip(seats, self._sheet.names, strict=False):
            # A sheet may hold a name that the table would refuse; that player goes by seat.
            with suppress(Refused):
                self._console("seat_player", seat=seat, name=name)
        self._wait(0)

    def _make(self, move: Move) -> None:
        match move:
            case Speak():
                self._speak(move)
            case Talk():
                self._talk(move)
            case Shoot():
                self._shoot(move)
            case Vote():
                self._vote(move)
            case Expel():
                self._wait(0)
                self._console("expel", seat=move.seat)
            case Call():
                self._wait(0)
                self._console("call")
            case OwnMove():
                entry = edition_of(self.table.evening).entry(self.table.evening.game, move)
                while self.table.evening.step.kind != entry.kind:
                    self._time_out()
                self._wait(CHOOSE)
                self._console(entry.intent, **entry.args)
            case _:
                assert_never(move)

    def _speak(self, speech: Speak) -> None:
        """A sheet does not say whether a challenge came first, so it follows the speech."""
        sheet, made = self._sheet, self.table.evening.take
        for given in sheet.challenges:
            if (given.after, sheet.chair(given.by)) == (made, speech.seat):
                with suppress(Refused):  # a written sheet may break the custom
                    self._player(speech.seat, "grant", to=sheet.chair(given.seat), after=True)
        self._finish_step()

    def _talk(self, talk: Talk) -> None:
        self._wait(CHOOSE)
        self._player(talk.seat, "invite", guest=talk.guest)
        if talk.claim:
            self._player(talk.seat, "ask")
            self._player(talk.guest, "answer", role=talk.claim)
        if given := gift(self.table.evening.game, talk):
            self._player(talk.seat, "gun", want="give" if given.giver == talk.seat else "take")
            self._player(talk.guest, "agree", yes=True)
        self._wait(TALK)
        self._console("next")

    def _shoot(self, shot: Shoot) -> None:
        self._wait(CHOOSE)
        self._player(shot.seat, "draw")
        self._wait(AIM)
        self._player(shot.seat, "shoot", target=shot.target)
        self._finish_step()
        self._player(shot.target, "name_doctor", doctor=shot.guess)
        self._finish_step()
        for seat in self.table.evening.game.seats_in:
            self._player(seat, "press", yes=shot.save)

    def _vote(self, vote: Vote) -> None:
        self._finish_step()
        seats = self.table.evening.game.seats_in
        for candidate in seats:
            self._wait(PRESS)
            for seat in seats:
                self._player(seat, "press", yes=seat in dict(vote.yes).get(candidate, ()))
            self._finish_step()

    def _between_moves(self) -> bool:
        step = self.table.evening.step
        if isinstance(step, Close):
            return step.occasion.ends_round
        own_phase = broken_off(self.table.evening.game) and not isinstance(step, News)
        return own_phase or isinstance(step, Turn | Over)

    def _finish_step(self) -> None:
        step = self.table.evening.step.id
        while self.table.evening.step.id == step:
            self._time_out()

    def _time_out(self) -> None:
        wake = self.table.next_wake()
        assert wake is not None, "every step of a sheet that is played out has a time-out"
        self._clock.run_to(wake, self.table, self.table.tick)

    def _wait(self, seconds: float) -> None:
        spoken = max(self._clock.now, self.table.evening.live.speech.ends)
        self._clock.run_to(spoken + seconds, self.table, self.table.tick)

    def _console(self, intent: str, /, **args: object) -> None:
        self._send(Sender(SenderKind.CONSOLE), intent, **args)

    def _player(self, seat: int, intent: str, /, **args: object) -> None:
        self._send(Sender(SenderKind.SEAT, seat), intent, **args)

    def _send(self, sender: Sender, intent: str, /, **args: object) -> None:
        self.table.handle(Intent(intent, sender, self.table.evening.step.id, args))
