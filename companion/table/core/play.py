"""A game that has been dealt."""

from msgspec import Struct
from msgspec.structs import replace

from companion.rules import Game, Move, Sheet, as_written, play

from .answer import Answer


class LostSpeech(Struct, frozen=True, array_like=True):
    seat: int
    round: int  # in which the seat's turn has no speech


class Answered(Struct, frozen=True):
    """The answers that made the move after the first `after`."""

    after: int
    answers: tuple[Answer, ...]


class Play(Struct, frozen=True):
    """Its games know seats by their chairs; its sheet counts them with no gap."""

    sheet: Sheet
    games: tuple[Game, ...]  # at the deal, and after each move
    moderated: bool
    recognition_held: bool = False
    announcements_told: int = 0
    date_guessed: bool = False  # no phone had told the time by the deal
    to_expel: tuple[int, ...] = ()  # once the move in hand is done
    practice: bool = False  # the deal is then a dummy
    silenced: tuple[LostSpeech, ...] = ()
    looks_owed: tuple[int, ...] = ()  # have had a talk on the house phone, and no look since
    latecomers: tuple[int, ...] = ()  # seats that changed hands with nothing left to play
    answered: tuple[Answered, ...] = ()

    @property
    def game(self) -> Game:
        return self.games[-1]

    def after(self, move: Move) -> "Play":
        sheet = replace(self.sheet, moves=(*self.sheet.moves, as_written(self.sheet, move)))
        return replace(self, sheet=sheet, games=(*self.games, play(self.game, move)))

    def with_answers(self, answers: tuple[Answer, ...]) -> "Play":
        """For the move about to be made. Of earlier ones, the sheet has all but what was missed."""
        earlier = (
            replace(it, answers=tuple(a for a in it.answers if a.missed)) for it in self.answered
        )
        latest = Answered(len(self.sheet.moves), tuple(a for a in answers if a.seat != a.about))
        return replace(self, answered=(*(it for it in earlier if it.answers), latest))
