"""A table whose phones report on a window only when the test says so."""

from companion.table import Intent, Sender, SenderKind
from tests.support.table import Night

SEATS = list(range(1, 11))


class Phones(Night):
    """Ten phones and no pads, at the first turn of round 2."""

    phones_report = False

    def __init__(self, **settings):
        super().__init__(**settings)
        self.seat_all(buttons=False).deal().to_round_two()

    def to_end(self):
        while self.public["step"]["ended"] is None:
            self.wait(0.25)
        return self

    def report(self, *seats, since=0):
        ended = self.public["step"]["ended"]
        for seat in seats:
            if self.public["step"]["ended"] == ended:
                self.player(seat, "report", ended=ended, since=since)

    def settle(self, but=()):
        self.to_end().report(*(seat for seat in self.game.seats_in if seat not in but))
        return self

    def to_ballot(self, candidate=1):
        self.finish_turns().get_ready()
        while self.step.seat != candidate:
            self.settle()
        return self

    def to_guess(self):
        self.player(2, "draw")
        self.player(2, "shoot", target=5)
        self.get_ready()
        return self.settle()

    def late(self, seat, step, at, intent, **args):
        return self.runner.ask(Intent(intent, Sender(SenderKind.SEAT, seat), step, args, at))
