"""Which step follows a move, in the phases that every edition has."""

from companion.rules import Phase
from companion.table.core import Draft, EditionSteps, Evening, Step, is_silent

from .closed_eyes import Close, first_step_of
from .last_words import LastWords, owed_last_words
from .news import Announcement, Over, Verdict, expel
from .recognition import Recognition
from .turn import Turn
from .vote import Vote


class StandardOrder(EditionSteps):
    def go_on(self, draft: Draft) -> None:
        play, game = draft.evening.dealt, draft.evening.game
        heard = isinstance(draft.evening.step, Verdict) and not game.outcome
        if heard and (leaver := owed_last_words(draft.evening)):
            draft.enter(LastWords(seat=leaver))
            return
        to_expel = [seat for seat in play.to_expel if seat in game.seats_in]
        draft.change_play(to_expel=() if game.outcome else tuple(to_expel[1:]))
        if game.outcome:
            draft.enter(Over())
        elif to_expel:
            expel(draft, to_expel[0])
        elif play.announcements_told < len(game.announced):
            draft.enter(Announcement())
        elif game.recognised and not play.recognition_held:
            draft.enter(Close(occasion=Recognition()))
        else:
            draft.enter(self.first_step(draft.evening, game.phase))

    def first_step(self, evening: Evening, phase: str) -> Step:
        if phase == Phase.VOTE:
            return first_step_of(evening, Vote())
        seat = evening.game.waiting[0]
        return Turn(seat=seat, silent=is_silent(evening, seat))
